// Sensing where one of the two is a rigid body.

#include "world/sensors.hpp"

namespace circlide {
namespace {

/// A rigid body's pose at a fraction of the phase. It is taken to have turned steadily.
Pose poseOn(const Scene& scene, const Leg& leg, double time) {
  const double first = scene.trails.firstAngleOf(scene.balls[leg.ball]);
  const double angle = first + (scene.balls[leg.ball].angle - first) * time;
  return {Vec{}, leg.at(time), turnOf(angle), angle};
}

/// How far its turning can move a point of a body, over the whole phase.
double swingOf(const Scene& scene, const Ball& ball) {
  return ball.isRigid() ? std::abs(ball.angle - scene.trails.firstAngleOf(ball)) * ball.radius : 0;
}

}  // namespace

/// Walks between two fractions of the phase, in which the two pass each other by at most `travel` px. `measure` has the
/// gauge measure the other at a fraction, and says whether the hull is buried in it.
void Sensors::senseHull(const Leg& leg, const Body& other, double since, double until, double travel,
                        Callback<bool(double)> measure, Callback<Vec(Vec)> velocityAt) {
  const Ball& ball = scene_.balls[leg.ball];
  const Hull& hull = scene_.hullOf(ball);
  const double stride = greater(lesser(kStride, hull.thickness), travel / (kMostStrides * kMostStrides));
  for (double time = since;;) {
    gauge_.begin(hull, poseOn(scene_, leg, time), 0, travel);
    const bool isBuried = measure(time);
    const Manifold::Point deepest = gauge_.deepest();
    const Touch touch{leg.at(time) + deepest.at, deepest.normal};
    const double speed =
        dot(Move{ball.velocity, ball.angularVelocity}.at(deepest.at) - velocityAt(touch.point), touch.normal);
    if (isBuried || deepest.gap < (time == 1 ? 0 : -kSensedDepth)) {
      if (time == 1) return overlap(ball, other, touch, speed);
      if (travel > kSensedDepth) scene_.contacts.meet(ball, other, touch, speed);
      if (until < 1) return;
      time = 1;
    } else if (time == until) {
      return;
    } else {
      time = travel > 0 ? lesser(time + (until - since) * greater(gauge_.clearance(), stride) / travel, until) : until;
    }
  }
}

void Sensors::senseHullAndBody(const Leg& own, const Leg& other, double since, double until) {
  const Ball& ball = scene_.balls[other.ball];
  const double travel = length((other.at(until) - other.at(since)) - (own.at(until) - own.at(since))) +
                        (swingOf(scene_, scene_.balls[own.ball]) + swingOf(scene_, ball)) * (until - since);
  const auto measure = [&](double time) {
    if (ball.isRigid()) {
      gauge_.against(scene_.hullOf(ball), poseOn(scene_, other, time));
    } else {
      gauge_.against(Circle{other.at(time), ball.solid().radius});
    }
    return false;
  };
  senseHull(own, ball, since, until, travel, measure,
            [&](Vec point) { return Move{ball.velocity, ball.angularVelocity}.at(point - ball.position); });
}

void Sensors::senseHullAndObstacle(const Leg& leg, const Obstacle& obstacle, double from, double to) {
  const Ball& ball = scene_.balls[leg.ball];
  const Course& course = obstacle.courseFor(ball);
  const double seconds = (to - from) * (leg.until - leg.since);
  const Vec motion = leg.to - leg.from;
  const double reach = length(leg.from - course.at(from).pivot()) + length(motion) + ball.radius +
                       length(course.rate.shift) * (to - from);
  const double travel = length(motion - course.rate.shift * seconds) + std::abs(course.rate.angle) * seconds * reach +
                        swingOf(scene_, ball) * (leg.until - leg.since);
  const auto measure = [&](double time) {
    const Pose pose = course.at(from + (to - from) * time);
    gauge_.against(obstacle, pose);
    return gauge_.isBuriedIn(obstacle, pose);
  };
  senseHull(leg, obstacle, leg.since, leg.until, travel, measure, [&](Vec point) { return course.velocityAt(point); });
}

}  // namespace circlide
