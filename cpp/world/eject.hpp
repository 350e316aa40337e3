#pragma once

#include "scene/scene.hpp"

namespace circlide {

/// Puts a ball inside the bounds and, if there is room anywhere near, outside the obstacles. It gains no speed.
void eject(Scene& scene, Ball& ball);

/// Puts a ball back on its side of a hollow obstacle whose shape has been replaced. Returns whether it had to.
bool keepSide(const Obstacle& obstacle, Ball& ball);

}  // namespace circlide
