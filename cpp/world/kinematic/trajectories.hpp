#pragma once

// An obstacle moves through a step in two phases. First comes a jump, in no time: its moves with `carry`, and what a
// `moveBy` has beyond the cap. The rest is steady motion, which the solver feels.

#include "scene/scene.hpp"

namespace circlide {

/// Divides each obstacle's motion, and boxes it. Returns whether any jumps. The trajectories are then those of the
/// jump, which lasts for 1.
bool planJumps(Scene& scene, double seconds);

/// Makes the trajectories those of the steady motion.
void planMotion(Scene& scene, double seconds);

/// Leaves the obstacles where their trajectories have led, with no moves pending.
void finishTrajectories(Scene& scene, double seconds);

}  // namespace circlide
