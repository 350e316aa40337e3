#include "scene/narrow_phase.hpp"

#include <algorithm>
#include <array>

#include "shapes/curves.hpp"

namespace circlide {
namespace {

/// Half the size of the upright box round a turned one.
Vec turnedHalf(Vec half, Vec turn) { return half * std::abs(turn.x) + half.yx * std::abs(turn.y); }

/// Takes the shape's own coordinates, which leave out its origin, to the frame's.
Pose edgesSeenFrom(const Pose& frame, const Collider& collider, const Pose& pose) {
  const Vec origin = collider.shape->origin;
  return Pose{pose.anchor - origin, pose.shift + origin, pose.turn, pose.angle}.seenFrom(frame);
}

}  // namespace

double gapBetweenBoxes(const Box& own, const Box& other, const Pose& pose) {
  const Vec between = pose.toWorld(other.centre()) - own.centre();
  const Vec ownHalf = own.size() / 2;
  const Vec otherHalf = other.size() / 2;
  const Vec gaps = max(magnitude(between) - ownHalf - turnedHalf(otherHalf, pose.turn),
                       magnitude(pose.directionToLocal(between)) - otherHalf - turnedHalf(ownHalf, pose.turn));
  return max(gaps.x, gaps.y);
}

void NarrowPhase::begin(const Hull& hull, const Pose& pose, double margin, double horizon, const Move& passing) {
  hull_ = &hull;
  pose_ = pose;
  manifold_.margin = margin;
  manifold_.clearance = max(horizon, 2 * margin);
  manifold_.passing = {pose.directionToLocal(passing.shift), passing.angle};
  manifold_.graze = min(kMaxGraze, hull.thickness / 4);
  manifold_.points.clear();
}

Fan NarrowPhase::placed(Fan fan, const Pose& pose) {
  corners_.resize(fan.count);
  for (u32 index = 0; index < fan.count; ++index) {
    const Corner& corner = fan.corners[index];
    const Vec normal = pose.directionToWorld(corner.normal);
    corners_[index] = {pose.toWorld(corner.centre), corner.radius, normal, quarterTurns(normal)};
  }
  return {corners_.data(), fan.count};
}

void NarrowPhase::against(const Circle& circle) {
  const Circle local{pose_.toLocal(circle.centre), circle.radius};
  for (const Part& part : hull_->shape->parts) {
    if (manifold_.wants(length(part.box.nearestTo(local.centre) - local.centre) - local.radius))
      manifold_.add(hull_->fanOf(part), local);
  }
}

void NarrowPhase::against(const Hull& other, const Pose& pose) {
  const Pose seen = edgesSeenFrom(pose_, other, pose);
  const RoundedBox& own = hull_->rounded;
  const RoundedBox& round = other.rounded;
  if (own.radius > 0 && round.radius > 0 &&
      gapBetweenBoxes({-own.half, own.half}, {-round.half, round.half}, seen) > 2 * kStride)
    return manifold_.add(own, round, seen);
  for (const Part& theirs : other.shape->parts) {
    if (hull_->shape->parts.size() > 1 && !manifold_.wants(gapBetweenBoxes(hull_->shape->box, theirs.box, seen)))
      continue;
    for (const Part& part : hull_->shape->parts) {
      const double apart = gapBetweenBoxes(part.box, theirs.box, seen);
      if (apart > 2 * manifold_.margin) {
        manifold_.clearance = min(manifold_.clearance, apart);
      } else {
        manifold_.add(hull_->fanOf(part), placed(other.fanOf(theirs), seen));
      }
    }
  }
}

void NarrowPhase::against(const Collider& obstacle, const Pose& pose) {
  const Pose seen = edgesSeenFrom(pose_, obstacle, pose);
  for (u32 index = 0; index < hull_->shape->parts.size(); ++index) {
    const Part& part = hull_->shape->parts[index];
    const bool isInside = obstacle.hollow && obstacle.shape->contains(seen.toLocal(hull_->middles[index]));
    const Vec centre = seen.toLocal(part.box.centre());
    const Vec half = turnedHalf(part.box.size() / 2, seen.turn);
    Search search = Search::near({centre - half, centre + half}, max(manifold_.clearance, manifold_.margin));
    obstacle.walkEdges(search, [&](u32 which) {
      Edge edge = obstacle.shape->edges[which];
      if (!manifold_.wants(gapBetweenBoxes(part.box, edge.box(), seen))) return;
      for (Vec* point : {&edge.a, &edge.b, &edge.centre}) *point = seen.toWorld(*point);
      std::array<Corner, 4> corners;
      if (isInside && edge.isArc && length(hull_->middles[index] - edge.centre) < edge.radius) {
        manifold_.addInside(hull_->fanOf(part), edge);
      } else {
        manifold_.add(hull_->fanOf(part), fanOf(edge, corners));
      }
      search.limit = max(manifold_.clearance, manifold_.margin);
    });
  }
}

void NarrowPhase::againstWall(Vec normal, double depth) {
  // A capsule so long and thick that the hull can reach only its one flat side.
  const double size = 4 * hull_->radius + 2 * std::abs(depth);
  const Vec inward = pose_.directionToLocal(normal);
  const Vec middle = inward * -(depth + size);
  std::array<Corner, 4> corners;
  const Fan wall =
      fanOf(Edge::segment(middle - outward(inward) * size, middle + outward(inward) * size, size), corners);
  for (const Part& part : hull_->shape->parts) manifold_.add(hull_->fanOf(part), wall);
}

Manifold::Point NarrowPhase::point(u32 index) const {
  const Manifold::Point& local = manifold_.points[index];
  return {pose_.directionToWorld(local.at), pose_.directionToWorld(local.normal), local.gap};
}

Manifold::Point NarrowPhase::deepest() const {
  if (manifold_.points.empty()) return {Vec{}, Vec{1, 0}, kInfinity};
  return point(std::ranges::min_element(manifold_.points, {}, &Manifold::Point::gap) - manifold_.points.begin());
}

bool NarrowPhase::isBuriedIn(const Collider& obstacle, const Pose& pose) const {
  const Pose seen = edgesSeenFrom(pose_, obstacle, pose);
  return !obstacle.hollow && std::ranges::any_of(hull_->middles, [&](Vec middle) {
    return obstacle.shape->contains(seen.toLocal(middle));
  });
}

}  // namespace circlide
