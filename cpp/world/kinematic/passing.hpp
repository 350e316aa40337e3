#pragma once

#include "scene/scene.hpp"

namespace circlide {

/// After the jumps: an obstacle that passes over bodies lets be those that it has come to cover, until they part.
void updatePassed(Scene& scene);

/// Once bodies are placed: each part of a one-way obstacle does the same for the bodies that are well into it.
void updatePassages(Scene& scene);

}  // namespace circlide
