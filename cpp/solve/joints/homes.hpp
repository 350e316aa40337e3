#pragma once

// The commonest spring, which draws a body's centre to a point, needs no rows and no mass. It obeys the law of any soft
// spring (see `loadSpring`), along both axes at once, in a tenth of the time.

#include "scene/springs.hpp"

namespace circlide {

struct Slice;

struct Home {
  static bool serves(const Spring& spring) {
    return spring.b == kNone && spring.length == 0 && isZero(spring.anchorA) && !spring.isGrab && !spring.isRigid();
  }

  u32 spring;
  u32 body;
  /// The point, as an offset of the body; and the change that it made to the velocity in the last substep.
  f32x2 point;
  f32x2 pull;
  /// rad/s.
  float rate;
  float dampingRatio;
};

void addHome(Slice& slice, u32 spring);
void warmStartHomes(Slice& slice);
void solveHomes(Slice& slice);
void recordHomes(Slice& slice);

}  // namespace circlide
