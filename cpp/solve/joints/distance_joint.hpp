#pragma once

#include "solve/joints/joint_batch.hpp"

namespace circlide {

/// A rod, which keeps its anchors a length apart; or a rope, which only pulls.
struct DistanceJoint : RigidJointBatch {
  void prepare(u32 lane, const Joint& joint, const Coupling& coupling, double substep) {
    RigidJointBatch::prepare(lane, joint, coupling, substep);
    perSecond = wide(1 / substep);
    restLength[lane] = static_cast<float>(joint.length);
    isRope[lane] = joint.slack ? -1 : 0;
    maxTension[lane] = static_cast<float>(kMaxSquaredPhase / 2 / (coupling.atCentres * substep));
  }

  void update(const WideState&) {
    const f32x4 distance = length(separation);
    axis = directionOf(separation, distance);
    error = distance - restLength;
    inverseMass = dot(velocityFrom(axis), axis);
    mass = 1 / inverseMass;
    impulse = axis * clamp(dot(impulse, axis), -maxTension * distance, maxTension * distance);
  }

  [[nodiscard]] WideVec solve(const Slice&, const WideState& state, bool useBias) const {
    const f32x4 before = dot(impulse, axis);
    const f32x4 give = useBias ? inverseMass * compliance : f32x4{};
    const f32x4 pull = useBias ? biasFor({error, f32x4{}}, {give * before, f32x4{}}).x : f32x4{};
    // A rope that is slack is speculative, as a contact is.
    const f32x4 bias = (isRope & (error < 0)) ? error * perSecond : pull;
    const f32x4 after = before - (dot(velocityOf(state), axis) + bias) * (useBias ? mass / (1 + compliance) : mass);
    return axis * (isRope ? min(after, f32x4{}) : after);
  }

  WideVec axis{};
  f32x4 error{};
  f32x4 inverseMass{};
  f32x4 mass{};
  f32x4 restLength{};
  i32x4 isRope{};
  f32x4 perSecond{};
  /// As `maxWarmStart`, for a px of length: a taut chain zigzags the quicker the shorter its links.
  f32x4 maxTension{};
};

}  // namespace circlide
