#pragma once

// What the contacts of rigid bodies share with joints: softness, batches of four, and the colouring that fills those.

#include <array>

#include "math/wide.hpp"
#include "solve/bodies.hpp"

namespace circlide {

/// The colours that a body is in are the bits of a word.
inline constexpr u32 kGraphColours = 32;

/// Within the numbers that a step may leave, even if it has overflowed.
inline f32x4 accepted(f32x4 values) {
  return min(wide(kAcceptedNumbers.high.x), max(wide(kAcceptedNumbers.low.x), values));
}
inline WideVec accepted(const WideVec& a) { return {accepted(a.x), accepted(a.y)}; }

/// A constraint that gives as a damped spring does, integrated implicitly over a substep (Catto, "Soft Constraints",
/// 2011). It asks for: speed + biasRate × error + compliance × inverse mass × impulse = 0.
struct Softness {
  /// `stiffness` is in 1/s². One that rings in fewer than four substeps would gain energy, so it is softened.
  Softness(double stiffness, double substep) {
    const double phase = min(std::sqrt(stiffness) * substep, std::numbers::pi / 2);
    biasRate = static_cast<float>(phase / (substep * (2 * kDampingRatio + phase)));
    compliance = static_cast<float>(1 / (phase * (2 * kDampingRatio + phase)));
  }

  float biasRate;
  float compliance;
};

/// On b, with its torques about the two centres; a gets the opposite. It is kept as the change that it makes to the
/// relative velocity of the centres, so that single precision serves for any mass.
struct WideImpulse {
  WideImpulse operator-(const WideImpulse& other) const {
    return {linear - other.linear, torqueA - other.torqueA, torqueB - other.torqueB};
  }

  WideVec linear{};
  f32x4 torqueA{};
  f32x4 torqueB{};
};

/// How b moves, and how far it has moved in the slice, seen from a.
struct WideState {
  WideVec velocity{};
  WideVec offset{};
  f32x4 spinA{};
  f32x4 spinB{};
  f32x4 angleA{};
  f32x4 angleB{};
};

/// Four constraints with no body in common. Body 0 stands for whatever cannot be moved, and fills the empty lanes.
struct ConstraintBatch {
  void join(u32 lane, const SolverBodies& bodies, u32 bodyA, u32 bodyB) {
    const float mass = bodies.reducedMass(bodyA, bodyB);
    assert(bodyA != 0 && bodyA != bodyB && mass < kInfinity);
    a[lane] = bodyA * sizeof(f32x4);
    b[lane] = bodyB * sizeof(f32x4);
    share[lane] = bodyB == 0 || bodies.traits[bodyB].inverseMass == 0 ? 1 : bodies.traits[bodyA].inverseMass * mass;
    if (!bodies.haveSpins) return;
    turnA[lane] = bodies.spins[bodyA].inverseInertia * mass;
    turnB[lane] = bodies.spins[bodyB].inverseInertia * mass;
  }

  [[nodiscard]] u32 bodyA(u32 lane) const { return a[lane] / sizeof(f32x4); }
  [[nodiscard]] u32 bodyB(u32 lane) const { return b[lane] / sizeof(f32x4); }

  [[nodiscard, gnu::always_inline]] WideState gather(const SolverBodies& bodies) const {
    const Transposed linear({bodies.states.data(), a}, {bodies.states.data(), b});
    if (!turns) return {{linear.first, linear.second}, {linear.third, linear.fourth}};
    const Transposed ofA({bodies.spins.data(), a});
    const Transposed ofB({bodies.spins.data(), b});
    return {{linear.first, linear.second}, {linear.third, linear.fourth}, ofA.first, ofB.first, ofA.second, ofB.second};
  }

  /// Changes the velocities. The change is repeated in each later substep, which is the warm start.
  [[gnu::always_inline]] void apply(SolverBodies& bodies, const WideImpulse& impulse) const {
    scatter(bodies, bodies.states.data(), &SolverBodies::Spin::velocity, impulse);
  }
  /// Takes an impulse out of the warm start, and leaves the velocities alone.
  [[gnu::always_inline]] void withdraw(SolverBodies& bodies, const WideImpulse& impulse) const {
    scatter(bodies, bodies.drives.data(), &SolverBodies::Spin::drive, impulse);
  }

  /// Byte offsets into columns of 16 bytes a body.
  u32 a[4]{};
  u32 b[4]{};
  /// How much of an impulse falls to a, and what a unit of torque adds to each one's spin.
  f32x4 share{};
  f32x4 turnA{};
  f32x4 turnB{};

  /// Without it, as between the centres of bodies, their turning is neither read nor changed.
  bool turns = false;

 private:
  [[gnu::always_inline]] void scatter(SolverBodies& bodies, f32x4* linear, float SolverBodies::Spin::* field,
                                      const WideImpulse& impulse) const {
    const WideVec ofA = impulse.linear * -share;
    scatterAdd(linear, a, ofA);
    scatterAdd(linear, b, impulse.linear + ofA);
    if (!turns) return;
    float* angular = &(bodies.spins[0].*field);
    scatterAdd(angular, a, impulse.torqueA * -turnA);
    scatterAdd(angular, b, impulse.torqueB * turnB);
  }
};

/// Packs constraints into batches by greedy colouring: those of one colour share no body, so any four make a batch. A
/// constraint is named by its slot, which is four times its batch plus its lane.
template <class Batch>
class ConstraintGraph {
 public:
  void clear() {
    batches.clear();
    coloursUsed_.clear();
    seal();
  }

  /// Those that are added from now on share no batch with those before.
  void seal() { nextSlots_ = {}; }

  u32 add(const SolverBodies& bodies, u32 a, u32 b) {
    coloursUsed_.extend(max(a, b) + 1, 0);
    const u32 colour = std::countr_one(coloursUsed_[a] | coloursUsed_[b]);
    u32& next = nextSlots_[colour];
    // One that finds every colour taken has a batch to itself.
    if (next % 4 == 0 || colour == kGraphColours) {
      next = 4 * batches.size();
      batches.emplace();
    }
    const u32 bit = colour < kGraphColours ? 1U << colour : 0;
    coloursUsed_[a] |= bit;
    if (b != 0) coloursUsed_[b] |= bit;
    batches[next / 4].join(next % 4, bodies, a, b);
    return next++;
  }

  Array<Batch> batches;

 private:
  Array<u32> coloursUsed_;
  std::array<u32, kGraphColours + 1> nextSlots_{};
};

}  // namespace circlide
