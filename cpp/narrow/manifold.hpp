#pragma once

#include <array>

#include "math/pose.hpp"
#include "shapes/shape.hpp"

namespace circlide {

/// Everything within `radius` of an upright box about the origin: a pill, or a card with round corners.
struct RoundedBox {
  Vec half{};
  double radius = 0;
};

inline constexpr std::array<Vec, 4> kDiagonals{Vec{1, 1}, Vec{-1, -1}, Vec{1, -1}, Vec{-1, 1}};

/// The points at which a convex shape touches, or nearly touches, some others. One point keeps a ball out, but a flat
/// side needs one at each end.
struct Manifold {
  struct Point {
    Vec at{};
    /// From the first shape to the other.
    Vec normal{};
    double gap;
  };

  /// These add the points against one more shape.
  void add(Fan first, Fan other);
  void add(Fan first, const Circle& other);
  /// The same, several times faster. The other is at `pose`, and the two inner boxes must be apart.
  void add(const RoundedBox& first, const RoundedBox& other, const Pose& pose);
  /// For an arc that the first shape lies inside.
  void addInside(Fan first, const Edge& arc);

  /// Whether something this far away could still change the answer.
  [[nodiscard]] bool wants(double gap) const { return gap <= max(margin, clearance); }

  /// Points with a greater gap are left out.
  double margin = 0;
  /// The least gap, if it is less than this was at first.
  double clearance = kInfinity;
  /// The velocity of the others, seen from the first and about its origin. A corner that a flat side is sliding past,
  /// with less overlap than `graze`, gives no point. Otherwise a box would trip on every seam of a floor.
  Move passing;
  double graze = 0;
  Array<Point> points;

 private:
  void addPoint(const Point& point);
  [[nodiscard]] bool slidesPast(Fan own, Fan other, Vec at, Vec velocity, double closing) const;
};

}  // namespace circlide
