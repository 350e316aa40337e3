#pragma once

#include "solve/joints/line_joint.hpp"

namespace circlide {

/// The spring and the limits act along the line, and the motor on the turning.
struct WheelJoint : LineJoint {
  void mount(u32 lane, const Mounting& mounting) {
    Articulation suspension = mounting.articulation;
    const Articulation motor{.motorSpeed = suspension.motorSpeed, .maxMotor = std::exchange(suspension.maxMotor, 0)};
    LineJoint::mount(lane, mounting.with(suspension), mounting.with(motor));
  }

  void update(const WideState& state) {
    followAngle(state);
    followLine(state, [&](const WideVec& linear) { return velocityFrom(linear); });
  }

  [[nodiscard]] WideVec solve(const Slice&, const WideState& state, bool useBias) {
    const f32x4 turning = angle.solve(state.spinB - state.spinA, torque, useBias);
    torque += turning;
    return impulse + solveLine(velocityOf(state) + coupling * turning, useBias);
  }
};

}  // namespace circlide
