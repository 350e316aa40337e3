#pragma once

#include "solve/joints/line_joint.hpp"

namespace circlide {

/// The two do not turn relative to each other, so each impulse comes with the torque that keeps them from it.
struct SliderJoint : LineJoint {
  void mount(u32 lane, const Mounting& mounting) { LineJoint::mount(lane, mounting, mounting.locked()); }

  void update(const WideState& state) {
    followAngle(state);
    // They turn as one, which only an impulse across the line of their centres makes them do.
    const WideVec normal = outward(armA - armB);
    const f32x4 turning = turnA * angle.mass() * turnB;
    followLine(state, [&](const WideVec& linear) { return linear + normal * (turning * dot(normal, linear)); });
  }

  [[nodiscard]] WideVec solve(const Slice&, const WideState& state, bool useBias) {
    const f32x4 turning =
        angle.solve(state.spinB - state.spinA, torque + dot(coupling, impulse) * angle.mass(), useBias);
    const WideVec change = solveLine(velocityOf(state) + coupling * turning, useBias);
    torque += turning - dot(coupling, change) * angle.mass();
    return impulse + change;
  }
};

}  // namespace circlide
