#pragma once

// Lasting contacts between balls, four at a time. Each is a stiff spring that creeps, solved once a substep with a warm
// start. It only ever pushes back against a load, so overlap alone gives no speed.

#include "solve/slice.hpp"

namespace circlide {

/// Fills the batches from the bodies and the scene's contacts, and returns the greatest load in px/s². Until the warm
/// start, their impulses are those of a whole second.
double prepareContacts(Slice& slice);

/// Adds a pair during the slice. With `wasAsleep` it takes up the force that the two slept under.
u32 addContact(Slice& slice, u32 a, u32 b, bool wasAsleep);

void warmStartContacts(Slice& slice);

/// One pass. It leaves alone the pairs that are about to hit, and lists them in `closing`.
void solveContacts(Slice& slice);

/// The most overlap that a load can explain, and the overlap that is too slight to remove, for a sum of radii.
template <class Number>
Number mostGive(Number reach) {
  return lowest(Number{} + kMostGivePx, reach * kMostGiveShare);
}
template <class Number>
Number slopOf(Number reach) {
  return lowest(Number{} + kSlopPx, reach * kSlopShare);
}

}  // namespace circlide
