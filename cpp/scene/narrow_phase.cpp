#include "scene/narrow_phase.hpp"

#include <algorithm>
#include <array>

#include "shapes/curves.hpp"

namespace circlide {
namespace {

/// Takes the shape's own coordinates, which leave out its origin, to the frame's.
Pose edgesSeenFrom(const Pose& frame, const Collider& collider, const Pose& pose) {
  const Vec origin = collider.shape->origin;
  return Pose{pose.anchor - origin, pose.shift + origin, pose.turn, pose.angle}.seenFrom(frame);
}

/// The upright box round one that has been turned, and moved to a centre.
Box boxAround(const Box& box, Vec centre, Vec turn) {
  const Vec half = turnedHalf(box.size() / 2, turn);
  return {centre - half, centre + half};
}

/// No more than the gap between two upright boxes.
double gapBetween(const Box& a, const Box& b) {
  const Vec apart = max(a.low - b.high, b.low - a.high);
  return max(apart.x, apart.y);
}

}  // namespace

double gapBetweenBoxes(const Box& own, const Box& other, const Pose& pose) {
  const Vec between = pose.pivot() + pose.directionToWorld(other.centre() - pose.anchor) - own.centre();
  const Vec ownHalf = own.size() / 2;
  const Vec otherHalf = other.size() / 2;
  const Vec gaps = max(magnitude(between) - ownHalf - turnedHalf(otherHalf, pose.turn),
                       magnitude(pose.directionToLocal(between)) - otherHalf - turnedHalf(ownHalf, pose.turn));
  return max(gaps.x, gaps.y);
}

void NarrowPhase::begin(const Hull& hull, const Pose& pose, double margin, double horizon) {
  assert(isZero(pose.anchor));
  hull_ = &hull;
  pose_ = pose;
  margin_ = margin;
  clearance_ = max(horizon, 2 * margin);
  manifolds_.clear();
}

void NarrowPhase::add(const Manifold& local, u32 pieceA, u32 pieceB) {
  clearance_ = min(clearance_, local.gap());
  if (local.count == 0) return;
  const auto pointOf = [&](const Manifold::Point& point) {
    return Manifold::Point{pose_.directionToWorld(point.at), point.gap};
  };
  manifolds_.emplace(pose_.directionToWorld(local.normal),
                     std::array{pointOf(local.points[0]), pointOf(local.points[1])}, local.count, pieceA, pieceB);
}

bool NarrowPhase::isInRange(double gap) {
  if (gap > 2 * margin_) clearance_ = min(clearance_, gap);
  return gap <= 2 * margin_;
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

Box NarrowPhase::place(Polygon polygon, const Pose& pose) {
  Box box;
  vertices_.clear();
  for (const auto& [point, normal] : polygon) {
    vertices_.push({pose.toWorld(point), pose.directionToWorld(normal)});
    box = box.joined(Box::at(vertices_.back().point));
  }
  return box;
}

void NarrowPhase::against(const Circle& circle) {
  const Corner centre{pose_.toLocal(circle.centre), 0, Vec{1, 0}, 0};
  if (hull_->box) return add(collide(*hull_->box, {Vec{}, circle.radius}, {Vec{}, centre.centre}, margin_), 0, 0);
  for (u32 index = 0; index < hull_->shape->parts.size(); ++index) {
    const Box& box = hull_->shape->parts[index].box;
    const double apart = length(box.nearestTo(centre.centre) - centre.centre) - circle.radius;
    if (!isInRange(apart)) continue;
    Manifold manifold = collide(hull_->fanOf(index), {&centre, 1}, margin_ + circle.radius);
    manifold.points[0] = {centre.centre - manifold.normal * circle.radius, manifold.gap() - circle.radius};
    add(manifold, index, 0);
  }
}

void NarrowPhase::against(const Hull& other, const Pose& pose) {
  if (hull_->box && other.box) {
    const Pose seen{Vec{}, pose_.directionToLocal(pose.shift - pose_.shift), pose_.directionToLocal(pose.turn)};
    return add(collide(*hull_->box, *other.box, seen, margin_), 0, 0);
  }
  const Pose seen = edgesSeenFrom(pose_, other, pose);
  const Array<Part>& parts = hull_->shape->parts;
  near_.clear();
  Box nearBox;
  const Box theirBox = boxAround(other.shape->box, seen.toWorld(other.shape->box.centre()), seen.turn);
  for (u32 own = 0; own < parts.size(); ++own) {
    if (!isInRange(gapBetween(parts[own].box, theirBox))) continue;
    near_.push(own);
    nearBox = nearBox.joined(parts[own].box);
  }
  if (near_.empty()) return;
  const Box nearForThem = boxAround(nearBox, seen.toLocal(nearBox.centre()), seen.turn);
  const bool arePolygons = !hull_->vertices.empty() && !other.vertices.empty();
  for (u32 theirs = 0; theirs < other.shape->parts.size(); ++theirs) {
    const Box& box = other.shape->parts[theirs].box;
    if (!isInRange(gapBetween(nearForThem, box))) continue;
    const Box tight = arePolygons ? place(other.polygonOf(theirs), seen) : Box{};
    for (const u32 own : near_) {
      if (arePolygons) {
        if (isInRange(gapBetween(tight, parts[own].box)))
          add(collide(hull_->polygonOf(own), vertices_, margin_), own, theirs);
      } else if (isInRange(gapBetweenBoxes(parts[own].box, box, seen))) {
        add(collide(hull_->fanOf(own), placed(other.fanOf(theirs), seen), margin_), own, theirs);
      }
    }
  }
}

bool NarrowPhase::isTangled() const {
  if (clearance_ > -kTangleDepth) return false;
  const Vec normal = deepest().normal;
  return std::ranges::any_of(
      manifolds_, [&](const Manifold& other) { return other.gap() < kExitGap && dot(other.normal, normal) < 0; });
}

void NarrowPhase::untangle(Vec between) {
  Manifold only = *std::ranges::min_element(manifolds_, {}, &Manifold::gap);
  if (!isZero(between)) only.normal = unit(between);
  only.points[0].at = between / 2;
  only.count = 1;
  manifolds_.clear();
  manifolds_.push(only);
}

void NarrowPhase::against(const Collider& obstacle, const Pose& pose) {
  const Pose seen = edgesSeenFrom(pose_, obstacle, pose);
  for (u32 index = 0; index < hull_->shape->parts.size(); ++index) {
    const Part& part = hull_->shape->parts[index];
    const bool isInside = obstacle.hollow && obstacle.shape->contains(seen.toLocal(hull_->middles[index]));
    Search search =
        Search::near(boxAround(part.box, seen.toLocal(part.box.centre()), seen.turn), max(clearance_, margin_));
    obstacle.walkEdges(search, [&](u32 which) {
      Edge edge = obstacle.shape->edges[which];
      if (gapBetweenBoxes(part.box, edge.box(), seen) > search.limit) return;
      for (Vec* point : {&edge.a, &edge.b, &edge.centre}) *point = seen.toWorld(*point);
      std::array<Corner, 4> corners;
      if (isInside && edge.isArc && length(hull_->middles[index] - edge.centre) < edge.radius) {
        collideInside(hull_->fanOf(index), edge, margin_, [&](const Manifold& each) { add(each, index, which); });
      } else if (hull_->box && !edge.isArc) {
        const RoundedBox line{Vec{length(edge.b - edge.a) / 2, 0}, edge.radius};
        add(collide(*hull_->box, line, {Vec{}, (edge.a + edge.b) / 2, unit(edge.b - edge.a)}, margin_), index, which);
      } else {
        add(collide(hull_->fanOf(index), fanOf(edge, corners), margin_), index, which);
      }
      search.limit = max(clearance_, margin_);
    });
  }
}

void NarrowPhase::againstSolid(const Obstacle& obstacle, const Pose& pose) {
  against(obstacle, pose);
  if (!obstacle.oneWay) return;
  manifolds_.removeIf([&](const Manifold& manifold) {
    const Vec point = pose.toLocal(pose_.shift + manifold.points[0].at) - obstacle.shape->origin;
    const Edge& edge = obstacle.shape->edges[manifold.pieceB];
    const Vec normal = pose.directionToLocal(-manifold.normal);
    return !obstacle.stops(hull_->id, manifold.pieceB, edge.nearestTo(point), normal, manifold.gap(), hull_->radius);
  });
}

void NarrowPhase::againstWall(Vec normal, double depth) {
  // A box so large that the hull can reach only its one side.
  const double size = 4 * hull_->radius + 2 * std::abs(depth);
  const Vec inward = pose_.directionToLocal(normal);
  const Vec middle = inward * -(depth + size);
  if (hull_->box) return add(collide(*hull_->box, {Vec{size, size}}, {Vec{}, middle, inward}, margin_), 0, 0);
  std::array<Corner, 4> corners;
  const Fan wall =
      fanOf(Edge::segment(middle - outward(inward) * size, middle + outward(inward) * size, size), corners);
  for (u32 index = 0; index < hull_->shape->parts.size(); ++index) {
    if (isInRange(depth - hull_->reachOf(index, -inward))) add(collide(hull_->fanOf(index), wall, margin_), index, 0);
  }
}

Meeting NarrowPhase::deepest() const {
  if (manifolds_.empty()) return {};
  const Manifold& deepest = *std::ranges::min_element(manifolds_, {}, &Manifold::gap);
  return {deepest.gap(), deepest.normal, deepest.points[0].at};
}

bool NarrowPhase::isBuriedIn(const Collider& obstacle, const Pose& pose) const {
  const Pose seen = edgesSeenFrom(pose_, obstacle, pose);
  return !obstacle.hollow && std::ranges::any_of(hull_->middles, [&](Vec middle) {
    return obstacle.shape->contains(seen.toLocal(middle));
  });
}

}  // namespace circlide
