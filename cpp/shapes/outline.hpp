#pragma once

// The true outline of a filled region: every edge is cut where another meets it, and a piece is kept unless the region
// lies on both sides of it. That one rule removes the seams of a group, the inner edges of a polygon that crosses
// itself, and the parts of holes that lie outside their polygon. The pieces only serve to measure distances; what is
// inside is still decided by the rings, so a piece lost to rounding cannot turn an answer inside out.

#include "shapes/shape.hpp"

namespace circlide {

/// Crossings grow with the square of a polygon's points, so past this many it is refused with std::length_error.
inline constexpr u32 kMaxCrossings = 20000;

/// How far beside an edge its two sides are tried, in seams.
inline constexpr double kProbeSeams = 4;

/// The edges of one polygon that bound what its holes leave.
BoxTree trimHoles(Shape& shape, const Part& part);

/// Throws now if `outlineOf` would throw later for too many crossings.
void refuseTangles(Shape& shape);

/// The outline of the whole shape, worked out on first use.
const BoxTree& outlineOf(Shape& shape);

/// Visits the edges of that outline which the search may reach.
void walkOutline(Shape& shape, Search& search, Callback<void(u32)> visit);

/// The least box that holds the shape, in world coordinates. `Shape::box` leaves some room round arcs.
Box tightBoxOf(const Shape& shape);

}  // namespace circlide
