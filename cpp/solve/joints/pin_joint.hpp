#pragma once

#include "solve/joints/joint_batch.hpp"

namespace circlide {

/// A rod of length 0: the two anchors are one point, about which the bodies turn freely.
struct PinJoint : RigidJointBatch {
  /// Two bodies are pushed at one point between their anchors, or their angular momentum would change. It is nearer to
  /// the anchor of the one that turns more readily, which a longer arm would set spinning.
  void update(const WideState&) {
    if (!turns) return;
    const WideVec ofA = separation * where(turnB > 0, turnB / (turnA + turnB));
    armA = armA + ofA;
    armB = armB - (separation - ofA);
  }

  [[nodiscard]] WideVec solve(const Slice&, const WideState& state, bool useBias) const {
    return impulse - pinning(state, velocityFrom(impulse), useBias);
  }

  /// What to take from the impulse. `load` is what the joint adds to the anchors' velocity in a substep.
  [[nodiscard, gnu::always_inline]] WideVec pinning(const WideState& state, const WideVec& load, bool useBias) const {
    if (!useBias) return impulseFor(velocityOf(state));
    return impulseFor(velocityOf(state) + biasFor(separation, load * compliance)) * (1 / (1 + compliance));
  }
};

}  // namespace circlide
