#pragma once

// The passes over all bodies: from the scene, through time, and back.

#include "solve/slice.hpp"

namespace circlide {

/// Starts a slice with the balls that are awake.
void gatherBodies(Slice& slice, double seconds);

/// The body of a ball, which is added if it has none yet.
u32 enlist(Slice& slice, u32 index);

/// Divides the slice, given the greatest load on a contact in px/s².
void chooseSubsteps(Slice& slice, double heaviestLoad, bool hasStiffConstraints);

/// Turns the velocities at the start into the means of an imagined substep before it.
void staggerVelocities(Slice& slice);

/// Applies gravity and damping, and warm starts: a body's push is just how much its contacts have changed its velocity,
/// so repeating it needs no pass over them.
void integrateVelocities(Slice& slice);

void integratePositions(Slice& slice);

void storeBodies(Slice& slice);

}  // namespace circlide
