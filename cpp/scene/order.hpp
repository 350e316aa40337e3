#pragma once

#include "scene/scene.hpp"

namespace circlide {

/// Stores the bodies row by row of a grid, so that neighbours in space are neighbours in memory. It changes every
/// index.
void sortBodies(Scene& scene);

}  // namespace circlide
