#pragma once

#include "solve/batches.hpp"

namespace circlide {

/// Erin Catto's soft step ("Solver2D", 2024): each substep warm starts, solves the contacts as stiff, heavily damped
/// springs, moves the bodies, and then relaxes the velocities that the springs added.
class SoftStep {
 public:
  /// Of the contact springs, in rad/s. A link under a load of L px/s² overlaps by L / kFrequency² px.
  static constexpr float kFrequency = 2 * 3.14159265F * 120;
  /// The springs are stable with four substeps to a period.
  static constexpr double kLongestSubstep = 1.0 / 480;

  /// Forgets all bodies, links and planes, and makes room for this many bodies.
  void begin(u32 mostBodies);

  /// `weight` scales gravity; at 0 the body is not damped either. Returns its number, which is never 0.
  u32 addBody(Vec velocity, float weight) {
    velocities.push(narrowed(velocity));
    weights_.push(f32x2{weight, weight});
    return velocities.size() - 1;
  }

  struct Settings {
    double seconds;
    Vec gravity;
    double damping;
    /// Slower impacts do not bounce.
    double restingSpeed;
  };
  void solve(const Settings& settings);

  /// What became of a link.
  struct Outcome {
    Load load;
    bool pressed;
  };
  [[nodiscard]] Outcome outcomeOf(const Link& link) const {
    const Batch& batch = batches_.batches[link.place / 4];
    const u32 lane = link.place % 4;
    const float tangent = batches_.hasFriction ? batches_.surfaces[link.place / 4].tangentImpulse[lane] : 0;
    return {{batch.impulse[lane] * perSecond_, tangent * perSecond_}, batch.pressed[lane] != 0};
  }
  [[nodiscard]] Vec normalOf(const Link& link) const;
  /// The closing speed of the link's first bounce, or 0.
  [[nodiscard]] float bounceSpeedOf(const Link& link) const;

  Array<Link> links;
  Array<Plane> planes;
  /// By body. The solve replaces the velocities, and finds how far each body travels.
  Array<f32x2> velocities;
  Array<f32x2> travels;

 private:
  /// A bounce is applied at the start of its substep, `early` seconds before the bodies meet.
  struct Bounce {
    u32 body;
    f32x2 velocityAfter;
    f32x2 change;
    float early;
  };

  void warmStart();
  void accelerate();
  void advance();
  void solvePlanes(bool relaxing);

  bool bounceLinks();
  bool bouncePlanes();
  void bounce(u32 a, u32 b, float share, Vec change, float early);
  void retimeBounces();

  Batches batches_;
  Array<f32x2> weights_;
  /// Velocities before any contact's impulse in this substep.
  Array<f32x2> unpushed_;
  Array<Bounce> bounces_;
  float substep_ = 0;
  float perSecond_ = 0;
  float restingSpeed_ = 0;
  /// What a substep of free flight does to a velocity: v' = v (1 - drag) + kick.
  float drag_ = 0;
  f32x2 kick_{};
};

}  // namespace circlide
