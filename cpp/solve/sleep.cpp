#include "solve/sleep.hpp"

#include "solve/neighbours.hpp"

namespace circlide {
namespace {

bool isCalm(const Ball& ball) { return ball.asleep || ball.calmFor >= kCalmTime; }

/// How far out of balance the forces on a calm body may get while it sleeps, in px/s²; or -1 if it must stay awake.
double toleranceOf(const Slice& slice, u32 body) {
  const Ball& ball = slice.ballOf(body);
  const double speed = length(ball.velocity);
  if (ball.isKinematic()) return speed == 0 ? 0 : -1;

  const u32 place = slice.bodies.details[body].vicinity;
  const Vicinity none{body};
  const Vicinity& vicinity = place == kNone ? none : slice.vicinities[place];
  double greatest = length(vicinity.support);
  u32 neighbours = vicinity.bearing;
  bool areCalm = vicinity.surfaceSpeed == 0;
  slice.batches.forEachOf(body, [&](u32 lane, u32 other) {
    const double share = slice.batches.of(lane).share[lane % 4];
    greatest = greater(greatest,
                       length(slice.batches.impulse(lane)) * (slice.batches.bodyA(lane) == body ? share : 1 - share));
    areCalm = areCalm && isCalm(slice.ballOf(other));
    ++neighbours;
  });
  if (!areCalm) return -1;

  const double seconds = slice.substep.seconds;
  const bool isBorne = greatest > kStillAcceleration * seconds;
  if (!isBorne) return isZero(slice.scene.gravity) && speed <= kLastTravel * slice.scene.damping ? 0 : -1;
  if (neighbours > 1 + vicinity.bearing % 2 && speed < kCalmDistance / kCalmTime)
    return kWakeShare * greatest / seconds;
  return speed < kStillSpeed && length(slice.gainOf(body)) < kStillAcceleration * seconds ? kStillAcceleration : -1;
}

}  // namespace

void wakeBody(Slice& slice, u32 body) {
  Bodies& bodies = slice.bodies;
  Ball& ball = slice.ballOf(body);
  slice.scene.wake(ball);
  bodies.details[body].pinned = false;
  bodies.details[body].touched = true;
  // Its push was what is out of balance. Now it is all that its contacts give, which also makes up for gravity.
  const double weight = ball.isKinematic() ? 0 : 1;
  bodies.drives[body] = halves(lowHalf(bodies.drives[body]) + slice.substep.kick() * weight, splat<Vec>(weight));
  renewProxy(slice, body, {}, bodies.velocity(body) * slice.substep.seconds, true);
  const u32 vicinity = bodies.details[body].vicinity;
  if (vicinity != kNone) slice.vicinities[vicinity].support = widened(ball.support) * slice.substep.seconds;
}

void wakePushed(Slice& slice) {
  Bodies& bodies = slice.bodies;
  // Waking lists more sleepers, which nothing has pushed yet.
  for (u32 index = 0, count = slice.pinned.size(); index < count; ++index) {
    const u32 body = slice.pinned[index];
    if (!bodies.details[body].pinned) continue;
    const double most = bodies.details[body].tolerance * slice.substep.seconds;
    if (dot(bodies.push(body), bodies.push(body)) > most * most) {
      wakeBody(slice, body);
    } else {
      bodies.stop(body);
    }
  }
}

void sleepCalm(Slice& slice) {
  Scene& scene = slice.scene;
  if (!scene.sleeps || !slice.tellsForces()) return;
  for (u32 body = 1; body < slice.bodies.size(); ++body) {
    Ball& ball = slice.ballOf(body);
    const double tolerance = ball.asleep || !isCalm(ball) ? -1 : toleranceOf(slice, body);
    if (tolerance < 0) continue;
    scene.sleepers.set(ball.id, {ball.position, withContactMargin(ball.radius)});
    ball.asleep = true;
    ball.velocity = {};
    ball.tolerance = static_cast<float>(tolerance);
    ball.imbalance = narrowed(slice.gainOf(body) / slice.substep.seconds);
  }
}

}  // namespace circlide
