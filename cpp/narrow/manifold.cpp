#include "narrow/manifold.hpp"

#include "narrow/convex_pair.hpp"

namespace circlide {
namespace {

/// px. Sides that share less than this touch at one point.
constexpr double kMinWidth = 0.2;

/// px. A lesser difference of gaps is rounding, or the error of a fitted arc.
constexpr double kSameGap = 1e-3;

/// The cosine of the greatest angle at which a side counts as facing a direction.
constexpr double kFacing = 0.9;

/// A straight side, with x across a normal and y along it.
struct Side {
  Side() = default;
  /// It joins two centres, and lies `rise` beyond them.
  Side(Vec from, Vec to, Vec normal, double rise)
      : low{dot(from, outward(normal)), dot(from, normal) + rise},
        high{dot(to, outward(normal)), dot(to, normal) + rise} {
    if (low.x > high.x) std::swap(low, high);
  }

  [[nodiscard]] double heightAt(double across) const {
    return low.y + (high.y - low.y) * ((across - low.x) / (high.x - low.x));
  }

  Vec low{kInfinity, 0};
  Vec high{-kInfinity, 0};
};

/// The side of a fan that best faces `sign` times the normal. It is empty if none does.
Side facingSide(Fan fan, Vec normal, double sign) {
  Side side;
  double best = kFacing;
  for (u32 index = 0; index < fan.count; ++index) {
    const Corner& from = fan.corners[index];
    const Corner& to = fan.corners[index + 1 < fan.count ? index + 1 : 0];
    if (sign * dot(from.normal, normal) <= 0) continue;
    const Vec facing = unit(from.normal);
    if (sign * dot(facing, normal) <= best || std::abs(cross(facing, to.centre - from.centre)) < kMinWidth) continue;
    best = sign * dot(facing, normal);
    side = {from.centre + facing * from.radius, to.centre + facing * to.radius, normal, 0};
  }
  return side;
}

/// The ends of the side of an inner box that best faces a direction.
std::pair<Vec, Vec> facingSide(Vec half, Vec direction) {
  const Vec corner = direction < 0 ? -half : half;
  return {corner, corner * (std::abs(direction.x) > std::abs(direction.y) ? Vec{1, -1} : Vec{-1, 1})};
}

/// The side of one polygon that another lies furthest beyond, and the other's nearest corner.
struct Separation {
  double gap = -kInfinity;
  u32 side = 0;
  u32 corner = 0;
};

/// It stops at the first that is over `margin`.
Separation separationOf(Polygon own, Polygon other, double margin) {
  Separation best;
  for (u32 side = 0; side < own.size() && best.gap <= margin; ++side) {
    const auto [point, normal] = own[side];
    Vec least = splat<Vec>(kInfinity);
    for (const Vertex& corner : other) {
      const Vec products = (corner.point - point) * normal;
      least = min(least, products + products.yx);
    }
    if (least.x > best.gap) best = {least.x, side};
  }
  const Vec normal = own[best.side].normal;
  for (u32 corner = 1; corner < other.size() && best.gap <= margin; ++corner) {
    if (dot(other[corner].point - other[best.corner].point, normal) < 0) best.corner = corner;
  }
  return best;
}

Manifold onePoint(const Meeting& nearest, double margin) {
  return {nearest.normal, {{{nearest.point, nearest.gap}}}, nearest.gap <= margin ? 1U : 0U};
}

/// Clips two sides to each other, and gives a point at each end of what they share.
Manifold clip(const Side& a, const Side& b, const Meeting& nearest, double margin) {
  const double low = max(a.low.x, b.low.x);
  const double high = min(a.high.x, b.high.x);
  if (high - low < kMinWidth) return onePoint(nearest, margin);
  const Vec across = outward(nearest.normal);
  const auto pointAt = [&](double x) {
    const double height = a.heightAt(x);
    const double gap = max(b.heightAt(x) - height, nearest.gap);
    return Manifold::Point{across * x + nearest.normal * (height + gap / 2), gap};
  };
  Manifold::Point first = pointAt(low);
  Manifold::Point second = pointAt(high);
  if (min(first.gap, second.gap) > nearest.gap + kSameGap) {
    // A round corner beyond one end is nearer than either.
    if (dot(nearest.point, across) > (low + high) / 2) second = first;
    first = {nearest.point, nearest.gap};
  } else if (second.gap < first.gap) {
    std::swap(first, second);
  }
  return {nearest.normal, {first, second}, second.gap <= margin ? 2U : 1U};
}

}  // namespace

Manifold collide(Fan a, Fan b, double margin) {
  const Meeting nearest = meet(a, b, Vec{}, Detail::Contact);
  if (nearest.gap > margin) return onePoint(nearest, margin);
  return clip(facingSide(a, nearest.normal, 1), facingSide(b, nearest.normal, -1), nearest, margin);
}

// The separating-axis test on the inner boxes finds the sides that face each other. If those boxes are apart, they are
// nearest at an end of one of the two sides.
Manifold collide(const RoundedBox& a, const RoundedBox& b, const Pose& pose, double margin) {
  const double radii = a.radius + b.radius;
  const Vec gapsA = magnitude(pose.shift) - a.half - turnedHalf(b.half, pose.turn);
  const Vec gapsB = magnitude(pose.directionToLocal(pose.shift)) - b.half - turnedHalf(a.half, pose.turn);
  const bool isAxisOfA = max(gapsA.x, gapsA.y) >= max(gapsB.x, gapsB.y);
  const Vec gaps = isAxisOfA ? gapsA : gapsB;
  const double separation = max(gaps.x, gaps.y);
  if (separation - radii > margin) return onePoint({separation - radii}, margin);
  Vec axis = gaps.x > gaps.y ? Vec{1, 0} : Vec{0, 1};
  if (!isAxisOfA) axis = pose.directionToWorld(axis);
  if (dot(axis, pose.shift) < 0) axis = -axis;

  const auto [fromA, toA] = facingSide(a.half, axis);
  auto [fromB, toB] = facingSide(b.half, pose.directionToLocal(-axis));
  fromB = pose.shift + pose.directionToWorld(fromB);
  toB = pose.shift + pose.directionToWorld(toB);
  Vec onA{};
  Vec between = splat<Vec>(kInfinity);
  const auto offer = [&](Vec point, Vec toward) {
    if (dot(toward, toward) >= dot(between, between)) return;
    onA = point;
    between = toward;
  };
  for (const auto& [endA, endB] : {std::pair{fromA, fromB}, std::pair{toA, toB}}) {
    const Vec seen = pose.directionToLocal(endA - pose.shift);
    offer(endA, pose.directionToWorld(clamp(seen, -b.half, b.half) - seen));
    offer(clamp(endB, -a.half, a.half), endB - clamp(endB, -a.half, a.half));
  }
  const bool areApart = separation > kSameGap;
  const double distance = areApart ? length(between) : separation;
  const Vec normal = areApart ? between / distance : axis;
  const Meeting nearest{distance - radii, normal, onA + normal * (a.radius + (distance - radii) / 2)};
  if (nearest.gap > margin) return onePoint(nearest, margin);
  return clip({fromA, toA, normal, a.radius}, {fromB, toB, normal, -b.radius}, nearest, margin);
}

// The separating-axis test finds the reference side. The incident side is the better of the two at the nearest corner.
Manifold collide(Polygon a, Polygon b, double margin) {
  const Separation ofA = separationOf(a, b, margin);
  if (ofA.gap > margin) return onePoint({ofA.gap}, margin);
  const Separation ofB = separationOf(b, a, margin);
  if (ofB.gap > margin) return onePoint({ofB.gap}, margin);
  const bool isFlipped = ofB.gap > ofA.gap + kSameGap;
  if (isFlipped) std::swap(a, b);
  const auto [separation, side, corner] = isFlipped ? ofB : ofA;

  const auto after = [](Polygon polygon, u32 index) {
    return polygon[index + 1 < polygon.size() ? index + 1 : 0].point;
  };
  const Edge reference = Edge::segment(a[side].point, after(a, side));
  const u32 before = (corner > 0 ? corner : b.size()) - 1;
  const u32 facing = dot(b[before].normal - b[corner].normal, a[side].normal) < 0 ? before : corner;
  const Edge incident = Edge::segment(b[facing].point, after(b, facing));

  Meeting nearest{separation, a[side].normal, b[corner].point - a[side].normal * (separation / 2)};
  if (separation > kSameGap) {
    Vec onA = reference.nearestTo(b[corner].point);
    const Vec onB = incident.nearestTo(onA);
    onA = reference.nearestTo(onB);
    nearest = {length(onB - onA), unit(onB - onA), (onA + onB) / 2};
  }
  const Vec normal = nearest.normal;
  const bool areFacing = min(dot(a[side].normal, normal), -dot(b[facing].normal, normal)) > kFacing;
  Manifold manifold = areFacing && nearest.gap <= margin ? clip({reference.a, reference.b, normal, 0},
                                                                {incident.a, incident.b, normal, 0}, nearest, margin)
                                                         : onePoint(nearest, margin);
  if (isFlipped) manifold.normal = -normal;
  return manifold;
}

void collideInside(Fan a, const Edge& arc, double margin, Callback<void(const Manifold&)> visit) {
  for (const Vec end : {arc.a, arc.b}) {
    const Corner point{end, 0, Vec{1, 0}, 0};
    visit(collide(a, {&point, 1}, margin));
  }
  for (u32 index = 0; index < a.count; ++index) {
    // The point of a corner that is furthest from the arc's centre.
    const Corner& corner = a.corners[index];
    const Vec away = unit(corner.centre - arc.centre);
    const Vec from = unit(a.corners[index > 0 ? index - 1 : a.count - 1].normal);
    const bool faces = corner.radius == 0 || min(cross(from, away), cross(away, unit(corner.normal))) > -kSameGap;
    const Vec at = corner.centre + away * corner.radius;
    if (faces && arc.spans(away)) visit(onePoint({arc.radius - length(at - arc.centre), away, at}, margin));
  }
}

}  // namespace circlide
