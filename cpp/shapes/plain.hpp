#pragma once

#include "math/vec.hpp"

namespace circlide {

struct Circle {
  Vec centre{};
  double radius = 0;

  /// Wide enough to hold the circle in spite of rounding.
  [[nodiscard]] Box box() const { return Box::at(centre).grown(radius + 0x1p-50 * (radius + largestAxis(centre))); }
};

/// The exact interval from `origin + low` to `origin + high`, whose ends need not be doubles. One offset is 0.
struct Span {
  static Span of(double origin, double size) { return {origin, min(size, 0.0), max(size, 0.0)}; }

  double origin = 0;
  double low = 0;
  double high = 0;
};

/// A rectangle that is neither turned nor rounded.
struct PlainRect {
  Span x;
  Span y;
};

}  // namespace circlide
