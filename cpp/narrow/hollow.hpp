#pragma once

// A shape of which only the outline counts, from both sides. The normals point from the outline to the circle.

#include "narrow/meeting.hpp"
#include "narrow/sweep.hpp"

namespace circlide {

/// As `meet` in shape_circle.hpp. The point is on the outline.
Meeting meetOutline(Shape& shape, const Circle& circle, double limit);

Hit sweepOutline(const Circle& circle, Vec motion, Shape& target);

/// Whether `solid` overlaps the outline of `hollow`.
bool overlapsOutline(Shape& solid, Shape& hollow);

}  // namespace circlide
