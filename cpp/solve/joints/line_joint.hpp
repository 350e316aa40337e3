#pragma once

#include "solve/joints/joint_axis.hpp"

namespace circlide {

/// What sliders and wheels share: a's anchor keeps to a line that is fixed in b.
struct LineJoint : RigidJointBatch {
  void mount(u32 lane, const Mounting& ofOffset, const Mounting& ofAngle) {
    firstAxis.set(lane, ofOffset.axis);
    firstAngle[lane] = static_cast<float>(ofAngle.angle);
    along.prepare(lane, ofOffset, 1);
    across.prepare(lane, ofOffset.locked(), 1);
    angle.prepare(lane, ofAngle, ofAngle.reach);
  }

  /// b is pushed where a's anchor is now.
  void followAngle(const WideState& state) {
    armB = armB - separation;
    coupling = velocityFromTorque();
    angle.follow(firstAngle + (state.angleB - state.angleA), turnA + turnB);
  }

  /// `responseTo` gives what an impulse adds to the velocity of the anchors.
  template <class Response>
  void followLine(const WideState& state, Response responseTo) {
    axis = turnedArms(firstAxis, state.angleB);
    sideways = responseTo(outward(axis));
    across.follow(cross(separation, axis), cross(sideways, axis));
    lean = dot(sideways, axis) * across.mass();
    const WideVec direction = axis - outward(axis) * lean;
    along.follow(dot(separation, axis), dot(responseTo(direction), direction));
  }

  /// Returns the change of impulse.
  [[nodiscard, gnu::always_inline]] WideVec solveLine(const WideVec& velocity, bool useBias) const {
    const f32x4 pull = dot(impulse, axis);
    const f32x4 aside = across.solve(cross(velocity, axis), cross(impulse, axis) + pull * lean, useBias);
    const f32x4 ahead = along.solve(dot(velocity + sideways * aside, axis), pull, useBias);
    return axis * ahead + outward(axis) * (aside - ahead * lean);
  }

  JointAxis along;
  JointAxis across;
  JointAxis angle;
  WideVec firstAxis{};
  f32x4 firstAngle{};
  WideVec axis{};
  /// What a unit of torque, and one of impulse across the line, add to the velocity of the anchors.
  WideVec coupling{};
  WideVec sideways{};
  /// An impulse along the line comes with this much across it, so that the anchor stays on the line.
  f32x4 lean{};
};

}  // namespace circlide
