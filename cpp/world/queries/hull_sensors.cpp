// Sensing where one of the two is a rigid body.

#include "world/queries/sensors.hpp"

namespace circlide {
namespace {

/// A rigid body's pose at a fraction of the phase. It is taken to have turned steadily.
Pose poseOn(const Scene& scene, const Leg& leg, double time) {
  const double first = scene.trails.firstAngleOf(scene.bodies[leg.body]);
  const double angle = first + (scene.bodies[leg.body].angle - first) * time;
  return {Vec{}, leg.at(time), turnOf(angle), angle};
}

/// How far its turning can move a point of a body, over the whole phase.
double swingOf(const Scene& scene, const DynamicBody& body) {
  return body.isRigid() ? std::abs(body.angle - scene.trails.firstAngleOf(body)) * body.radius : 0;
}

}  // namespace

/// Walks between two fractions of the phase, in which the two pass each other by at most `travel` px. `measure` has the
/// narrow phase measure the other at a fraction, and says whether the hull is buried in it.
void Sensors::senseHull(const Leg& leg, const Body& other, double since, double until, double travel,
                        Callback<bool(double)> measure, Callback<Vec(Vec)> velocityAt) {
  const DynamicBody& body = scene_.bodies[leg.body];
  const Hull& hull = scene_.hullOf(body);
  const double stride = max(min(kMinStride, hull.thickness), travel / (8 * kMaxAdvances));
  for (double time = since;;) {
    narrowPhase_.begin(hull, poseOn(scene_, leg, time), 0, travel);
    const bool isBuried = measure(time);
    const Meeting deepest = narrowPhase_.deepest();
    const Touch touch{leg.at(time) + deepest.point, deepest.normal};
    const double speed =
        dot(Move{body.velocity, body.angularVelocity}.at(deepest.point) - velocityAt(touch.point), touch.normal);
    if (isBuried || deepest.gap < (time == 1 ? 0 : -kSensedDepth)) {
      if (time == 1) return overlap(body, other, touch, speed);
      if (travel > kSensedDepth) scene_.contacts.meet(body, other, touch, speed);
      if (until < 1) return;
      time = 1;
    } else if (time == until) {
      return;
    } else {
      time = travel > 0 ? min(time + (until - since) * max(narrowPhase_.clearance(), stride) / travel, until) : until;
    }
  }
}

void Sensors::senseHullAndBody(const Leg& own, const Leg& other, double since, double until) {
  const DynamicBody& body = scene_.bodies[other.body];
  const double travel = length((other.at(until) - other.at(since)) - (own.at(until) - own.at(since))) +
                        (swingOf(scene_, scene_.bodies[own.body]) + swingOf(scene_, body)) * (until - since);
  const auto measure = [&](double time) {
    if (body.isRigid()) {
      narrowPhase_.against(scene_.hullOf(body), poseOn(scene_, other, time));
    } else {
      narrowPhase_.against(Circle{other.at(time), body.solid().radius});
    }
    return false;
  };
  senseHull(own, body, since, until, travel, measure,
            [&](Vec point) { return Move{body.velocity, body.angularVelocity}.at(point - body.position); });
}

void Sensors::senseHullAndObstacle(const Leg& leg, const Obstacle& obstacle, double from, double to) {
  const DynamicBody& body = scene_.bodies[leg.body];
  const Trajectory& trajectory = obstacle.trajectoryFor(body);
  const double seconds = (to - from) * (leg.until - leg.since);
  const Vec motion = leg.to - leg.from;
  const double reach = length(leg.from - trajectory.at(from).pivot()) + length(motion) + body.radius +
                       length(trajectory.rate.shift) * (to - from);
  const double travel = length(motion - trajectory.rate.shift * seconds) +
                        std::abs(trajectory.rate.angle) * seconds * reach +
                        swingOf(scene_, body) * (leg.until - leg.since);
  const auto measure = [&](double time) {
    const Pose pose = trajectory.at(from + (to - from) * time);
    narrowPhase_.against(obstacle, pose);
    return narrowPhase_.isBuriedIn(obstacle, pose);
  };
  senseHull(leg, obstacle, leg.since, leg.until, travel, measure,
            [&](Vec point) { return trajectory.velocityAt(point); });
}

}  // namespace circlide
