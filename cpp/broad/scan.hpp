#pragma once

#include "broad/pair_list.hpp"
#include "broad/size_classes.hpp"

namespace circlide {

/// Both scans add the pairs whose gap is below the margin of the size classes. `maxHits` bounds the work for each
/// circle in a crowd, at the price of missing pairs there; kNone misses none.

/// The pairs within one grid, each in either order.
void scanWithin(SizeClasses& set, const Grid& grid, u32 maxHits, PairList& pairs);

/// Visits the ids of the circles within the margin of one more, and a few others, until told to stop.
void scanAround(const SizeClasses& set, const Circle& circle, Callback<bool(u32)> visit);

/// The pairs between two grids, each with the id from `first` first.
void scanBetween(const SizeClasses& firstSet, const Grid& first, const SizeClasses& secondSet, const Grid& second,
                 u32 maxHits, PairList& pairs);

}  // namespace circlide
