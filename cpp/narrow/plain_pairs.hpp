#pragma once

// Circles and plain rectangles. The sign of each gap is exact for the doubles given.

#include "math/exact.hpp"
#include "narrow/meeting.hpp"
#include "shapes/plain.hpp"

namespace circlide {

inline double gapOf(const Circle& a, const Circle& b) { return pointGap(a.centre, b.centre, a.radius, b.radius); }

/// `gapOf(a, b) < 0`, nearly always without a square root.
inline bool overlap(const Circle& a, const Circle& b) {
  const Vec between = b.centre - a.centre;
  const double reach = (a.radius + b.radius) * (a.radius + b.radius);
  const double excess = dot(between, between) - reach;
  return (std::abs(excess) >= kFilter * reach ? excess : gapOf(a, b)) < 0;
}

Meeting meet(const Circle& a, const Circle& b);
Meeting meet(const PlainRect& a, const Circle& b);
Meeting meet(const PlainRect& a, const PlainRect& b);

}  // namespace circlide
