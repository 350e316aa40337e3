#pragma once

#include "scene/scene.hpp"

namespace circlide {

/// Stores the balls row by row of a grid, so that neighbours in space are neighbours in memory. It changes every index.
void sortBalls(Scene& scene);

}  // namespace circlide
