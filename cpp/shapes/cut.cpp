#include "shapes/cut.hpp"

#include <algorithm>
#include <array>

namespace circlide {
namespace {

/// Where a line meets an arc's circle; twice the nearest point if it passes by.
std::array<Vec, 2> lineOnCircle(Vec through, Vec direction, const Edge& arc) {
  const Vec foot = through + direction * dot(arc.centre - through, direction);
  const double offset = length(foot - arc.centre);
  const Vec half = direction * std::sqrt(max((arc.radius - offset) * (arc.radius + offset), 0.0));
  return {foot - half, foot + half};
}

/// Where the lines or circles that carry two edges meet.
std::array<Vec, 2> meetings(const Edge& edge, const Edge& other) {
  if (!edge.isArc && !other.isArc) {
    const double fromA = cross(other.b - other.a, edge.a - other.a);
    const double fromB = cross(other.b - other.a, edge.b - other.a);
    return {(fromA < 0) != (fromB < 0) ? edge.at(fromA / (fromA - fromB)) : edge.a, edge.a};
  }
  const Edge& arc = edge.isArc ? edge : other;
  const Edge& second = edge.isArc ? other : edge;
  Vec through = second.a;
  Vec direction = second.b - second.a;
  if (second.isArc) {
    // Two circles meet on their radical line.
    const Vec between = second.centre - arc.centre;
    if (isZero(between)) return {edge.a, edge.a};
    const double power = (arc.radius - second.radius) * (arc.radius + second.radius);
    through = arc.centre + between * (0.5 + 0.5 * power / dot(between, between));
    direction = outward(between);
  }
  return lineOnCircle(through, unit(direction), arc);
}

}  // namespace

void addCuts(const Edge& edge, const Edge& other, double slack, Array<double>& cuts) {
  const Vec chord = edge.b - edge.a;
  const auto [first, second] = meetings(edge, other);
  // Points on a flat arc are only as precise as its far centre.
  slack += 0x1p-30 * (edge.radius + other.radius);
  for (const Vec point : {first, second, other.a, other.b}) {
    const double along = dot(point - edge.a, chord);
    if (along <= 0 || along >= dot(chord, chord)) continue;
    if (largestAxis(edge.nearestTo(point) - point) > slack) continue;
    if (largestAxis(other.nearestTo(point) - point) <= slack) cuts.push(along / dot(chord, chord));
  }
}

void forEachPiece(const Edge& edge, Array<double>& cuts, double slack, Callback<void(const Edge&, Vec, Vec)> visit) {
  std::ranges::sort(cuts);
  cuts.push(1);
  const double chord = length(edge.b - edge.a);
  double from = 0;
  for (const double to : cuts) {
    if (to < 1 && min(to - from, 1 - to) * chord <= slack) continue;
    Edge piece = edge;
    piece.a = edge.at(from);
    piece.b = edge.at(to);
    const Vec middle = edge.at((from + to) / 2);
    visit(piece, middle, edge.normalAt(middle));
    from = to;
  }
  cuts.clear();
}

}  // namespace circlide
