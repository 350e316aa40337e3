#pragma once

#include <memory>
#include <numbers>
#include <vector>

#include "math/coverage.hpp"
#include "math/functions.hpp"
#include "math/simd.hpp"
#include "shapes/shape.hpp"
#include "world/tolerances.hpp"

namespace circlide {

/// The walls are the bodies 0 to 3: left, right, top and bottom. They are on layer 0.
inline constexpr u32 kWalls = 4;
inline constexpr u32 kMostLayers = 256;

struct Body {
  /// Chosen by the caller, who does not reuse one until a step has passed.
  u32 id = 0;
  /// Negative, for an obstacle or wall, to use the ball's.
  float restitution = -1;
  float friction = -1;
  u8 layer = 0;
  bool sensor = false;
  /// Added or moved by the user since the last step.
  bool fresh = true;
  bool bullet : 1 = false;
  /// Too fast for the solver in this slice.
  bool isFast : 1 = false;
};

/// What a step reads for each pair, in one cache line.
struct Ball : Body {
  [[nodiscard]] Circle circle() const { return {position, radius}; }
  /// The circle that obstacles see.
  [[nodiscard]] Circle solid() const { return {position, greater(radius, kLeastRadius)}; }
  /// Has infinite mass.
  [[nodiscard]] bool isDriven() const { return lightness == 0; }

  Vec position{};
  Vec velocity{};
  double radius = 0;
  /// One over the mass that the solver uses; see `BallHistory::burden`.
  float lightness = 0;
  /// Its number in the last slice.
  u32 body = kNone;
};

inline double massOfArea(double radius) {
  radius = greater(radius, kLeastRadius);
  return std::numbers::pi * radius * radius;
}

/// The rest of a ball.
struct BallHistory {
  /// 0 while it follows the area.
  double mass = 0;
  /// The velocity at which it is being untangled from other balls. It moves the ball but is never seen.
  f32x2 drift{};
  /// The recent greatest force on it. A light ball under a great one is given more inertia, but no more weight,
  /// because the solver's stiffness is proportional to inertia.
  float burden = 0;
  /// The scene's `moves` when the user last placed it. Obstacles that moved before then do not push it.
  u32 placedAfter = 0;
  /// Slices to wait before looking again for a way out of an obstacle.
  u32 trappedFor = 0;
};

struct Obstacle : Body {
  std::unique_ptr<Shape> shape;
  /// Since the last step: all of its motion, and that with `carry`.
  Vec moved{};
  Vec carried{};
  /// The scene's `moves` at its last move, or 0 if it has not moved since the last step.
  u32 lastMove = 0;
};

/// The first meeting of two bodies in a step. The normal points from `first` to `second`.
struct Impact {
  u32 first;
  u32 second;
  Vec point{};
  Vec normal{};
  double speed;
};

/// A stretch of free flight, in closed form so that it is the same at every frame rate.
struct Flight {
  Flight(double duration, Vec acceleration, double damping)
      : seconds(duration), gravity(acceleration), decay(decayOver(damping * duration)) {}

  [[nodiscard]] Vec travelOf(const Ball& ball) const {
    if (ball.isDriven()) return ball.velocity * seconds;
    return (ball.velocity * decay.mean + gravity * (seconds * decay.integral)) * seconds;
  }
  [[nodiscard]] Vec velocityOf(const Ball& ball) const {
    return ball.isDriven() ? ball.velocity : ball.velocity * decay.left + gravity * (seconds * decay.mean);
  }

  double seconds;
  Vec gravity{};
  Decay decay;
};

/// The bodies and settings of a world: the data that every phase of a step works on.
struct Scene {
  [[nodiscard]] bool interact(const Body& a, const Body& b) const {
    return ignored.empty() || (ignored[(a.layer * kMostLayers + b.layer) / 8] >> (b.layer % 8) & 1) == 0;
  }
  [[nodiscard]] bool isBounded(const Ball& ball) const { return hasBounds && interact(ball, Body{}); }
  [[nodiscard]] bool blocks(const Obstacle& obstacle, const Ball& ball) const {
    return !obstacle.sensor && !ball.sensor && interact(ball, obstacle);
  }
  [[nodiscard]] double restingSpeed() const { return length(gravity) * kRestingTime; }

  /// Where a ball's centre may be. On an axis where it does not fit, that is the middle.
  [[nodiscard]] Box roomFor(const Ball& ball) const {
    const Vec middle = bounds.centre();
    return bounds.grown(-ball.radius).joined(Box::at(middle));
  }

  /// The inward normal of a wall, and how far a point is inside that side of a box.
  static Vec wallNormal(u32 wall) {
    const double inward = wall % 2 == 0 ? 1 : -1;
    return wall < 2 ? Vec{inward, 0} : Vec{0, inward};
  }
  static double depthIn(const Box& box, u32 wall, Vec point) {
    return dot(point - (wall % 2 == 0 ? box.low : box.high), wallNormal(wall));
  }

  void record(const Impact& impact) {
    if (isWatched) impacts.push(impact);
  }

  Array<Ball> balls;
  Array<BallHistory> histories;
  std::vector<Obstacle> obstacles;
  BoxIndex obstacleIndex;
  /// Of `obstacleIndex`. It is current only during a step.
  Coverage obstacleCoverage;

  Vec gravity{};
  double damping = 0;
  Box bounds;
  bool hasBounds = false;
  /// A bit for each pair of layers, or empty.
  Array<u8> ignored;
  /// How many moves of obstacles there have been since the last step.
  u32 moves = 0;

  /// Whether anyone listens for events, and if so what has happened in this step.
  bool isWatched = false;
  Array<Impact> impacts;
};

/// The restitution or friction of a ball against an obstacle or wall.
inline float ownOr(float ofObstacle, float ofBall) { return ofObstacle < 0 ? ofBall : ofObstacle; }

}  // namespace circlide
