#include "solve/integrate.hpp"

namespace circlide {
namespace {

/// Whether the solver knows of a body's turning. Without spin, a ball's is only for show.
bool turnsInSolver(const Scene& scene, const Ball& ball) {
  return !ball.fixedRotation && (scene.spins || ball.isRigid());
}

void describeTurning(Slice& slice, u32 body, const Ball& ball) {
  Bodies& bodies = slice.bodies;
  double gyration = ball.solid().radius * ball.solid().radius / 2;
  if (ball.isRigid()) {
    const Hull& hull = slice.scene.hullOf(ball);
    gyration = hull.gyration;
    bodies.traits[body].inverseMass = static_cast<float>(1 / greater(ball.mass, hull.leastMass));
    slice.hulls.turns.resize(bodies.size());
    slice.hulls.turns[body] = turnOf(ball.angle);
  }
  const auto velocity = static_cast<float>(ball.angularVelocity);
  const auto inverseInertia = static_cast<float>(lesser(bodies.traits[body].inverseMass / gyration, 1e36));
  bodies.spins[body] = body > 0 && turnsInSolver(slice.scene, ball)
                           ? Bodies::Spin{velocity, 0, velocity, inverseInertia}
                           : Bodies::Spin{};
}

/// See `Bodies::Traits`. In a pile a rebound meets the next ball at once, so it shows only if it outlasts two bounces.
double ownLeastImpact(const Ball& ball, double gravity) {
  if (!ball.stacked) return gravity * kFineSubstep;
  if (ball.restitution == 0) return kLeastDeadImpact;
  const double resting = gravity * kRestingTime;
  return greater(resting, lesser(resting / ball.restitution / ball.restitution, kLeastDeadImpact));
}

[[gnu::always_inline]] inline void describe(Slice& slice, u32 body, const Ball& ball, u32 index, double gravity) {
  const double leastImpact = greater(ownLeastImpact(ball, gravity * std::abs(ball.gravityScale)), kLeastImpact);
  Bodies& bodies = slice.bodies;
  bodies.origins[body] = ball.position;
  bodies.states[body] = halves(ball.velocity, {});
  bodies.drives[body] = halves(ball.velocity, ball.isKinematic() ? Vec{} : Vec{ball.gravityScale, 1});
  bodies.fences[body] = halves({}, Vec{kInfinity, 0});
  bodies.traits[body] =
      as<Bodies::Traits>(halves(Vec{ball.radius, ball.inverseMass()}, Vec{leastImpact, ball.friction}));
  bodies.details[body] = {.ball = index,
                          .tolerance = ball.tolerance,
                          .strain = ball.strain,
                          .rollingFriction = ball.rollingFriction,
                          .pinned = ball.asleep,
                          .calm = ball.asleep,
                          .rigid = ball.isRigid(),
                          .sensor = ball.sensor,
                          .layer = ball.layer};
  bodies.ids[body] = ball.id;
  bodies.stacked[body] = false;
  if (bodies.haveSpins) describeTurning(slice, body, ball);
  slice.hasFriction |= ball.friction > 0;
  slice.hasKinematic |= ball.isKinematic();
}

/// What gravity and damping add to a state in a substep.
f32x4 freeGain(f32x4 state, f32x4 drive, f32x4 kick, f32x4 drag) {
  return kick * pick<2, 2, 2, 2>(drive, drive) - state * drag * pick<3, 3, 3, 3>(drive, drive);
}

/// What half a substep adds to a body's velocity.
Vec halfGain(const Slice& slice, u32 body) {
  const double drag = slice.bodies.isFree(body) ? 1 - slice.substep.decay.left : 0;
  return (slice.gainOf(body) - slice.bodies.velocity(body) * drag) / 2;
}

/// The same for the angular velocity.
float halfSpinGain(const Slice& slice, const Bodies::Spin& spin, float velocity) {
  const auto drag = static_cast<float>(spin.inverseInertia > 0 ? 1 - slice.substep.decay.left : 0);
  return (spin.velocity - spin.drive - velocity * drag) / 2;
}

/// Returns how far it turned.
double storeTurning(const Slice& slice, u32 body, Ball& ball, bool wasTouched) {
  if (ball.fixedRotation) return ball.angularVelocity = 0;
  double turn = slice.whole.turnOf(ball);
  ball.angularVelocity = slice.whole.angularVelocityOf(ball);
  if (wasTouched && turnsInSolver(slice.scene, ball)) {
    const Bodies::Spin& spin = slice.bodies.spins[body];
    turn = spin.angle;
    ball.angularVelocity = spin.velocity + halfSpinGain(slice, spin, spin.velocity);
  }
  ball.angle += turn;
  return turn;
}

void storeMotion(Slice& slice, u32 body, Ball& ball) {
  const Bodies& bodies = slice.bodies;
  const Vec start = ball.position;
  // What nothing touched keeps its double precision.
  ball.stacked = bodies.stacked[body];
  const bool wasTouched = (bodies.details[body].touched || ball.stacked) && !ball.isKinematic();
  if (wasTouched) {
    ball.position = bodies.position(body);
    ball.velocity = bodies.velocity(body) + halfGain(slice, body);
  } else {
    ball.position += slice.whole.travelOf(ball);
    ball.velocity = slice.whole.velocityOf(ball);
  }

  const Vec wander = widened(ball.wander) + (ball.position - start);
  double stays = dot(wander, wander) <= kCalmDistance * kCalmDistance ? 1 : 0;
  if (bodies.haveSpins || ball.angularVelocity != 0) {
    const double angularWander = ball.angularWander + storeTurning(slice, body, ball, wasTouched);
    stays *= std::abs(angularWander) * ball.radius <= kCalmDistance ? 1 : 0;
    ball.angularWander = static_cast<float>(angularWander * stays);
  }
  ball.wander = narrowed(wander * stays);
  ball.calmFor = static_cast<float>((ball.calmFor + slice.whole.seconds) * stays);
}

/// Holds a sleeper still. Its push is what is out of balance.
void pin(Slice& slice, u32 body) {
  const Ball& ball = slice.ballOf(body);
  Bodies& bodies = slice.bodies;
  bodies.states[body] = f32x4{};
  bodies.drives[body] = halves(widened(ball.imbalance) * -slice.substep.seconds, {});
  if (!bodies.haveSpins) return;
  bodies.spins[body].velocity = 0;
  bodies.spins[body].drive = static_cast<float>(ball.angularImbalance * -slice.substep.seconds);
}

}  // namespace

void gatherBodies(Slice& slice, double seconds) {
  Scene& scene = slice.scene;
  slice.whole = {seconds, scene.gravity, scene.damping};
  slice.substep = {};
  slice.substeps = slice.substepsDone = 0;
  slice.pinned.clear();
  slice.hulls.clear();
  slice.tethers.clear();
  slice.homes.clear();
  slice.marks = 0;
  slice.bodies.haveSpins = scene.spins || !scene.hulls.empty() || !scene.springs.all.empty();
  slice.bodies.havePulls = !scene.fields.empty();
  slice.hasFriction = slice.hasKinematic = slice.knowsBullets = false;
  scene.contacts.beginSlice();

  const u32 awake = scene.balls.size() - scene.sleepers.size();
  const double gravity = length(scene.gravity);
  slice.bodies.resize(awake + 1);
  describe(slice, 0, Ball{.mass = 1}, 0, 0);
  slice.bodies.drives[0] = f32x4{};
  u32 count = 0;
  scene.forEachAwake([&](Ball& ball, u32 index) { describe(slice, ball.body = ++count, ball, index, gravity); });
}

u32 enlist(Slice& slice, u32 index) {
  Ball& ball = slice.scene.balls[index];
  if (slice.hasBody(index)) return ball.body;
  const u32 body = slice.bodies.size();
  slice.bodies.resize(body + 1);
  describe(slice, ball.body = body, ball, index, length(slice.scene.gravity));
  // Every ball that is awake has a body already.
  slice.pinned.push(body);
  pin(slice, body);
  return body;
}

void chooseSubsteps(Slice& slice, double heaviestLoad, bool hasStiffSprings) {
  const Scene& scene = slice.scene;
  const double seconds = slice.whole.seconds;
  const double gravity = length(scene.gravity);
  const bool isStacked = heaviestLoad > greater(kLeastStackedLoad, kStackedGravities * gravity);
  double substeps = seconds / (isStacked || hasStiffSprings ? kFineSubstep : kCoarseSubstep) - 0.01;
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
    bodies.states[body] = start - (freeGain(start, drive, kick, drag) + push) * 0.5F;
    bodies.drives[body] = pick<0, 1, 6, 7>(bodies.states[body] - push, drive);
  }
  for (Bodies::Spin& spin : bodies.spins) {
    const float push = spin.velocity - spin.drive;
    spin.velocity = spin.drive - halfSpinGain(slice, spin, spin.drive);
    spin.drive = spin.velocity - push;
  }
  for (const u32 body : slice.pinned) pin(slice, body);
}

