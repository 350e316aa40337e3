#pragma once

// A field's pull is one of a body's pushes, so it is repeated in each substep, and only its changes are applied.

#include "solve/slice.hpp"

namespace circlide {

/// Lists for a body the fields that act on it somewhere in an area.
void findFields(Slice& slice, u32 body, const Circle& area);

void warmStartFields(Slice& slice);

/// For a body that has just woken, whose push has its pull in it already.
void wakeFields(Slice& slice, u32 body);

/// After a move, makes the pulls those of the new positions (velocity Verlet).
void updateFields(Slice& slice);

bool isPulled(const Slice& slice, u32 body);

}  // namespace circlide
