#pragma once

#include "containers/array.hpp"
#include "math/vec.hpp"
#include "shapes/plain.hpp"

namespace circlide {

/// A piece of an outline, with the inside on the side away from `outward(b - a)`: either a circular arc of at most a
/// quarter turn that bulges outward, or a segment, which `radius` thickens into a capsule.
struct Edge {
  static Edge segment(Vec a, Vec b, double thickness = 0) { return {a, b, {}, thickness, 0, false}; }

  [[nodiscard]] Box box() const;

  /// Whether an arc passes through the direction `fromCentre`.
  [[nodiscard]] bool spans(Vec fromCentre) const {
    return cross(a - centre, fromCentre) >= 0 && cross(fromCentre, b - centre) >= 0 && !isZero(fromCentre);
  }

  /// The nearest point of the arc, or of the segment without its thickness.
  [[nodiscard]] Vec nearestTo(Vec point) const;

  [[nodiscard]] double gapTo(const Circle& circle) const {
    return length(nearestTo(circle.centre) - circle.centre) - thickness() - circle.radius;
  }

  /// The point over the given fraction of the chord from `a` to `b`.
  [[nodiscard]] Vec at(double fraction) const;

  /// The outward unit normal at a point of the edge.
  [[nodiscard]] Vec normalAt(Vec point) const { return unit(isArc ? point - centre : outward(b - a)); }

  [[nodiscard]] double thickness() const { return isArc ? 0 : radius; }

  Vec a{};
  Vec b{};
  Vec centre{};
  double radius;
  /// In a polygon: 0 for the outer ring, then the holes.
  u32 ring;
  bool isArc;
  /// In a polygon: the number of its first point as given, for error messages.
  u32 firstPoint : 24 = 0;
};

}  // namespace circlide
