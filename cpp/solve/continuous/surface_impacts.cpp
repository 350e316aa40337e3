// The impacts of a ball on walls and obstacles. An edge is swept in its obstacle's own coordinates, between where the
// ball is in them at the two ends of the leg, so it is never crossed however either of them moves.

#include <algorithm>

#include "scene/travel.hpp"
#include "solve/contacts/rolling.hpp"
#include "solve/continuous/impacts.hpp"
#include "solve/pairs/renewal.hpp"

namespace circlide {
namespace {

/// px. A leg that goes less than this into a wall is only rounding.
constexpr double kWallRounding = 1e-6;

/// The last few hits of a substep leave the velocity alone and only slide, so a ball that is wedged still gets on.
constexpr u32 kSlidingHits = 4;

/// Whether a hit is only the curve, or the next tile, of a surface that the ball is gliding along.
bool isGlide(const SurfaceList& nearby, Vec velocity, Callback<bool(Vec)> goesOnFrom) {
  const double rounding = 0x1p-20 * largestAxis(velocity) + kMinImpact;
  return std::ranges::any_of(nearby.guides, [&](const Guide& guide) {
    return goesOnFrom(guide.normal) && dot(velocity, guide.normal) >= guide.minSpeed - rounding;
  });
}

}  // namespace

/// The fraction is of the leg.
Impacts::SurfaceHit Impacts::edgeHit(const Path& path, const SurfaceList& nearby, const Surface& surface) const {
  const DynamicBody& ball = slice_.sceneBody(path.body);
  const Obstacle& obstacle = slice_.scene.obstacles[surface.obstacle];
  const Trajectory& trajectory = obstacle.trajectoryFor(ball);
  const Edge& edge = obstacle.shape->edges[surface.edge];
  const Vec start = slice_.bodies.origins[path.body] + path.from;
  const Pose pose = trajectory.between(path.since);
  const Vec local = pose.toLocal(start);
  const Vec motion = trajectory.rate.isNone() ? pose.directionToLocal(path.motion)
                                              : trajectory.next.toLocal(start + path.motion) - local;

  Circle circle{local - obstacle.shape->origin, ball.solid().radius};
  Hit hit = sweepBothSides(circle, motion, edge);
  if (!hit.found() || (obstacle.oneWay && !obstacle.stops(ball.id, surface.edge, circle, hit))) return {};
  const auto goesOnFrom = [&](Vec under) {
    const Vec normal = pose.directionToWorld(hit.normal);
    // Inside an arc, the normal turns by the leg's length over the radius.
    const double turn = min(length(motion) * hit.curvature, kMaxChordTurn);
    return continues(under, normal, same(hit.point, edge.a) || same(hit.point, edge.b), ball) ||
           dot(under, normal) > 1 - turn * turn;
  };
  if (isGlide(nearby, slice_.bodies.velocity(path.body), goesOnFrom)) {
    circle.radius -= maxSinkOf(ball);
    hit = sweepBothSides(circle, motion, edge);
  }
  if (!hit.found()) return {};
  const Pose then = trajectory.between(path.since + (1 - path.since) * hit.fraction);
  return {{hit.fraction, then.toWorld(hit.point + obstacle.shape->origin), then.directionToWorld(hit.normal),
           hit.curvature},
          surface,
          circle.radius};
}

Impacts::SurfaceHit Impacts::surfaceHit(u32 body) const {
  const SurfaceList& nearby = slice_.surfaceLists[slice_.bodies.details[body].surfaceList];
  const DynamicBody& ball = slice_.sceneBody(body);
  const Path path = pathOf(body);
  const double reached = motionBoundAt(slice_, nearby, path.from) + length(path.motion);
  SurfaceHit first;
  for (const Surface& surface : surfacesIn(slice_, nearby)) {
    if (surface.dueAt > reached) continue;
    SurfaceHit hit;
    if (surface.obstacle != kNone) {
      hit = edgeHit(path, nearby, surface);
    } else {
      const Proximity wall = measure(slice_.scene, ball, surface, slice_.bodies.origins[body] + path.from);
      const double closing = -dot(path.motion, wall.normal);
      if (closing <= max(wall.gap, 0.0) + kWallRounding) continue;
      const double fraction = max(wall.gap, 0.0) / closing;
      const Vec along = path.motion + wall.normal * closing;
      hit = {{fraction, wall.point + along * fraction, wall.normal}, surface, ball.radius};
    }
    if (hit.fraction < first.fraction) first = hit;
  }
  return first;
}

void Impacts::predictSurface(u32 body) {
  if (slice_.bodies.details[body].surfaceList == kNone) return;
  const double since = pathOf(body).since;
  const SurfaceHit hit = surfaceHit(body);
  if (hit.found())
    queue_.push({since + (1 - since) * hit.fraction, serial_++, Prediction::Surface, body, hitsOf(body)});
}

/// The speed at which a ball leaves a surface, given its velocity relative to that.
double Impacts::reboundFrom(u32 body, const SurfaceHit& hit, Vec relative) const {
  const DynamicBody& ball = slice_.sceneBody(body);
  const SurfaceList& nearby = slice_.surfaceLists[slice_.bodies.details[body].surfaceList];
  const double seconds = slice_.substep.seconds;
  const double closing = -dot(relative, hit.normal);
  const double pressing = max(dot(nearby.support - slice_.gainOf(body), hit.normal), 0.0);
  const double sliding = cross(relative, hit.normal);
  const double restitution = ownOr(ownerOf(slice_.scene, hit.surface).restitution, ball.restitution);
  const double resting = pressing * restingTimeOf(restitution, slice_) / seconds +
                         min(sliding * sliding * hit.curvature * seconds, std::abs(sliding) * kSmoothAngle);
  if (closing <= resting || (hit.surface.obstacle != kNone && hit.radius < ball.solid().radius)) return 0;

  if (hit.surface.obstacle == kNone) return restitution * closing;
  const Obstacle& obstacle = slice_.scene.obstacles[hit.surface.obstacle];
  const double receding = max(dot(slice_.scene.carriedAt(ball.id) - obstacle.carrying, hit.normal), 0.0);
  return reboundOf(closing - max(dot(obstacle.shoving, hit.normal), 0.0), restitution, receding);
}

void Impacts::strikeSurface(u32 body) {
  const SurfaceHit hit = surfaceHit(body);
  if (!hit.found()) return;
  Scene& scene = slice_.scene;
  SolverBodies& bodies = slice_.bodies;
  const DynamicBody& ball = slice_.sceneBody(body);
  const Body owner = ownerOf(scene, hit.surface);
  const Path before = pathOf(body);
  const double time = before.since + (1 - before.since) * hit.fraction;
  const Trajectory still;
  const Trajectory& trajectory =
      hit.surface.obstacle == kNone ? still : scene.obstacles[hit.surface.obstacle].trajectoryFor(ball);
  const Vec surfaceVelocity = trajectory.velocityAt(hit.point);

  // As between balls, it is the velocity at the time of the impact that is reflected.
  const Vec mean = bodies.velocity(body) - surfaceVelocity;
  const Vec relative = mean + slice_.gainOf(body) * (time - 0.5);
  const double closing = -dot(relative, hit.normal);
  const bool onlySlides = before.surfaceHits + kSlidingHits >= kMaxImpacts;
  const double rebound = onlySlides ? 0 : reboundFrom(body, hit, relative);
  const double push = onlySlides ? 0 : max(rebound > 0 ? closing + rebound : 0, -dot(mean, hit.normal));
  bodies.strike(body,
                strikeWithFriction(slice_, 0, body, relative, hit.normal, push, ownOr(owner.friction, ball.friction)));
  scene.contacts.meet(ball, owner, {hit.point, -hit.normal}, closing);
  scene.contacts.addImpulse(ball.id, owner.id, push / ball.inverseMass());
  std::array<Guide, 2>& guides = slice_.surfaceLists[bodies.details[body].surfaceList].guides;
  guides =
      rebound > 0 ? std::array<Guide, 2>{} : std::array{Guide{hit.normal, dot(surfaceVelocity, hit.normal)}, guides[0]};

  // A ball that starts sunk in the surface stays so, since lifting it could push it through another.
  const Vec origin = bodies.origins[body];
  Path& path = beginLeg(body, hit.fraction > 0 ? clearOf(hit, hit.radius) - origin : before.from, time);
  const Pose then = trajectory.between(time);
  const Vec swept = trajectory.rate.isNone()
                        ? Vec{}
                        : trajectory.next.toWorld(then.toLocal(origin + path.from)) - (origin + path.from);
  if (++path.surfaceHits >= kMaxImpacts) {
    // It stays where it is on the surface, unless that would take it through one that is still.
    const Hit blocked = firstHit(scene, ball, origin + path.from, swept,
                                 [&](const Obstacle& obstacle) { return obstacle.trajectoryFor(ball).rate.isNone(); });
    path.setMotion(swept * min(blocked.fraction, 1.0), slice_.substep.seconds);
    if (!slice_.isInProxy(body, path.from + path.motion)) renewProxy(slice_, body, path.from, path.motion);
    return;
  }

  // Neither rounding nor the surface's turning may leave the new leg heading into it.
  Hit ahead = hit;
  ahead.normal = trajectory.next.directionToWorld(then.directionToLocal(hit.normal));
  const Vec own = onlySlides ? before.motion * (1 - hit.fraction) - swept : path.motion - swept;
  const Vec along = alongSurface(own, ahead);
  const bool clears = dot(own, ahead.normal) > (rebound > 0 ? 0 : dot(along, ahead.normal));
  path.setMotion(swept + (clears ? own : along + ahead.normal * (0x1p-40 * largestAxis(own))), slice_.substep.seconds);
  lookAhead(body);
}

}  // namespace circlide
