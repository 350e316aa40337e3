#pragma once

#include <array>
#include <span>

#include "containers/callback.hpp"
#include "math/pose.hpp"
#include "shapes/shape.hpp"

namespace circlide {

/// Everything within `radius` of an upright box about the origin: a box, a card with round corners, a pill or a disc.
struct RoundedBox {
  Vec half{};
  double radius = 0;
};

/// A corner of a convex polygon, and the unit normal of the side that starts there.
struct Vertex {
  Vec point{};
  Vec normal{};
};
using Polygon = std::span<const Vertex>;

/// Where two convex shapes touch, or nearly do. One point keeps a ball out, but a flat side needs one at each end.
struct Manifold {
  struct Point {
    Vec at{};
    double gap = kInfinity;
  };

  /// If there are no points, this is still a lower bound.
  [[nodiscard]] double gap() const { return points[0].gap; }
  [[nodiscard]] std::span<const Point> span() const { return {points.data(), count}; }

  /// From the first shape to the second.
  Vec normal{};
  /// The deeper comes first.
  std::array<Point, 2> points{};
  u32 count = 0;
  /// Which convex piece of each body it is between: a part, or an edge of an obstacle.
  u32 pieceA = 0;
  u32 pieceB = 0;
};

/// These leave out the points whose gap is over `margin`.
Manifold collide(Fan a, Fan b, double margin);
/// The same, several times faster. `b` is at `pose`, whose anchor is 0.
Manifold collide(const RoundedBox& a, const RoundedBox& b, const Pose& pose, double margin);
Manifold collide(Polygon a, Polygon b, double margin);
/// For an arc that the shape lies inside, which it may touch with any of its corners.
void collideInside(Fan a, const Edge& arc, double margin, Callback<void(const Manifold&)> visit);

/// Half the size of the upright box round a turned one.
inline Vec turnedHalf(Vec half, Vec turn) { return half * std::abs(turn.x) + half.yx * std::abs(turn.y); }

}  // namespace circlide
