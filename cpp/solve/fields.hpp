#pragma once

// A field's pull is one of a body's pushes, so it is repeated in each substep, and only its changes are applied.

#include "solve/slice.hpp"

namespace circlide {

void warmStartFields(Slice& slice);

/// After a move, makes the pulls those of the new positions (velocity Verlet).
void updateFields(Slice& slice);

/// What the fields add to a body's velocity in a substep.
Vec pullOn(const Slice& slice, u32 body);

}  // namespace circlide
