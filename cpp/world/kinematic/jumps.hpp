#pragma once

#include "scene/scene.hpp"

namespace circlide {

/// Moves the bodies that the obstacles' jumps carry or push. All jumps are taken together, so a heap that rests on two
/// obstacles which moved alike is carried once, and hits neither. Returns how many bodies were pushed.
u32 applyJumps(Scene& scene, double seconds);

}  // namespace circlide
