#pragma once

#include "scene/scene.hpp"

namespace circlide {

/// After the jumps: an obstacle that passes over bodies lets be those that it has come to cover, until they part.
void updatePassed(Scene& scene);

}  // namespace circlide
