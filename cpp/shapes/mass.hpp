#pragma once

#include "shapes/shape.hpp"

namespace circlide {

/// Of a shape of density 1.
struct MassProperties {
  double area = 0;
  /// In world coordinates.
  Vec centre{};
  /// The moment of inertia about the centre.
  double inertia = 0;
  double perimeter = 0;
};

/// Every part must be convex and have an area. Where parts overlap, the overlap counts once.
MassProperties massOf(Shape& shape);

}  // namespace circlide
