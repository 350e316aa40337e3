#pragma once

// The stages that every kind of joint goes through. joint_batch.hpp says what a kind provides.

#include "solve/slice.hpp"

namespace circlide {

/// Lists the joints that have an end awake. Returns whether any is too stiff for coarse substeps.
bool gatherJoints(Slice& slice);

/// Once the substep is known: enlists their other ends, fills their batches, and warm starts them.
void prepareJoints(Slice& slice);

/// Takes up the other joints of a body that has just woken, with the forces that they slept under.
void wakeJoints(Slice& slice, u32 body);

void solveJoints(Slice& slice);

/// After the move, follows the anchors. An impulse that lagged behind them would add angular momentum.
void updateJoints(Slice& slice);

/// Solves the rigid kinds again, with no bias.
void relaxJoints(Slice& slice);

/// Leaves the scene's joints their forces.
void recordJoints(Slice& slice);

}  // namespace circlide
