#pragma once

// Springs, rods, ropes, hinges and grabs, in the solver.

#include "solve/slice.hpp"

namespace circlide {

/// Takes up the springs that have an end awake, and enlists their other ends. Returns whether any needs fine substeps.
bool gatherTethers(Slice& slice);

/// Takes up the other springs of a body that has just woken, with the forces that they slept under.
void wakeTethers(Slice& slice, u32 body);

void warmStartTethers(Slice& slice);
void solveTethers(Slice& slice);

/// Leaves the springs their forces.
void recordTethers(Slice& slice);

}  // namespace circlide
