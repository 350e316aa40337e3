#pragma once

// Lasting contacts between balls, four at a time. They are solved once a substep, with a warm start.

#include "solve/slice.hpp"

namespace circlide {

/// Fills the batches from the bodies and the scene's contacts, and returns the greatest load in px/s². Until the warm
/// start, their impulses are those of a whole second.
double prepareBallContacts(Slice& slice);

/// Adds a pair during the slice. With `wasAsleep` it takes up the force that the two slept under.
u32 addContact(Slice& slice, u32 a, u32 b, bool wasAsleep);

void warmStartBallContacts(Slice& slice);

/// One pass. It leaves alone the pairs that are about to hit, and lists them in `closing`.
void solveBallContacts(Slice& slice);

}  // namespace circlide
