#pragma once

#include "solve/joints/joint_axis.hpp"
#include "solve/joints/pin_joint.hpp"

namespace circlide {

/// A pin, and an axis for the turning about it. A torque comes with the impulse that keeps the anchors together, so one
/// pass solves all three rows of a lone hinge or weld.
struct HingeJoint : PinJoint {
  void mount(u32 lane, const Mounting& mounting) {
    firstAngle[lane] = static_cast<float>(mounting.angle);
    angle.prepare(lane, mounting, mounting.reach);
  }

  void update(const WideState& state) {
    PinJoint::update(state);
    coupling = velocityFromTorque();
    lever = impulseFor(coupling);
    // turnA + turnB - coupling · lever, with the cancelling terms taken out.
    const WideVec between = armA - armB;
    angle.follow(firstAngle + (state.angleB - state.angleA),
                 (turnA + turnB + turnA * dot(between, between) * turnB) / determinantOf(armA * turnA, armB * turnB));
  }

  [[nodiscard, gnu::always_inline]] WideVec solve(const Slice&, const WideState& state, bool useBias) {
    const WideVec change = pinning(state, velocityFrom(impulse) + coupling * torque, useBias);
    const f32x4 turning = angle.solve(state.spinB - state.spinA - dot(coupling, change), torque, useBias);
    torque += turning;
    return impulse - change - lever * turning;
  }

  JointAxis angle;
  f32x4 firstAngle{};
  /// See `velocityFromTorque`; and the impulse that would do the same.
  WideVec coupling{};
  WideVec lever{};
};

}  // namespace circlide
