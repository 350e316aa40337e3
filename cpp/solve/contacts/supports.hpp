#pragma once

// Balls that rest or glide on surfaces. Surfaces are rigid and are solved after the contacts between balls, so no load
// pushes a ball into one. Arrivals and bounces are impacts.

#include "solve/slice.hpp"

namespace circlide {

void warmStartSupports(Slice& slice);

/// Also lists in `approaching` the bodies that may hit a surface in this substep.
void solveSupports(Slice& slice);

/// Holds balls on the planes that bear them, against what the relax pass of joints and hulls has done to them.
void relaxSupports(Slice& slice);

}  // namespace circlide
