#pragma once

#include "scene/scene.hpp"

namespace circlide {

/// Puts a body inside the bounds and, if there is room anywhere near, outside the obstacles. It gains no speed.
void eject(Scene& scene, DynamicBody& body);

/// Puts a body back on its side of a hollow obstacle whose shape has been replaced. Returns whether it had to.
bool keepSide(const Obstacle& obstacle, DynamicBody& body);

}  // namespace circlide
