#include "scene/travel.hpp"

#include "scene/narrow_phase.hpp"

namespace circlide {
namespace {

/// A hull's move past a one-way obstacle is tried at no more places than this.
constexpr double kMaxStrides = 4096;

Hit sweepOneWay(const DynamicBody& ball, Vec from, Vec motion, const Obstacle& obstacle, const Pose& pose) {
  const Shape& shape = *obstacle.shape;
  const Circle local{pose.toLocal(from) - shape.origin, ball.solid().radius};
  Search search = Search::along(local.box().grown(shape.seam), pose.directionToLocal(motion));
  Hit first;
  obstacle.walkEdges(search, [&](u32 edge) {
    const Hit hit = sweepBothSides(local, search.motion, shape.edges[edge]);
    if (hit.fraction >= first.fraction || !obstacle.stops(ball.id, edge, local, hit)) return;
    first = {hit.fraction, pose.toWorld(hit.point + shape.origin), pose.directionToWorld(hit.normal), hit.curvature};
    search.limit = hit.fraction;
  });
  return first;
}

/// By conservative advancement. The core alone will not do, since what is left well into the obstacle passes through.
Hit sweepOneWay(const Hull& hull, Pose own, Vec motion, const Obstacle& obstacle, const Pose& pose) {
  if (isZero(motion)) return {};
  const Vec from = own.shift;
  const double distance = length(motion);
  const double stride = max(Obstacle::oneWayDepth(hull.radius) / 2, distance / kMaxStrides);
  NarrowPhase narrowPhase;
  Hit first;
  for (double done = 0;; done = min(done + (max(narrowPhase.clearance(), 0.0) + stride) / distance, 1.0)) {
    own.shift = from + motion * done;
    narrowPhase.begin(hull, own, 0, distance);
    narrowPhase.againstSolid(obstacle, pose);
    for (const Manifold& manifold : narrowPhase.manifolds()) {
      const double closing = dot(manifold.normal, motion);
      if (closing <= 0x1p-30 * distance) continue;
      const double fraction = max(done + manifold.gap() / closing, 0.0);
      if (fraction < first.fraction)
        first = {fraction, from + motion * fraction + manifold.normal * hull.coreRadius, -manifold.normal};
    }
    if (first.found() || done == 1) return first;
  }
}

}  // namespace

Vec clearOf(const Hit& hit, double radius) {
  return hit.point + hit.normal * (radius + 0x1p-32 + 0x1p-46 * (largestAxis(hit.point) + radius));
}

Vec alongSurface(Vec motion, const Hit& hit) {
  const Vec tangent = outward(hit.normal);
  const double along = dot(motion, tangent);
  // A chord of length s leaves the tangent at an angle whose sine is s κ / 2.
  const double sine = min(std::abs(along) * hit.curvature / 2, 0.5);
  return tangent * (along * std::sqrt(1 - sine * sine)) + hit.normal * (std::abs(along) * sine);
}

Vec slide(Circle circle, Vec motion, Sweeper firstHit) {
  const Vec wanted = motion;
  Hit last;
  for (u32 impacts = 0; impacts < kMaxImpacts && dot(motion, wanted) > 0; ++impacts) {
    const Hit hit = firstHit(circle, motion);
    if (!hit.found()) return circle.centre + motion;
    // A circle that starts sunk in the surface stays so, since lifting it could push it through another.
    if (hit.fraction > 0) circle.centre = clearOf(hit, circle.radius);
    motion = alongSurface(motion * (1 - hit.fraction), hit);
    const bool isCorner = dot(motion, last.normal) < -0x1p-30 * largestAxis(motion);
    if (isCorner) break;
    last = hit;
  }
  return circle.centre;
}

Hit firstStop(const Scene& scene, const DynamicBody& body, Vec from, double angle, Vec motion, const Obstacle& obstacle,
              const Pose& pose) {
  if (!obstacle.oneWay) return obstacle.sweep(pose, {from, scene.coreOf(body).radius}, motion);
  if (!body.isRigid()) return sweepOneWay(body, from, motion, obstacle, pose);
  return sweepOneWay(scene.hullOf(body), {Vec{}, from, turnOf(angle), angle}, motion, obstacle, pose);
}

Hit firstHit(Scene& scene, const DynamicBody& body, Vec from, Vec motion, Callback<bool(const Obstacle&)> counts) {
  const double radius = scene.coreOf(body).radius;
  const Box room = scene.roomFor(body);
  Hit first;
  for (u32 wall = 0; wall < kWalls; ++wall) {
    const Vec normal = wallNormal(wall);
    const double closing = -dot(motion, normal);
    const double depth = max(depthIn(room, wall, from), 0.0);
    if (closing <= depth || depth / closing >= first.fraction) continue;
    first = {depth / closing, room.nearestTo(from + motion * (depth / closing)) - normal * radius, normal};
  }
  Search search = Search::along(Circle{from, body.solid().radius}.box(), motion);
  search.limit = min(first.fraction, 1.0);
  scene.obstacleIndex.walk(search, [&](u32 index) {
    const Obstacle& obstacle = scene.obstacles[index];
    if (!scene.blocks(obstacle, body) || !counts(obstacle)) return;
    const Hit hit = firstStop(scene, body, from, body.angle, motion, obstacle, obstacle.trajectoryFor(body).now);
    if (hit.fraction >= first.fraction) return;
    first = hit;
    search.limit = hit.fraction;
  });
  return first;
}

Vec slide(Scene& scene, const DynamicBody& body, Vec from, Vec motion) {
  return slide({from, scene.coreOf(body).radius}, motion, [&](const Circle& circle, Vec rest) {
    return firstHit(scene, body, circle.centre, rest, [](const Obstacle&) { return true; });
  });
}

}  // namespace circlide
