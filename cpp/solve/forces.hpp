#pragma once

// Applied forces, and damping that is not the world's. Like a field's pull they are pushes, so they cost other bodies
// nothing.

#include "solve/slice.hpp"

namespace circlide {

void warmStartForces(Slice& slice);

/// For a body that has just woken.
void wakeForces(Slice& slice, u32 body);

/// Makes the damping that of the new velocities.
void updateForces(Slice& slice);

/// Ends a step of some length: the loads have been spent. It also serves the turning that the solver does not know of.
void finishForces(Scene& scene, double seconds);

}  // namespace circlide
