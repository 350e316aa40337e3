#pragma once

#include "narrow/meeting.hpp"
#include "shapes/shape.hpp"
#include "shapes/tape.hpp"

namespace circlide {

/// Any two shapes, in world coordinates.
Meeting meet(Shape& a, Shape& b, Detail detail);

/// The next two shapes of the tape. `a` and `b` are scratch, which a lone circle does without.
Meeting meet(Tape& tape, Shape& a, Shape& b, Detail detail);

}  // namespace circlide
