#pragma once

#include "shapes/shape.hpp"

namespace circlide {

/// Gives a fan to each polygon that is convex or flat, within rounding.
void findConvexParts(Shape& shape);

}  // namespace circlide
