#pragma once

// Lasting contacts of hulls. Each point is the same creeping spring as between two balls.

#include "solve/slice.hpp"

namespace circlide {

/// The greatest load between two bodies in px/s², before the warm start.
double heaviestHullLoad(Slice& slice);

void warmStartHulls(Slice& slice);

/// One pass over the pairs of bodies; and the passes over walls and obstacles. Points that are about to hit are left to
/// the continuous pass.
void solveHullContacts(Slice& slice);
void solveHullSurfaces(Slice& slice);

/// px/s. An approach of the two that is slower than this is no impact.
double minImpactOf(const Slice& slice, const HullPair& pair);

/// The sum of the impulses on b.
Vec impulseOf(Slice& slice, const HullPair& pair);

/// Sets `minMass` of the hulls that are awake, for the next slice.
void lendMassToHulls(Slice& slice);

}  // namespace circlide
