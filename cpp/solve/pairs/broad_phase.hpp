#pragma once

// Who may meet whom. Each body has a proxy round the path that it is expected to take, and is paired with the bodies,
// surfaces and fields that this reaches. One that leaves its proxy is given a new one at once (renewal.hpp), so no
// meeting is missed.

#include "solve/slice.hpp"

namespace circlide {

/// Gives every body its proxy, its pairs and its surfaces. The sleepers that they reach become bodies too.
void findPairs(Slice& slice);

}  // namespace circlide
