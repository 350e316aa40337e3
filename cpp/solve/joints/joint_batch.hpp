#pragma once

#include "scene/coupling.hpp"
#include "solve/constraint.hpp"

namespace circlide {

struct Slice;

/// Turns the arms that are not 0.
[[gnu::noinline]] inline WideVec turnedArms(const WideVec& arms, f32x4 angles) {
  WideVec now{};
  forEachLane((arms.x != 0) | (arms.y != 0),
              [&](u32 lane) { now.set(lane, turned(arms.at(lane), quickTurnOf(angles[lane]))); });
  return now;
}

/// Four joints of one kind, each between an anchor on a and one on b. A kind derives from this, and has three stages:
///
/// - `prepare(lane, joint, coupling, substep)` takes up a joint's settings.
/// - `update(state)` follows the anchors, which have moved, and aims `impulse` for the next warm start.
/// - `solve(slice, state, useBias)` returns the new impulse, and may change `torque`.
///
/// It also defines `kIsRigid`. If that is true, it is solved again after the move, without its bias.
struct JointBatch : ConstraintBatch {
  /// Of b's anchor, seen from a's.
  [[nodiscard]] WideVec velocityOf(const WideState& state) const {
    return state.velocity + feltVelocity - (outward(armB) * state.spinB - outward(armA) * state.spinA);
  }
  [[nodiscard]] WideImpulse atAnchors(const WideVec& linear, f32x4 angular) const {
    return {linear, accepted(cross(armA, linear) + angular), accepted(cross(armB, linear) + angular)};
  }

  /// What an impulse adds to that velocity: the product with K, the 2 × 2 inverse mass of the anchors.
  [[nodiscard]] WideVec velocityFrom(const WideVec& linear) const {
    return linear - outward(armA) * (turnA * cross(armA, linear)) - outward(armB) * (turnB * cross(armB, linear));
  }
  /// What a unit of torque adds to it. By symmetry, its product with an impulse is what that adds to the relative spin.
  [[nodiscard]] WideVec velocityFromTorque() const { return outward(armA) * -turnA - outward(armB) * turnB; }
  /// Solves (K + compliance) × impulse = change. The determinant is written as a sum, since a long arm would make the
  /// usual difference cancel.
  [[nodiscard]] WideVec impulseFor(const WideVec& change, f32x4 compliance = {}) const {
    const f32x4 linear = 1 + compliance;
    const WideVec rimA = armA * (turnA / linear);
    const WideVec rimB = armB * (turnB / linear);
    return (change + rimA * dot(armA, change) + rimB * dot(armB, change)) * (1 / (determinantOf(rimA, rimB) * linear));
  }
  [[nodiscard]] f32x4 determinantOf(const WideVec& rimA, const WideVec& rimB) const {
    return 1 + dot(rimA, armA) + dot(rimB, armB) + cross(rimA, armB) * cross(armA, rimB);
  }

  /// From the centres to the anchors, and from a's anchor to b's.
  WideVec armA{};
  WideVec armB{};
  WideVec separation{};
  /// The same arms when the slice began, and the way from a's centre to b's or to the target.
  WideVec firstArmA{};
  WideVec firstArmB{};
  WideVec span{};
  /// Of a target that has been moved; and as much of that as the joint passes on, which is none at its greatest pull.
  WideVec targetVelocity{};
  WideVec feltVelocity{};
  bool hasMovingTarget = false;
  /// See kMaxJointAcceleration. It is 0 for the kinds that are not rigid.
  f32x4 maxPull{};
  /// A pull on an arm swings a body as a spring would. A greater warm start would do so faster than a substep can
  /// follow, and add energy. The passes, which only take energy, make up the rest.
  f32x4 maxWarmStart{};
  /// On b, in the last substep.
  WideVec impulse{};
  f32x4 torque{};
  /// Places among the scene's joints.
  u32 joints[4]{kNone, kNone, kNone, kNone};
};

/// Rods, ropes and pins are soft constraints, and so are springs that are too stiff for a substep to follow.
struct RigidJointBatch : JointBatch {
  static constexpr bool kIsRigid = true;

  void prepare(u32 lane, const Joint& joint, const Coupling&, double substep) {
    const double stiffness = min(joint.angularFrequency() * joint.angularFrequency(), kJointStiffness);
    const Softness softness(stiffness, substep);
    biasRate[lane] = softness.biasRate;
    compliance[lane] = softness.compliance;
  }

  /// The speed at which to take up an error, given that at which the load stretches the joint. Both the pull and the
  /// speed are bounded, so that a target out of reach flings nothing.
  [[nodiscard]] WideVec biasFor(const WideVec& error, const WideVec& give) const {
    return shortened(shortened(error * biasRate, maxPull * compliance) + give, wide(kMaxPushSpeed));
  }

  f32x4 biasRate{};
  f32x4 compliance{};
};

}  // namespace circlide
