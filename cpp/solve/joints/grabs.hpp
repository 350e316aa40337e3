#pragma once

#include "solve/slice.hpp"

namespace circlide {

/// What a hand wants of the point that it holds, in one substep.
struct Steering {
  Vec velocity{};
  /// px/s². The most force that it may use, over the body's mass.
  double acceleration = 0;
};

/// `between` runs from the held point to the grab's target. With another body in the way the hand is gentler, and first
/// slows what it holds, so that nothing is flung.
Steering steer(Slice& slice, u32 body, const Spring& grab, Vec between);

}  // namespace circlide
