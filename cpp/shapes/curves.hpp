#pragma once

#include <array>

#include "shapes/shape.hpp"

namespace circlide {

/// Appends the corners of a quarter of an ellipse: quadrant 0 runs from +x to +y, and each next one a quarter turn on.
/// A quarter circle is one exact corner, and a radius of 0 makes a vertex at `centre + radii` in that quadrant.
void addQuadrant(Array<Corner>& corners, Vec centre, Vec radii, u32 quadrant);

/// Appends the arcs and sides of a fan.
void addEdgesOf(Fan fan, Array<Edge>& edges);

/// One edge as a convex shape, whose corners are put in `corners`. An arc is closed by its chord.
Fan fanOf(const Edge& edge, std::array<Corner, 4>& corners);

}  // namespace circlide
