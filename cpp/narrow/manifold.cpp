#include "narrow/manifold.hpp"

#include <algorithm>

#include "narrow/convex_pair.hpp"

namespace circlide {
namespace {

/// px. Points closer together than this are one.
constexpr double kSamePoint = 0.01;

/// The cosine of the greatest angle at which two sides may touch at both ends.
constexpr double kFacing = 0.9;

/// px/s. Slower closing is the noise of a resting contact.
constexpr double kMinClosing = 1;

/// Calls `visit(from, to, normal)` for the corners that a straight side joins.
template <class Visit>
void forEachSide(Fan fan, Visit visit) {
  for (u32 index = 0; index < fan.count; ++index) {
    const Corner& from = fan.corners[index];
    const Corner& to = fan.corners[index + 1 < fan.count ? index + 1 : 0];
    if (std::abs(cross(from.normal, to.centre - from.centre)) > kSamePoint * largestAxis(from.normal))
      visit(from, to, unit(from.normal));
  }
}

/// The side of a fan that best faces a direction. Its ends have x across that direction, and y along it.
struct Side {
  Side(Fan fan, Vec normal, double sign) {
    double best = kFacing;
    forEachSide(fan, [&](const Corner& from, const Corner& to, Vec facing) {
      if (sign * dot(facing, normal) <= best) return;
      best = sign * dot(facing, normal);
      const auto endAt = [&](const Corner& corner) {
        return Vec{dot(corner.centre, outward(normal)), dot(corner.centre, normal) + sign * corner.radius};
      };
      low = endAt(from);
      high = endAt(to);
      if (low.x > high.x) std::swap(low, high);
    });
  }

  [[nodiscard]] double heightAt(double across) const {
    return low.y + (high.y - low.y) * ((across - low.x) / (high.x - low.x));
  }

  /// Empty if none faces it.
  Vec low{kInfinity, 0};
  Vec high{-kInfinity, 0};
};

}  // namespace

void Manifold::addPoint(const Point& point) {
  clearance = min(clearance, point.gap);
  // Two edges of an outline both give the corner that they share.
  const auto repeats = [&](const Point& known) {
    return largestAxis(known.at - point.at) < kSamePoint && largestAxis(known.normal - point.normal) < kSamePoint;
  };
  if (point.gap <= margin && std::ranges::none_of(points, repeats)) points.push(point);
}

bool Manifold::slidesPast(Fan own, Fan other, Vec at, Vec velocity, double closing) const {
  bool slides = false;
  forEachSide(own, [&](const Corner& from, const Corner&, Vec normal) {
    const double height = dot(from.centre, normal) + from.radius;
    if (slides || height - dot(at, normal) > margin + graze || -dot(velocity, normal) > closing / 4) return;
    slides = -reachOf(other, -normal) - height > -graze;
  });
  return slides;
}

void Manifold::add(Fan first, Fan other) {
  const Meeting nearest = meet(first, other, Vec{}, Detail::Contact);
  const Vec normal = nearest.normal;
  clearance = min(clearance, nearest.gap);
  if (nearest.gap > margin) return;
  const Vec velocity = passing.at(nearest.point);
  const double closing = -dot(velocity, normal);
  if (closing > kMinClosing && nearest.gap > -graze &&
      (slidesPast(first, other, nearest.point, velocity, closing) ||
       slidesPast(other, first, nearest.point, -velocity, closing)))
    return;

  const Side below(first, normal, 1);
  const Side above(other, normal, -1);
  const double low = max(below.low.x, above.low.x);
  const double high = min(below.high.x, above.high.x);
  double least = kInfinity;
  for (const double across : {low, high}) {
    if (high - low < kSamePoint) break;
    const double height = below.heightAt(across);
    const double gap = max(above.heightAt(across) - height, nearest.gap);
    addPoint({outward(normal) * across + normal * (height + gap / 2), normal, gap});
    least = min(least, gap);
  }
  if (least > nearest.gap + kSamePoint) addPoint({nearest.point, normal, nearest.gap});
}

void Manifold::add(Fan first, const Circle& other) {
  const Corner centre{other.centre, 0, Vec{1, 0}, 0};
  const Meeting nearest = meet(first, {&centre, 1}, Vec{}, Detail::Gap);
  addPoint({other.centre - nearest.normal * other.radius, nearest.normal, nearest.gap - other.radius});
}

// Two boxes that are apart are nearest at a corner of one, and a flat side is borne between two such corners.
void Manifold::add(const RoundedBox& first, const RoundedBox& other, const Pose& pose) {
  const double radii = first.radius + other.radius;
  double least = kInfinity;
  // `between` leads from the first's inner box, at `from`, to the other's.
  const auto addPair = [&](Vec from, Vec between) {
    const double squared = dot(between, between);
    least = min(least, squared);
    if (squared > (radii + margin) * (radii + margin)) return;
    const double distance = std::sqrt(squared);
    const Vec normal = between / distance;
    addPoint({from + normal * (first.radius + (distance - radii) / 2), normal, distance - radii});
  };
  for (const Vec signs : kDiagonals) {
    const Vec theirs = pose.shift + pose.directionToWorld(other.half * signs);
    const Vec nearest = Box{-first.half, first.half}.nearestTo(theirs);
    addPair(nearest, theirs - nearest);
    const Vec own = pose.directionToLocal(first.half * signs - pose.shift);
    addPair(first.half * signs, pose.directionToWorld(Box{-other.half, other.half}.nearestTo(own) - own));
  }
  clearance = min(clearance, std::sqrt(least) - radii);
}

void Manifold::addInside(Fan first, const Edge& arc) {
  for (const Vec end : {arc.a, arc.b}) add(first, Circle{end, 0});
  for (u32 index = 0; index < first.count; ++index) {
    // The point of a corner that is furthest from the arc's centre, or else the end that comes nearest to that.
    const Corner& corner = first.corners[index];
    const Vec from = unit(first.corners[index > 0 ? index - 1 : first.count - 1].normal);
    const Vec to = unit(corner.normal);
    const Vec away = unit(corner.centre - arc.centre);
    const bool faces = cross(from, away) >= 0 && cross(away, to) >= 0;
    const Vec at = corner.centre + (faces ? away : dot(from, away) > dot(to, away) ? from : to) * corner.radius;
    if (arc.spans(at - arc.centre)) addPoint({at, unit(at - arc.centre), arc.radius - length(at - arc.centre)});
  }
}

}  // namespace circlide
