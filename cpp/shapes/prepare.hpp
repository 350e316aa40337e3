#pragma once

#include "shapes/shape.hpp"
#include "shapes/tape.hpp"

namespace circlide {

/// Reads the next shape of the tape into `shape`, reusing its memory.
void prepare(Shape& shape, Tape& tape);

}  // namespace circlide
