#pragma once

// Sleep goes by region, since a pile is one island. A sleeper next to a ball that is awake takes part in the slice, but
// is held still while the forces on it stay in balance. When they do not it wakes within the substep, so a disturbance
// spreads as fast as it would if nothing slept, and only as far as it matters.

#include "solve/slice.hpp"

namespace circlide {

/// Wakes a pinned body during a slice.
void wakeBody(Slice& slice, u32 body);

/// Wakes the pinned bodies that the contacts have just put out of balance, and holds the others still.
/// `pushedFor` is the seconds since the last call.
void wakePushed(Slice& slice, double pushedFor);

/// After the last slice of a step, puts to sleep the balls that are calm among calm neighbours.
void sleepCalm(Slice& slice);

}  // namespace circlide
