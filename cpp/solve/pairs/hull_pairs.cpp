#include "solve/pairs/hull_pairs.hpp"

#include <algorithm>

#include "solve/pairs/hull_motion.hpp"

namespace circlide {
namespace {

const Hull& hullOf(const Slice& slice, u32 body) { return slice.scene.hullOf(slice.sceneBody(body)); }

Pose poseAt(const Slice& slice, u32 body, const Move& place) {
  return {Vec{}, slice.bodies.origins[body] + place.shift, turned(slice.hulls.turns[body], quickTurnOf(place.angle)),
          slice.sceneBody(body).angle + place.angle};
}

/// Gives a force to the nearest point, since points move a little each time that they are found.
void bearAt(std::span<HullPoint> points, Vec arm, Vec impulse) {
  if (points.empty() || isZero(impulse)) return;
  const Vec direction = unit(impulse);
  HullPoint& nearest = *std::ranges::min_element(points, {}, [&](const HullPoint& point) {
    return dot(point.arm - arm, point.arm - arm) - dot(point.normal.direction, direction) * kStride;
  });
  nearest.normal.impulse += max(dot(impulse, nearest.normal.direction), 0.0);
  nearest.tangent.impulse += dot(impulse, nearest.tangent.direction);
}

/// Replaces the points with new ones, which bear nothing. Two that lean on each other are measured where they will be
/// in the middle of the points' use. A point that always lagged would keep a rocking body rocking.
void measure(Slice& slice, HullPair& pair) {
  HullPairs& hulls = slice.hulls;
  std::tie(pair.placeA, pair.placeB) = placesOf(slice, pair);
  const Couple velocities = velocitiesOf(slice, pair);
  const double speed = travelOf(pair, velocities.a, velocities.b);
  if (pair.isClosed && speed > 0 && (!pair.isSurface() || velocities.b.isNone())) {
    const double left = slice.whole.seconds - slice.substep.seconds * slice.substepsDone;
    const double lead = kLead * min(left, 1.5 * kStride / speed);
    pair.placeA = pair.placeA + velocities.a * lead;
    pair.placeB = pair.placeB + velocities.b * lead;
  }
  const double horizon = speed * slice.whole.seconds + 4 * kStride;
  pair.clearance = findPoints(slice, pair, pair.placeA, pair.placeB, 0, 2 * kStride, horizon);
  if (hulls.found.size() > pair.capacity) {
    hulls.points.resize(hulls.points.size() + hulls.found.size());
    pair.capacity = hulls.found.size();
    pair.first = hulls.points.size() - pair.capacity;
  }
  pair.count = hulls.found.size();
  std::ranges::copy(hulls.found, hulls.points.begin() + pair.first);
}

void recallForces(Slice& slice, HullPair& pair) {
  Contacts& contacts = slice.scene.contacts;
  pair.contact = contacts.find(slice.sceneBody(pair.a).id, partnerOf(slice, pair).id);
  if (pair.contact == kNone) return;
  const Load load = contacts.loadOf(pair.contact);
  pair.isClosed = load.firstPoint != kNone;
  measure(slice, pair);
  const double seconds = slice.impulseSeconds();
  for (u32 index = load.firstPoint; index != kNone; index = contacts.point(index).next) {
    const LoadedPoint& point = contacts.point(index);
    bearAt(slice.hulls.pointsOf(pair), widened(point.arm), widened(point.force) * seconds);
  }
  pair.isClosed = pair.count > 0 && (pair.isClosed || contacts[pair.contact].entered);
  if (pair.isClosed) pair.rolling.impulse = load.torque * seconds;
}

/// `apart` is a bound on the gap when the slice began.
void add(Slice& slice, HullPair pair, double apart, bool isWarm) {
  HullPairs& hulls = slice.hulls;
  const u32 index = hulls.all.size();
  pair.radiusA = static_cast<float>(hullOf(slice, pair.a).radius);
  pair.clearance = apart > 2 * kStride ? apart : -kInfinity;
  hulls.all.push(pair);
  hulls.ends.extend(slice.bodies.size(), index + 1);
  hulls.ends.link(2 * index, pair.a);
  if (!pair.isSurface()) hulls.ends.link(2 * index + 1, pair.b);
  if (slice.substeps > 0) hulls.closing.push(index);
  if (apart > 2 * kStride) return hulls.distant.push({index, pair.a, pair.b, static_cast<float>(apart - kStride)});
  hulls.makeNear(index);
  if (isWarm) recallForces(slice, hulls.all[index]);
}

void addSurface(Slice& slice, HullPair pair, bool isWarm) {
  bool isKnown = false;
  slice.hulls.forEachOf(pair.a, [&](u32 index, u32 other) {
    isKnown |=
        other == 0 && slice.hulls.all[index].obstacle == pair.obstacle && slice.hulls.all[index].wall == pair.wall;
  });
  if (isKnown) return;
  const DynamicBody& ball = slice.sceneBody(pair.a);
  const Body owner = partnerOf(slice, pair);
  pair.friction = static_cast<float>(ownOr(owner.friction, ball.friction));
  pair.restitution = static_cast<float>(ownOr(owner.restitution, ball.restitution));
  pair.reach = static_cast<float>(min(2 * hullOf(slice, pair.a).thickness, kHullReach));
  if (pair.obstacle != kNone) {
    const Trajectory& trajectory = trajectoryOf(slice, pair);
    const double furthest = length(trajectory.rate.shift) * slice.whole.seconds + ball.topSpeed() * slice.whole.seconds;
    pair.radiusB =
        static_cast<float>(length(slice.bodies.position(pair.a) - trajectory.now.pivot()) + ball.radius + furthest);
  }
  add(slice, pair, 0, isWarm);
}

}  // namespace

void addHullPair(Slice& slice, u32 a, u32 b, bool isWarm) {
  if (!slice.sceneBody(a).isRigid() || (slice.sceneBody(b).isRigid() && slice.sceneBody(b).id < slice.sceneBody(a).id))
    std::swap(a, b);
  const DynamicBody& first = slice.sceneBody(a);
  const DynamicBody& second = slice.sceneBody(b);
  const Hull& hull = hullOf(slice, a);
  HullPair pair{a, b};
  pair.friction = (first.friction + second.friction) / 2;
  pair.restitution = (first.restitution + second.restitution) / 2;
  const double thickness = second.isRigid() ? hullOf(slice, b).thickness : second.solid().radius;
  pair.reach = static_cast<float>(min(hull.thickness + thickness, kHullReach));

  const Pose pose = poseAt(slice, a, {});
  const Vec centre = pose.toLocal(second.position);
  if (second.isRigid()) {
    pair.radiusB = static_cast<float>(second.radius);
    return add(slice, pair,
               gapBetweenBoxes(hull.shape->box, hullOf(slice, b).shape->box, poseAt(slice, b, {}).seenFrom(pose)),
               isWarm);
  }
  if (slice.bodies.spins[b].inverseInertia > 0) {
    pair.rollingFriction = static_cast<float>(second.rollingFriction * second.radius);
    pair.rolling = velocitiesOf(slice, pair).turningRow();
  }
  add(slice, pair, length(hull.shape->box.nearestTo(centre) - centre) - second.radius, isWarm);
}

void addHullSurfaces(Slice& slice, u32 body, const Circle& proxy, bool isWarm) {
  Scene& scene = slice.scene;
  const DynamicBody& ball = slice.sceneBody(body);
  if (ball.isKinematic() || !scene.mayBeBlocked(proxy.centre, proxy.radius + kExitGap)) return;
  for (u32 wall = 0; wall < kWalls && scene.isBounded(ball); ++wall) {
    if (depthIn(scene.bounds, wall, proxy.centre) <= proxy.radius + kExitGap)
      addSurface(slice, {body, 0, kNone, wall}, isWarm);
  }
  Search search = Search::near(Box::at(proxy.centre), proxy.radius + kExitGap);
  scene.obstacleIndex.walk(search, [&](u32 index) {
    if (scene.blocks(scene.obstacles[index], ball)) addSurface(slice, {body, 0, index}, isWarm);
  });
}

void findClosingHulls(Slice& slice) {
  HullPairs& hulls = slice.hulls;
  const SolverBodies& bodies = slice.bodies;
  if (hulls.all.empty()) return;
  const auto seconds = static_cast<float>(slice.substep.seconds);
  hulls.speeds.resize(bodies.size());
  hulls.sways.resize(bodies.size());
  for (u32 body = 0; body < bodies.size(); ++body) {
    const f32x4 state = magnitude(bodies.states[body]);
    const SolverBodies::Spin& spin = bodies.spins[body];
    const float radius = bodies.traits[body].radius;
    hulls.speeds[body] = state[0] + state[1] + std::abs(spin.velocity) * radius;
    hulls.sways[body] = hulls.speeds[body] * seconds + state[2] + state[3] + std::abs(spin.angle) * radius;
  }
  hulls.distant.removeIf([&](const HullPairs::Distant& waiting) {
    if (hulls.sways[waiting.a] + hulls.sways[waiting.b] < waiting.slack) return false;
    hulls.makeNear(waiting.pair);
    return true;
  });
  for (const u32 index : hulls.near) {
    const HullPair& pair = hulls.all[index];
    const float least = min(bodies.traits[pair.a].minImpact, bodies.traits[pair.b].minImpact);
    if (pair.isSurface() || hulls.speeds[pair.a] + hulls.speeds[pair.b] > least) hulls.closing.push(index);
  }
}

double findPoints(Slice& slice, const HullPair& pair, const Move& placeA, const Move& placeB, double time,
                  double margin, double horizon) {
  NarrowPhase& narrowPhase = slice.hulls.narrowPhase;
  const Pose pose = poseAt(slice, pair.a, placeA);
  const Pose surface = pair.obstacle == kNone ? pose : trajectoryOf(slice, pair).between(time);
  const Vec centreB = pair.isSurface() ? surface.pivot() : slice.bodies.origins[pair.b] + placeB.shift;
  const Couple couple = velocitiesOf(slice, pair);
  narrowPhase.begin(hullOf(slice, pair.a), pose, margin, horizon,
                    Move{couple.b.at(pose.shift - centreB), couple.b.angle} - couple.a);
  if (pair.obstacle != kNone) {
    narrowPhase.against(slice.scene.obstacles[pair.obstacle], surface);
  } else if (pair.isSurface()) {
    narrowPhase.againstWall(wallNormal(pair.wall), depthIn(slice.scene.bounds, pair.wall, pose.shift));
  } else if (slice.sceneBody(pair.b).isRigid()) {
    narrowPhase.against(hullOf(slice, pair.b), poseAt(slice, pair.b, placeB));
  } else {
    narrowPhase.against(Circle{centreB, slice.sceneBody(pair.b).radius});
  }

  Array<HullPoint>& found = slice.hulls.found;
  found.resize(narrowPhase.size());
  for (u32 index = 0; index < found.size(); ++index) {
    const auto [arm, normal, gap] = narrowPhase.point(index);
    const Vec armB = arm + (pose.shift - centreB);
    found[index] = {couple.rowAlong(normal, arm, armB), couple.rowAlong(outward(normal), arm, armB), arm, gap};
  }
  return narrowPhase.clearance();
}

void replacePoints(Slice& slice, HullPair& pair) {
  struct Borne {
    Vec arm;
    Vec impulse;
  };
  Array<Borne> borne;
  Couple couple = velocitiesOf(slice, pair);
  for (HullPoint& point : slice.hulls.pointsOf(pair)) {
    if (point.normal.impulse == 0) continue;
    borne.push({point.arm, impulseOf(point)});
    couple.setImpulse(point.normal, 0);
    couple.setImpulse(point.tangent, 0);
  }
  measure(slice, pair);
  const std::span points = slice.hulls.pointsOf(pair);
  for (const auto& [arm, impulse] : borne) bearAt(points, arm, impulse);
  applyImpulses(couple, points);
  if (points.empty()) couple.setImpulse(pair.rolling, 0);
  couple.push(slice.bodies);
}

Body partnerOf(const Slice& slice, const HullPair& pair) {
  if (!pair.isSurface()) return slice.sceneBody(pair.b);
  return pair.obstacle == kNone ? Body{.id = pair.wall}
                                : static_cast<const Body&>(slice.scene.obstacles[pair.obstacle]);
}

}  // namespace circlide
