#pragma once

#include "containers/array.hpp"
#include "shapes/plain.hpp"

namespace circlide {

/// Shapes cross from JavaScript as a run of doubles, which web/src/shapes/encode.ts has already checked. A shape is its
/// number of parts, then for each a tag and these numbers:
enum class Tag : u8 {
  Circle,       ///< x, y, radius
  Rect,         ///< x, y, width, height, angle
  RoundedRect,  ///< as Rect, then x and y radii for four corners, clockwise from the one at (x, y)
  Ellipse,      ///< x, y, radiusX, radiusY, angle
  Capsule,      ///< x1, y1, x2, y2, radius
  Polygon,      ///< x, y, angle, number of rings; for each ring its number of points (not 0), then their x and y
};

class Tape {
 public:
  explicit Tape(const double* numbers) : next_(numbers) {}

  double number() { return flushed(*next_++); }
  u32 count() { return static_cast<u32>(*next_++); }
  Tag tag() { return static_cast<Tag>(count()); }
  Vec vec() {
    next_ += 2;
    return flushed(load<Vec>(next_ - 2));
  }
  Circle circle() {
    const Vec centre = vec();
    return {centre, number()};
  }
  /// If the next shape is a lone circle, steps up to its numbers.
  bool enterLoneCircle() {
    if (next_[0] != 1 || next_[1] != static_cast<double>(Tag::Circle)) return false;
    next_ += 2;
    return true;
  }

 private:
  const double* next_;
};

}  // namespace circlide