void integrateVelocities(Slice& slice) {
  const f32x4 kick = halves(slice.substep.kick(), {});
  const f32x4 drag = halves(splat<Vec>(1 - slice.substep.decay.left), {});
  f32x4* states = slice.bodies.states.data();
  f32x4* drives = slice.bodies.drives.data();
  for (u32 body = 0, count = slice.bodies.size(); body < count; ++body) {
    const f32x4 state = states[body];
    const f32x4 drive = drives[body];
    const f32x4 free = state + freeGain(state, drive, kick, drag);
    states[body] = pick<0, 1, 6, 7>(free + (state - drive), state);
    drives[body] = pick<0, 1, 6, 7>(free, drive);
  }
  for (Bodies::Spin& spin : slice.bodies.spins) {
    const float free = spin.velocity - (spin.inverseInertia > 0 ? spin.velocity * drag[0] : 0);
    spin.velocity = free + (spin.velocity - spin.drive);
    spin.drive = free;
  }
  for (const u32 body : slice.pinned) {
    if (slice.bodies.details[body].pinned) slice.bodies.stop(body);
  }
}

void integratePositions(Slice& slice) {
  const f32x4 seconds = halves({}, splat<Vec>(slice.substep.seconds));
  for (f32x4& state : slice.bodies.states) state += pick<0, 1, 0, 1>(state, state) * seconds;
  for (Bodies::Spin& spin : slice.bodies.spins) spin.angle += spin.velocity * seconds[2];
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
      ball.strain = details.strain;
      ball.imbalance = narrowed(bodies.push(body) / slice.substep.seconds);
      ball.angularImbalance = static_cast<float>(bodies.spinPush(body) / slice.substep.seconds);
    } else if (details.vicinity == kNone) {
      ball.support = f32x2{};
    } else {
      const Vicinity& vicinity = slice.vicinities[details.vicinity];
      ball.support = narrowed(vicinity.support / slice.substep.seconds);
      ball.angularSupport = static_cast<float>(vicinity.angularSupport / slice.substep.seconds);
    }
  }
}

}  // namespace circlide
