#pragma once

// The commonest spring, which draws a body's centre to a point, needs no rows and no mass. Its law is that of
// `SpringJoint`: the force is -k x - c (v + v₀) / 2, where v₀ and v are the mean velocities of the last substep and
// this.

#include "scene/joints.hpp"

namespace circlide {

struct Slice;

struct Home {
  static bool serves(const Joint& joint) {
    return joint.b == kNone && joint.length == 0 && isZero(joint.anchorA) && joint.kind == JointKind::Spring &&
           joint.angularFrequency() * kFineSubstep < std::sqrt(kResolvedSquaredPhase);
  }

  u32 joint;
  u32 body;
  /// The point, as an offset of the body; and the change that it made to the velocity in the last substep.
  f32x2 point;
  f32x2 pull;
  /// rad/s.
  float rate;
  float dampingRatio;
};

void addHome(Slice& slice, u32 joint);
void warmStartHomes(Slice& slice);
void solveHomes(Slice& slice);
void recordHomes(Slice& slice);

}  // namespace circlide
