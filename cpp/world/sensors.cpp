#include "world/sensors.hpp"

#include <algorithm>

#include "narrow/plain_pairs.hpp"

namespace circlide {
namespace {

Circle probeAt(Vec centre, const Ball& ball) { return {centre, ball.solid().radius - kSensedDepth}; }

Box boxOf(const Leg& leg, const Ball& ball) { return Box::spanning(leg.from, leg.to).grown(ball.solid().radius); }

/// A ball's first hit on an obstacle while that makes a move from `start`. The normal points to the ball.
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
  return scene_.intangibleBalls > 0 || std::ranges::any_of(scene_.obstacles, &Obstacle::sensor);
}

void Sensors::sense(double from, double to) {
  scene_.trails.end(scene_.balls);
  const Array<Leg>& legs = scene_.trails.legs;
  intangible_.clear();
  for (u32 index = 0; index < legs.size(); ++index) {
    const Ball& ball = scene_.balls[legs[index].ball];
    if (ball.isIntangible()) intangible_.push(index);
    if (ball.isKinematic() && legs[index].until == 1) senseWalls(ball);
    senseObstacles(legs[index], from, to);
  }
  if (intangible_.empty()) return;

  legIndex_.assign(intangible_.size(), [&](u32 item) {
    return boxOf(legs[intangible_[item]], scene_.balls[legs[intangible_[item]].ball]);
  });
  for (const Leg& leg : legs) {
    const Ball& ball = scene_.balls[leg.ball];
    Search search = Search::near(boxOf(leg, ball));
    u32 found = 0;
    legIndex_.walk(search, [&](u32 item) {
      const Leg& other = legs[intangible_[item]];
      if (++found == kMostSensed) search.stop();
      const bool comesTwice = ball.isIntangible() && other.ball < leg.ball;
      if (!comesTwice && passes(ball, scene_.balls[other.ball])) senseBalls(leg, other);
    });
  }
}

void Sensors::prime() {
  scene_.springs.index();
  scene_.obstacleCoverage.draw(scene_.obstacleIndex);
  scene_.trails.begin(scene_.balls);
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
  contacts[place].force = f32x2{};
  if (isPriming_) {
    contacts[place].entered = true;
    contacts[place].met = false;
  }
}

void Sensors::senseObstacles(const Leg& leg, double from, double to) {
  const Ball& ball = scene_.balls[leg.ball];
  const Vec motion = leg.to - leg.from;
  if (!scene_.obstacleCoverage.mayReach(leg.from, length(motion) + ball.solid().radius)) return;
  Search search = Search::along(Circle{leg.from, ball.solid().radius}.box(), motion);
  scene_.obstacleIndex.walk(search, [&](u32 index) {
    const Obstacle& obstacle = scene_.obstacles[index];
    if (!passes(ball, obstacle)) return;
    if (ball.isRigid()) return senseHullAndObstacle(leg, obstacle, from, to);
    const Course& course = obstacle.courseFor(ball);
    const auto closingAt = [&](Vec point, Vec normal) { return dot(course.velocityAt(point) - ball.velocity, normal); };
    const Pose start = course.at(from + (to - from) * leg.since);
    const Hit hit = sweepMoving(obstacle, start, course.rate * ((to - from) * (leg.until - leg.since)),
                                probeAt(leg.from, ball), motion);
    if (hit.found()) scene_.contacts.meet(ball, obstacle, {hit.point, -hit.normal}, closingAt(hit.point, hit.normal));
    if (leg.until < 1) return;
    const Meeting end = obstacle.meet(course.at(to), {leg.to, ball.solid().radius}, Detail::Contact, 0);
    if (end.gap < 0) overlap(ball, obstacle, {end.point, -end.normal}, closingAt(end.point, end.normal));
  });
}

void Sensors::senseWalls(const Ball& ball) {
  const Box extent =
      ball.isRigid() ? scene_.hullOf(ball).extentAt(turnOf(ball.angle)) : Box::at(Vec{}).grown(ball.radius);
  for (u32 wall = 0; wall < kWalls && scene_.isBounded(ball); ++wall) {
    const double depth = depthIn(scene_.bounds, wall, ball.position);
    const Vec normal = -wallNormal(wall);
    if (depth - depthIn(extent, wall, Vec{}) <= kEnterGap)
      overlap(ball, {.id = wall}, {ball.position + normal * depth, normal}, dot(ball.velocity, normal));
  }
}

void Sensors::senseBalls(const Leg& own, const Leg& other) {
  const double since = greater(own.since, other.since);
  const double until = lesser(own.until, other.until);
  if (since > until) return;
  const Ball& a = scene_.balls[own.ball];
  const Ball& b = scene_.balls[other.ball];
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

void Sensors::senseMove(const Ball& ball, Vec from, Vec to) {
  const Circle probe = probeAt(from, ball);
  const auto note = [&](const Body& other, const Hit& hit) {
    if (hit.found()) crossings.push({ball, other, {hit.point, -hit.normal}});
  };
  Search search = Search::along(probe.box(), to - from);
  scene_.obstacleIndex.walk(search, [&](u32 index) {
    const Obstacle& obstacle = scene_.obstacles[index];
    if (passes(ball, obstacle)) note(obstacle, obstacle.sweep(obstacle.placed, probe, to - from));
  });
  if (scene_.intangibleBalls == 0) return;
  queries_.walkBalls(search, ~Layers{}, [&](u32 index) {
    const Ball& other = scene_.balls[index];
    if (!passes(ball, other)) return;
    note(other, other.isRigid() ? scene_.hullOf(other).sweep(poseOf(other), probe, to - from)
                                : sweep(probe, to - from, other.circle()));
  });
}

void Sensors::sensePendingMoves(const Ball& ball) {
  if (scene_.moves == 0) return;
  for (const Obstacle& obstacle : scene_.obstacles) {
    if (!obstacle.movedAfter(ball) || !passes(ball, obstacle)) continue;
    const Move move = obstacle.pushed + obstacle.carried;
    const Hit hit = sweepMoving(obstacle, obstacle.placed.after(move * -1), move, probeAt(ball.position, ball), {});
    if (hit.found()) crossings.push({ball, obstacle, {hit.point, -hit.normal}});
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
