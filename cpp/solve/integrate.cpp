#include "solve/integrate.hpp"

namespace circlide {
namespace {

[[gnu::always_inline]] inline void describe(Slice& slice, u32 body, const Ball& ball, u32 index, double gravity) {
  const double inPile = ball.restitution > 0 ? gravity * kRestingTime : kLeastDeadImpact;
  const double leastImpact = greater(ball.stacked ? inPile : gravity * kFineSubstep, kLeastImpact);
  Bodies& bodies = slice.bodies;
  bodies.origins[body] = ball.position;
  bodies.states[body] = halves(ball.velocity, {});
  bodies.drives[body] = halves(ball.velocity, splat<Vec>(ball.isKinematic() ? 0.0 : 1.0));
  bodies.fences[body] = halves({}, Vec{kInfinity, 0});
  bodies.traits[body] =
      as<Bodies::Traits>(halves(Vec{ball.radius, ball.inverseMass()}, Vec{leastImpact, ball.friction}));
  bodies.details[body] = {.ball = index, .id = ball.id, .tolerance = ball.tolerance, .pinned = ball.asleep};
  slice.hasFriction |= ball.friction > 0;
  slice.hasKinematic |= ball.isKinematic();
}

/// What half a substep adds to a body's velocity.
Vec halfGain(const Slice& slice, u32 body) {
  const double drag = (1 - slice.substep.decay.left) * slice.bodies.weight(body);
  return (slice.gainOf(body) - slice.bodies.velocity(body) * drag) / 2;
}

void storeMotion(Slice& slice, u32 body, Ball& ball) {
  const Bodies& bodies = slice.bodies;
  const Vec start = ball.position;
  // What nothing touched keeps its double precision.
  ball.stacked = bodies.details[body].stacked;
  if ((bodies.details[body].touched || ball.stacked) && !ball.isKinematic()) {
    ball.position = bodies.position(body);
    ball.velocity = bodies.velocity(body) + halfGain(slice, body);
  } else {
    ball.position += slice.whole.travelOf(ball);
    ball.velocity = slice.whole.velocityOf(ball);
  }

  const Vec wander = widened(ball.wander) + (ball.position - start);
  const double stays = dot(wander, wander) <= kCalmDistance * kCalmDistance ? 1 : 0;
  ball.wander = narrowed(wander * stays);
  ball.calmFor = static_cast<float>((ball.calmFor + slice.whole.seconds) * stays);
}

}  // namespace

void gatherBodies(Slice& slice, double seconds) {
  Scene& scene = slice.scene;
  slice.whole = {seconds, scene.gravity, scene.damping};
  slice.substep = {};
  slice.substeps = slice.substepsDone = 0;
  slice.pinned.clear();
  slice.marks = 0;
  slice.hasFriction = slice.hasKinematic = slice.knowsBullets = false;
  scene.contacts.beginSlice();

  const u32 awake = scene.balls.size() - scene.sleepers.size();
  const double gravity = length(scene.gravity);
  slice.bodies.resize(awake + 1);
  describe(slice, 0, Ball{.mass = 1}, 0, 0);
  slice.bodies.drives[0] = f32x4{};
  u32 count = 0;
  for (const u32 id : scene.order) {
    if (!scene.isAwake(id)) continue;
    Ball& ball = scene.balls[scene.indexOf(id)];
    describe(slice, ball.body = ++count, ball, scene.indexOf(id), gravity);
  }
  // Those that are new or have woken. The last are the likeliest.
  for (u32 index = scene.balls.size(); count < awake;) {
    Ball& ball = scene.balls[--index];
    if (!ball.asleep && (ball.body > count || !slice.hasBody(index)))
      describe(slice, ball.body = ++count, ball, index, gravity);
  }
}

u32 enlist(Slice& slice, u32 index) {
  Ball& ball = slice.scene.balls[index];
  if (slice.hasBody(index)) return ball.body;
  const u32 body = slice.bodies.size();
  slice.bodies.resize(body + 1);
  describe(slice, ball.body = body, ball, index, length(slice.scene.gravity));
  // Every ball that is awake has a body already.
  slice.pinned.push(body);
  slice.bodies.drives[body] = halves(widened(ball.imbalance) * -slice.substep.seconds, {});
  return body;
}

void chooseSubsteps(Slice& slice, double heaviestLoad) {
  const Scene& scene = slice.scene;
  const double seconds = slice.whole.seconds;
  const double gravity = length(scene.gravity);
  const bool isStacked = heaviestLoad > greater(kLeastStackedLoad, kStackedGravities * gravity);
  double substeps = seconds / (isStacked ? kFineSubstep : kCoarseSubstep) - 0.01;
  for (const u32 index : scene.movers) {
    const Obstacle& obstacle = scene.obstacles[index];
    if (!obstacle.sensor) substeps = greater(substeps, std::abs(obstacle.courses[0].rate.angle) * seconds / kMostTurn);
  }
  slice.substeps = seconds > 0 ? static_cast<u32>(clamped<double>(std::ceil(substeps), 1, kMostSubsteps)) : 0;
  slice.substep = {seconds / greater(slice.substeps, 1U), scene.gravity, scene.damping};
}

void staggerVelocities(Slice& slice) {
  Bodies& bodies = slice.bodies;
  const f32x4 kick = halves(slice.substep.kick(), {});
  const f32x4 drag = halves(splat<Vec>(1 - slice.substep.decay.left), {});
  // So far the warm start has only added the pushes to the velocities.
  for (u32 body = 1; body < bodies.size(); ++body) {
    const f32x4 drive = bodies.drives[body];
    const f32x4 start = pick<0, 1, 4, 5>(drive, f32x4{});
    const f32x4 push = bodies.states[body] - start;
    bodies.states[body] = start - ((kick - start * drag) * pick<2, 3, 2, 3>(drive, drive) + push) * 0.5F;
    bodies.drives[body] = pick<0, 1, 6, 7>(bodies.states[body] - push, drive);
  }
  for (const u32 body : slice.pinned) {
    bodies.states[body] = f32x4{};
    bodies.drives[body] = halves(-widened(slice.ballOf(body).imbalance) * slice.substep.seconds, {});
  }
}

void integrateVelocities(Slice& slice) {
  const f32x4 kick = halves(slice.substep.kick(), {});
  const f32x4 drag = halves(splat<Vec>(1 - slice.substep.decay.left), {});
  f32x4* states = slice.bodies.states.data();
  f32x4* drives = slice.bodies.drives.data();
  for (u32 body = 0, count = slice.bodies.size(); body < count; ++body) {
    const f32x4 state = states[body];
    const f32x4 drive = drives[body];
    const f32x4 free = state + (kick - state * drag) * pick<2, 3, 2, 3>(drive, drive);
    states[body] = pick<0, 1, 6, 7>(free + (state - drive), state);
    drives[body] = pick<0, 1, 6, 7>(free, drive);
  }
  for (const u32 body : slice.pinned) {
    if (slice.bodies.details[body].pinned) slice.bodies.stop(body);
  }
}

void integratePositions(Slice& slice) {
  const f32x4 seconds = halves({}, splat<Vec>(slice.substep.seconds));
  for (f32x4& state : slice.bodies.states) state += pick<0, 1, 0, 1>(state, state) * seconds;
}

void storeBodies(Slice& slice) {
  const Bodies& bodies = slice.bodies;
  const bool tellsForces = slice.tellsForces();
  for (u32 body = 1; body < bodies.size(); ++body) {
    Ball& ball = slice.ballOf(body);
    const Bodies::Details& details = bodies.details[body];
    if (!details.pinned) storeMotion(slice, body, ball);
    if (!tellsForces) continue;
    if (details.pinned) {
      ball.imbalance = narrowed(bodies.push(body) / slice.substep.seconds);
    } else {
      ball.support = details.vicinity == kNone
                         ? f32x2{}
                         : narrowed(slice.vicinities[details.vicinity].support / slice.substep.seconds);
    }
  }
}

}  // namespace circlide
