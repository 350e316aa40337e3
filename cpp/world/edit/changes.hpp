#pragma once

// What users have done since the last step, turned into bodies that are awake and bodies that may be misplaced.

#include "scene/scene.hpp"

namespace circlide {

/// Wakes every body and has it checked, after a change that may matter to all of them.
void disturbAll(Scene& scene);

/// Scales the remembered forces with gravity, or a pile that is set free would burst like a bundle of springs.
void rescaleForces(Scene& scene, Vec formerGravity);

/// Puts bodies back on their sides of the hollow shapes that were replaced. It expects the trajectories of the jump.
void keepSides(Scene& scene);

/// Wakes whatever was in contact with a body that was disturbed.
void wakeContacts(Scene& scene);

/// Wakes the bodies that a new or edited obstacle covers, and those that a moving one may reach within `seconds`.
void wakeNearObstacles(Scene& scene, double seconds);

}  // namespace circlide
