#include "scene/hull.hpp"

#include <algorithm>
#include <stdexcept>

#include "narrow/convex_pair.hpp"
#include "narrow/shape_circle.hpp"
#include "shapes/convexity.hpp"
#include "shapes/localise.hpp"
#include "shapes/mass.hpp"
#include "shapes/outline.hpp"
#include "shapes/prepare.hpp"

namespace circlide {
namespace {

/// The mean of a convex part's vertices, as a circle that reaches its nearest edge.
Circle middleOf(const Shape& shape, const Part& part) {
  Circle middle{Vec{}, kInfinity};
  for (u32 edge = part.rings.first; edge < part.rings.end(); ++edge) {
    middle.centre += shape.edges[edge].a / static_cast<double>(part.rings.count);
  }
  for (u32 edge = part.rings.first; edge < part.rings.end(); ++edge) {
    middle.radius = min(middle.radius, length(shape.edges[edge].nearestTo(middle.centre) - middle.centre));
  }
  return middle;
}

void refuseUnfit(Shape& shape, bool isSplit) {
  if (shape.parts.empty()) throw std::domain_error("shape is an empty group, but a rigid body needs an area");
  if (shape.parts.size() > kMaxHullParts)
    throw std::domain_error("shape has too many parts for a rigid body; the limit is 10,000");
  if (largestAxis(shape.box.size()) > kMaxHullSize)
    throw std::domain_error("shape is too large for a rigid body; the limit is 100,000 px across");
  findConvexParts(shape);
  for (const Part& part : shape.parts) {
    if (isSplit || part.cornerCount == 0) continue;
    if (part.cornerCount < 3 || middleOf(shape, part).radius < kMinRadius / 4)
      throw std::domain_error("shape is flat, but every part of a rigid body needs an area");
  }
}

void refuseConcave(const Shape& shape) {
  if (std::ranges::any_of(shape.parts, [](const Part& part) { return part.cornerCount == 0; }))
    throw std::domain_error("shape could not be split into convex pieces");
}

Box extentOf(Fan fan, Vec turn) {
  const Vec alongX = turn * Vec{1, -1};
  const Vec alongY = turn.yx;
  return {-Vec{reachOf(fan, -alongX), reachOf(fan, -alongY)}, Vec{reachOf(fan, alongX), reachOf(fan, alongY)}};
}

std::optional<RoundedBox> roundedBoxOf(const Shape& shape) {
  const double radius = shape.corners[0].radius;
  const RoundedBox box{max(shape.box.size() / 2 - radius, Vec{}), radius};
  const auto hasCorner = [&](Vec signs) {
    return std::ranges::any_of(shape.corners, [&](const Corner& corner) {
      return corner.radius == radius && largestAxis(corner.centre - box.half * signs) < kMinRadius / 4;
    });
  };
  const std::array signs{Vec{1, 1}, Vec{-1, -1}, Vec{1, -1}, Vec{-1, 1}};
  if (shape.parts.size() > 1 || shape.corners.size() > 4 || !std::ranges::all_of(signs, hasCorner)) return {};
  return box;
}

}  // namespace

void findConcaveParts(Tape& tape, Array<u32>& parts) {
  Shape shape;
  prepare(shape, tape);
  refuseUnfit(shape, false);
  parts.clear();
  for (u32 part = 0; part < shape.parts.size(); ++part) {
    if (shape.parts[part].cornerCount == 0) parts.push(part);
  }
  if (!parts.empty()) refuseTangles(shape);
}

Hull::Hull(u32 owner, Tape& tape, double angle, bool isSplit) : Collider{std::make_unique<Shape>()}, id(owner) {
  const Tape given = tape;
  prepare(*shape, tape);
  refuseUnfit(*shape, isSplit);
  refuseConcave(*shape);
  const MassProperties mass = massOf(*shape);
  centre = mass.centre;
  area = mass.area;
  gyration = mass.inertia / mass.area;

  localise(given, {Vec{}, centre, turnOf(angle), angle}, numbers_);
  Tape centred(numbers_.data());
  prepare(*shape, centred);
  // Turning a polygon back rounds its points, which must not make a straight side concave.
  shape->rounding += 0x1p-49 * largestAxis(centre);
  refuseUnfit(*shape, isSplit);
  refuseConcave(*shape);
  // The boxes of arcs are loose, and each pixel of that has more pairs measured.
  shape->box = extentAt(Vec{1, 0});
  for (u32 which = 0; which < shape->parts.size(); ++which) {
    Part& part = shape->parts[which];
    part.box = extentOf(fanOf(which), Vec{1, 0});
    const Circle middle = middleOf(*shape, part);
    middles.push(middle.centre);
    thickness = min(thickness, middle.radius);
    for (u32 index = part.rings.first; index < part.rings.end(); ++index) {
      const Edge& edge = shape->edges[index];
      const bool bulges = edge.isArc && edge.spans(edge.centre);
      radius = max(radius, bulges ? length(edge.centre) + edge.radius : length(edge.a));
    }
  }
  if (isSplit) thickness = max(area / mass.perimeter, kMinRadius);
  coreRadius = max(-circlide::meet(*shape, Circle{}, Detail::Gap).gap, kMinRadius);
  for (const Corner& corner : shape->corners) {
    swingRadius = min(max(swingRadius, length(corner.centre)), radius);
    isSharp |= corner.radius < kMinStride;
  }
  box = roundedBoxOf(*shape);
  if (std::ranges::any_of(shape->corners, [](const Corner& corner) { return corner.radius > 0; })) return;
  for (const Corner& corner : shape->corners) vertices.push({corner.centre, unit(corner.normal)});
}

double Hull::reachOf(u32 part, Vec direction) const {
  if (vertices.empty()) return circlide::reachOf(fanOf(part), direction);
  double reach = -kInfinity;
  for (const Vertex& vertex : polygonOf(part)) reach = max(reach, dot(vertex.point, direction));
  return reach;
}

Box Hull::extentAt(Vec turn) const {
  Box extent;
  for (u32 part = 0; part < shape->parts.size(); ++part) extent = extent.joined(extentOf(fanOf(part), turn));
  return extent;
}

void Hull::prepareIn(const Pose& frame, Shape& prepared) const {
  Array<double> numbers;
  localise(Tape(numbers_.data()), frame, numbers);
  Tape tape(numbers.data());
  prepare(prepared, tape);
}

}  // namespace circlide
