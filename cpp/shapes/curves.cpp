#include "shapes/curves.hpp"

namespace circlide {
namespace {

/// Follows an ellipse with pairs of circular arcs that keep its tangents (biarcs). Their error falls with the cube of
/// their length, so a few dozen do the work of thousands of chords, and normals stay smooth.
struct EllipseFit {
  Array<Corner>& corners;
  Vec centre{};
  Vec radii{};
  double tolerance;

  /// `from` and `to` are points of the unit circle, which the radii stretch into the ellipse.
  void add(Vec from, Vec to, int halvingsLeft) {
    const Vec start = pointAt(from);
    const Vec end = pointAt(to);
    const Vec startNormal = normalAt(from);
    const Vec endNormal = normalAt(to);
    const Vec middle = unit(from + to);
    // The arcs meet at the incentre of the chord and the two tangents, where they run parallel to the chord. With a and
    // b the angles between chord and tangents, its height is chord / (cot a/2 + cot b/2) = r1 (1 - cos a).
    const Vec joinNormal = normalAt(middle);
    const double startBend = length(startNormal - joinNormal);
    const double endBend = length(endNormal - joinNormal);
    const double height =
        length(end - start) / (length(startNormal + joinNormal) / startBend + length(endNormal + joinNormal) / endBend);
    const double startRadius = 2 * height / (startBend * startBend);
    const double endRadius = 2 * height / (endBend * endBend);
    const Vec startCentre = start - startNormal * startRadius;
    const Vec endCentre = end - endNormal * endRadius;

    double error = 0;
    for (int sixth = 1; sixth < 6; ++sixth) {
      const Vec sample = pointAt(unit(from * (6 - sixth) + to * sixth));
      const bool onFirst = cross(sample - startCentre, joinNormal) > 0;
      error = max(error, std::abs(onFirst ? length(sample - startCentre) - startRadius
                                          : length(sample - endCentre) - endRadius));
    }
    if (error > tolerance && halvingsLeft > 0) {
      add(from, middle, halvingsLeft - 1);
      add(middle, to, halvingsLeft - 1);
    } else {
      corners.push({centre + startCentre, startRadius, joinNormal, 0});
      corners.push({centre + endCentre, endRadius, endNormal, 0});
    }
  }

  [[nodiscard]] Vec pointAt(Vec onCircle) const { return onCircle * radii; }
  [[nodiscard]] Vec normalAt(Vec onCircle) const { return unit(onCircle * radii.yx); }
};

}  // namespace

void addQuadrant(Array<Corner>& corners, Vec centre, Vec radii, u32 quadrant) {
  Vec from{1, 0};
  for (; quadrant > 0; --quadrant) from = -outward(from);
  const Vec to = -outward(from);
  const double larger = max(radii.x, radii.y);
  if (radii.x == radii.y) {
    corners.push({centre, larger, to, 0});
  } else if (min(radii.x, radii.y) < 1e-7 * larger) {
    // Arcs this flat have centres too far off to place, and the curve is within rounding of its corner.
    corners.push({centre + (from + to) * radii, 0, to, 0});
  } else {
    const double tolerance = max(min(0.002, 2e-5 * larger), 2e-7 * larger);  // px
    EllipseFit{corners, centre, radii, tolerance}.add(from, to, 12);
  }
}

void addEdgesOf(Fan fan, Array<Edge>& edges) {
  const u32 first = edges.size();
  const Corner& last = fan.corners[fan.count - 1];
  Vec normal = unit(last.normal);
  const Vec start = last.centre + normal * last.radius;
  Vec reached = start;
  double lastRadius = last.radius;
  for (const Corner* corner = fan.corners; corner <= &last; ++corner) {
    const Vec begin = corner->centre + normal * corner->radius;
    // Arcs that meet within rounding share their end point, with no side between them.
    if (largestAxis(begin - reached) > 0x1p-44 * (corner->radius + lastRadius)) {
      edges.push(Edge::segment(reached, begin));
      reached = begin;
    }
    normal = unit(corner->normal);
    lastRadius = corner->radius;
    const Vec end = corner->centre + normal * corner->radius;
    if (!same(end, reached)) edges.push({reached, end, corner->centre, corner->radius, 0, corner->radius > 0});
    reached = end;
  }
  if (edges.size() == first) edges.push(Edge::segment(start, start));
}

Fan fanOf(const Edge& edge, std::array<Corner, 4>& corners) {
  const auto corner = [](Vec centre, double radius, Vec normal) {
    return Corner{centre, radius, normal, quarterTurns(normal)};
  };
  const Vec side = same(edge.a, edge.b) ? Vec{1, 0} : outward(edge.b - edge.a);
  if (edge.isArc) {
    corners = {corner(edge.a, 0, edge.a - edge.centre), corner(edge.centre, edge.radius, edge.b - edge.centre),
               corner(edge.b, 0, -side)};
    return {corners.data(), 3};
  }
  corners[0] = corner(edge.a, edge.radius, side);
  if (edge.radius == 0) {
    corners[1] = corner(edge.b, 0, -side);
    return {corners.data(), 2};
  }
  corners[1] = corner(edge.b, edge.radius, -outward(side));
  corners[2] = corner(edge.b, edge.radius, -side);
  corners[3] = corner(edge.a, edge.radius, outward(side));
  return {corners.data(), 4};
}

}  // namespace circlide
