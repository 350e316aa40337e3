#pragma once

// Who may meet whom. Each body has a proxy, a circle round the path that it is expected to take, and is paired with the
// bodies and surfaces that this reaches. One that leaves its proxy, because it was struck or woken, is given a new one
// at once, so no meeting is missed.

#include "solve/slice.hpp"

namespace circlide {

/// Gives every body its proxy, its pairs and its surfaces. The sleepers that they reach become bodies too.
void findPairs(Slice& slice);

/// Gives a body a new proxy. It is at the offset `from`, and has `motion` to go in this substep. The lanes of its new
/// pairs are added to `closing`.
void renewProxy(Slice& slice, u32 body, Vec from, Vec motion, bool wasAsleep = false);

}  // namespace circlide
