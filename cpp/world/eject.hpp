#pragma once

#include "world/scene.hpp"

namespace circlide {

/// Puts a ball inside the bounds and, if there is room anywhere near, outside the obstacles. It gains no speed.
void eject(Scene& scene, u32 index);

}  // namespace circlide
