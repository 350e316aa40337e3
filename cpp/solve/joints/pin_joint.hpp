#pragma once

#include "solve/joints/joint_batch.hpp"

namespace circlide {

/// A rod of length 0: the two anchors are one point, about which the bodies turn freely.
struct PinJoint : RigidJointBatch {
  /// Two bodies are pushed at one point, midway between their anchors, or their angular momentum would change.
  void update() {
    if (!turns) return;
    const WideVec half = separation * where(load<u32x4>(b) != 0, wide(0.5));
    armA = armA + half;
    armB = armB - half;
  }

  [[nodiscard]] WideVec solve(const Slice&, const WideState& state, bool useBias) const {
    if (!useBias) return impulse - impulseFor(velocityOf(state));
    const WideVec bias = biasFor(separation, velocityFrom(impulse) * compliance);
    return impulse - impulseFor(velocityOf(state) + bias) * (1 / (1 + compliance));
  }
};

}  // namespace circlide
