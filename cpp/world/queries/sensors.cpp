#include "world/queries/sensors.hpp"

#include <algorithm>

#include "narrow/plain_pairs.hpp"

namespace circlide {
namespace {

Circle probeAt(Vec centre, const DynamicBody& body) { return {centre, body.solid().radius - kSensedDepth}; }

Box boxOf(const Leg& leg, const DynamicBody& body) {
  return Box::spanning(leg.from, leg.to).grown(body.solid().radius);
}

/// A body's first hit on an obstacle while that makes a move from `start`. The normal points to the body.
Hit sweepMoving(const Obstacle& obstacle, const Pose& start, const Move& move, const Circle& circle, Vec motion) {
  const u32 chords = chordsFor(move.angle);
  Vec from = start.toLocal(circle.centre);
  for (u32 chord = 1; chord <= chords; ++chord) {
    const double fraction = static_cast<double>(chord) / chords;
    const Vec to = start.after(move * fraction).toLocal(circle.centre + motion * fraction);
    // What moves with the obstacle differs from it only by rounding.
    const Hit hit = largestAxis(to - from) > obstacle.shape->rounding
                        ? obstacle.sweep({}, {from, circle.radius}, to - from)
                        : Hit{};
    if (hit.found()) {
      const Pose then = start.after(move * ((chord - 1 + hit.fraction) / chords));
      return {0, then.toWorld(hit.point), then.directionToWorld(hit.normal)};
    }
    from = to;
  }
  return {};
}

}  // namespace

bool Sensors::areNeeded() const {
  return scene_.intangibleBodies > 0 || std::ranges::any_of(scene_.obstacles, &Obstacle::sensor);
}

void Sensors::sense(double from, double to) {
  scene_.trails.end(scene_.bodies);
  const Array<Leg>& legs = scene_.trails.legs;
  intangible_.clear();
  for (u32 index = 0; index < legs.size(); ++index) {
    const DynamicBody& body = scene_.bodies[legs[index].body];
    if (body.isIntangible()) intangible_.push(index);
    if (body.isKinematic() && legs[index].until == 1) senseWalls(body);
    senseObstacles(legs[index], from, to);
  }
  if (intangible_.empty()) return;

  legIndex_.assign(intangible_.size(), [&](u32 item) {
    return boxOf(legs[intangible_[item]], scene_.bodies[legs[intangible_[item]].body]);
  });
  for (const Leg& leg : legs) {
    const DynamicBody& body = scene_.bodies[leg.body];
    Search search = Search::near(boxOf(leg, body));
    u32 found = 0;
    legIndex_.walk(search, [&](u32 item) {
      const Leg& other = legs[intangible_[item]];
      if (++found == kMaxSensed) search.stop();
      const bool comesTwice = body.isIntangible() && other.body < leg.body;
      if (!comesTwice && passes(body, scene_.bodies[other.body])) senseBodies(leg, other);
    });
  }
}

void Sensors::prime() {
  scene_.joints.index();
  scene_.obstacleCoverage.draw(scene_.obstacleIndex);
  scene_.trails.begin(scene_.bodies);
  isPriming_ = true;
  try {
    sense(0, 0);
  } catch (...) {
    isPriming_ = false;
    throw;
  }
  isPriming_ = false;
}

void Sensors::overlap(const Body& a, const Body& b, const Touch& touch, double speed) {
  // What has changed since the last step enters at the next.
  if (isPriming_ && (scene_.disturbed[a.id] != 0 || scene_.disturbed[b.id] != 0)) return;
  Contacts& contacts = scene_.contacts;
  const u32 place = contacts.findOrAdd(a.id, b.id);
  contacts.meet(place, a, b, touch, speed);
  contacts.see(place, a.id, touch, false);
  contacts.forceAt(place) = f32x2{};
  if (isPriming_) contacts.markEntered(place);
}

void Sensors::senseObstacles(const Leg& leg, double from, double to) {
  const DynamicBody& body = scene_.bodies[leg.body];
  const Vec motion = leg.to - leg.from;
  if (!scene_.obstacleCoverage.mayReach(leg.from, length(motion) + body.solid().radius)) return;
  Search search = Search::along(Circle{leg.from, body.solid().radius}.box(), motion);
  scene_.obstacleIndex.walk(search, [&](u32 index) {
    const Obstacle& obstacle = scene_.obstacles[index];
    if (!passes(body, obstacle)) return;
    if (body.isRigid()) return senseHullAndObstacle(leg, obstacle, from, to);
    const Trajectory& trajectory = obstacle.trajectoryFor(body);
    const auto closingAt = [&](Vec point, Vec normal) {
      return dot(trajectory.velocityAt(point) - body.velocity, normal);
    };
    const Pose start = trajectory.at(from + (to - from) * leg.since);
    const Hit hit = sweepMoving(obstacle, start, trajectory.rate * ((to - from) * (leg.until - leg.since)),
                                probeAt(leg.from, body), motion);
    if (hit.found()) scene_.contacts.meet(body, obstacle, {hit.point, -hit.normal}, closingAt(hit.point, hit.normal));
    if (leg.until < 1) return;
    const Meeting end = obstacle.meet(trajectory.at(to), {leg.to, body.solid().radius}, Detail::Contact, 0);
    if (end.gap < 0) overlap(body, obstacle, {end.point, -end.normal}, closingAt(end.point, end.normal));
  });
}

void Sensors::senseWalls(const DynamicBody& body) {
  const Box extent =
      body.isRigid() ? scene_.hullOf(body).extentAt(turnOf(body.angle)) : Box::at(Vec{}).grown(body.radius);
  for (u32 wall = 0; wall < kWalls && scene_.isBounded(body); ++wall) {
    const double depth = depthIn(scene_.bounds, wall, body.position);
    const Vec normal = -wallNormal(wall);
    if (depth - depthIn(extent, wall, Vec{}) <= kEnterGap)
      overlap(body, {.id = wall}, {body.position + normal * depth, normal}, dot(body.velocity, normal));
  }
}

void Sensors::senseBodies(const Leg& own, const Leg& other) {
  const double since = max(own.since, other.since);
  const double until = min(own.until, other.until);
  if (since > until) return;
  const DynamicBody& a = scene_.bodies[own.body];
  const DynamicBody& b = scene_.bodies[other.body];
  if (a.isRigid()) return senseHullAndBody(own, other, since, until);
  if (b.isRigid()) return senseHullAndBody(other, own, since, until);
  const Vec motionOfB = other.at(until) - other.at(since);
  const Vec motion = own.at(until) - own.at(since) - motionOfB;
  const Hit hit = sweep(probeAt(own.at(since), a), motion, Circle{other.at(since), b.radius});
  if (hit.found() && largestAxis(motion) > kSensedDepth) {
    scene_.contacts.meet(a, b, {hit.point + motionOfB * hit.fraction, -hit.normal},
                         dot(b.velocity - a.velocity, hit.normal));
  }
  if (until < 1) return;
  const Meeting end = meet(a.solid(), b.solid());
  if (end.gap < 0) overlap(a, b, {end.point, end.normal}, dot(a.velocity - b.velocity, end.normal));
}

void Sensors::senseMove(const DynamicBody& body, Vec from, Vec to) {
  const Circle probe = probeAt(from, body);
  const auto note = [&](const Body& other, const Hit& hit) {
    if (hit.found()) crossings.push({body, other, {hit.point, -hit.normal}});
  };
  Search search = Search::along(probe.box(), to - from);
  scene_.obstacleIndex.walk(search, [&](u32 index) {
    const Obstacle& obstacle = scene_.obstacles[index];
    if (passes(body, obstacle)) note(obstacle, obstacle.sweep(obstacle.placed, probe, to - from));
  });
  if (scene_.intangibleBodies == 0) return;
  queries_.walkBodies(search, ~Layers{}, [&](u32 index) {
    const DynamicBody& other = scene_.bodies[index];
    if (!passes(body, other)) return;
    note(other, other.isRigid() ? scene_.hullOf(other).sweep(poseOf(other), probe, to - from)
                                : sweep(probe, to - from, other.circle()));
  });
}

void Sensors::sensePendingMoves(const DynamicBody& body) {
  if (scene_.moves == 0) return;
  for (const Obstacle& obstacle : scene_.obstacles) {
    if (!obstacle.movedAfter(body) || !passes(body, obstacle)) continue;
    const Move move = obstacle.pushed + obstacle.carried;
    const Hit hit = sweepMoving(obstacle, obstacle.placed.after(move * -1), move, probeAt(body.position, body), {});
    if (hit.found()) crossings.push({body, obstacle, {hit.point, -hit.normal}});
  }
}

void Sensors::forget(u32 id) {
  crossings.removeIf([&](const Crossing& crossing) { return crossing.a.id == id || crossing.b.id == id; });
}

void Sensors::flushCrossings() {
  for (const auto& [a, b, touch] : crossings) scene_.contacts.meet(a, b, touch, 0);
  crossings.clear();
}

}  // namespace circlide
