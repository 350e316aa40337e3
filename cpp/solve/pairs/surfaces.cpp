#include "solve/pairs/surfaces.hpp"

#include <algorithm>

namespace circlide {
namespace {

/// Appends the edges of one obstacle. Returns a bound on their speed.
double appendEdges(Slice& slice, const DynamicBody& ball, u32 index, const Circle& area, Vec motion) {
  const Obstacle& obstacle = slice.scene.obstacles[index];
  const Trajectory& trajectory = obstacle.trajectoryFor(ball);
  const double speed = trajectory.rate.isNone() ? 0 : trajectory.speedIn({area.centre, area.radius + length(motion)});
  const double reach =
      area.radius + kExitGap + speed * (slice.whole.seconds - slice.substep.seconds * slice.substepsDone);
  const Box centre = Box::at(trajectory.now.toLocal(area.centre) - obstacle.shape->origin);
  Search search = isZero(motion) ? Search::near(centre, reach)
                                 : Search::along(centre.grown(reach), trajectory.now.directionToLocal(motion));
  obstacle.walkEdges(search, [&](u32 edge) { slice.surfaces.push({index, edge}); });
  return speed;
}

/// Appends everything in reach. Returns a bound on its speed.
double appendSurfaces(Slice& slice, const DynamicBody& ball, const Circle& area, Vec motion) {
  Scene& scene = slice.scene;
  const Box room = scene.roomFor(ball);
  for (u32 wall = 0; wall < kWalls; ++wall) {
    const double depth = min(depthIn(room, wall, area.centre), depthIn(room, wall, area.centre + motion));
    if (depth + ball.radius <= area.radius + kExitGap) slice.surfaces.push({kNone, wall});
  }
  if (ball.sensor) return 0;

  double speed = 0;
  const Box box = area.box().grown(kExitGap);
  for (const bool moving : {false, true}) {
    if (moving && scene.movers.empty()) break;
    Search search = isZero(motion) ? Search::near(box) : Search::along(box, motion);
    scene.obstacleIndex.walk(search, [&](u32 index) {
      const Obstacle& obstacle = scene.obstacles[index];
      if (obstacle.trajectoryFor(ball).rate.isNone() == moving || !scene.blocks(obstacle, ball)) return;
      speed = max(speed, appendEdges(slice, ball, index, area, motion));
    });
  }
  return speed;
}

}  // namespace

void findSurfaces(Slice& slice, u32 body, const Circle& area, Vec motion) {
  const DynamicBody& ball = slice.sceneBody(body);
  const u32 first = slice.surfaces.size();
  const bool mayBeBlocked = !isZero(motion) || slice.scene.mayBeBlocked(area.centre, area.radius + kExitGap);
  const double speed = mayBeBlocked && !ball.isKinematic() ? appendSurfaces(slice, ball, area, motion) : 0;
  const u32 count = slice.surfaces.size() - first;

  u32& place = slice.bodies.details[body].surfaceList;
  if (place == kNone) {
    if (count == 0) return;
    slice.surfaceLists.push({body});
    place = slice.surfaceLists.size() - 1;
  }
  SurfaceList& nearby = slice.surfaceLists[place];
  if (count > nearby.capacity) {
    nearby.first = first;
    nearby.capacity = count;
  } else {
    // A fast ball looks again after every bounce, so its old range is used again.
    std::copy_n(slice.surfaces.data() + first, count, slice.surfaces.data() + nearby.first);
    slice.surfaces.resize(first);
  }
  nearby.count = count;
  nearby.surfaceSpeed = speed;
}

Proximity measureEdge(const Scene& scene, const DynamicBody& ball, const Surface& surface, Vec centre) {
  const Obstacle& obstacle = scene.obstacles[surface.obstacle];
  const Trajectory& trajectory = obstacle.trajectoryFor(ball);
  const Edge& edge = obstacle.shape->edges[surface.edge];
  const double radius = ball.solid().radius;
  const Vec local = trajectory.now.toLocal(centre) - obstacle.shape->origin;
  const Vec nearest = edge.nearestTo(local);
  const Vec away = local - nearest;
  const double distance = length(away);

  Proximity near{distance - edge.thickness() - radius,
                 trajectory.now.directionToWorld(distance > 0 ? away / distance : Vec{0, -1})};
  if (obstacle.oneWay && !obstacle.stops(ball.id, surface.edge, nearest, unit(away), near.gap, radius))
    return {max(near.gap, kExitGap), near.normal};
  near.point = centre - near.normal * (near.gap + radius);
  near.isEnd = same(nearest, edge.a) || same(nearest, edge.b);
  near.velocity = trajectory.velocityAt(near.point);
  near.angularVelocity = trajectory.rate.angle;
  if (edge.isArc && dot(away, local - edge.centre) < 0 && edge.radius > radius && edge.spans(local - edge.centre)) {
    near.curvature = 1 / (edge.radius - radius);
    near.centreVelocity = trajectory.velocityAt(near.point + near.normal * edge.radius);
  }
  return near;
}

double arcAhead(Slice& slice, const SurfaceList& nearby, const Surface& arc, Vec point, Vec direction) {
  const Obstacle& obstacle = slice.scene.obstacles[arc.obstacle];
  const Pose& pose = obstacle.trajectoryFor(slice.sceneBody(nearby.body)).now;
  const Edge& edge = obstacle.shape->edges[arc.edge];
  const Vec local = pose.toLocal(point) - obstacle.shape->origin;
  const Vec end = cross(local - edge.centre, pose.directionToLocal(direction)) > 0 ? edge.b : edge.a;
  const bool straightens = std::ranges::any_of(surfacesIn(slice, nearby), [&](const Surface& other) {
    if (other.obstacle != arc.obstacle) return false;
    const Edge& next = obstacle.shape->edges[other.edge];
    return !next.isArc && (same(next.a, end) || same(next.b, end));
  });
  return straightens ? length(end - local) * (1 - slice.sceneBody(nearby.body).solid().radius / edge.radius)
                     : kInfinity;
}

}  // namespace circlide
