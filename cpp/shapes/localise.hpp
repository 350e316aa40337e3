#pragma once

#include "math/pose.hpp"
#include "shapes/tape.hpp"

namespace circlide {

/// Writes the next shape of the tape again, in the local coordinates of `pose`.
void localise(Tape tape, const Pose& pose, Array<double>& numbers);

}  // namespace circlide
