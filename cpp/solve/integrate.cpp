#include "solve/integrate.hpp"

namespace circlide {
namespace {

/// With sleepers between them, the processor cannot guess which bodies come next. So many are fetched at a time.
constexpr u32 kPrefetched = 64;

template <class IndexOf>
void prefetchBodies(const Scene& scene, u32 first, u32 end, IndexOf indexOf) {
  for (u32 ahead = first; ahead < min(first + kPrefetched, end); ++ahead) {
    prefetch(&scene.bodies[indexOf(ahead)]);
    prefetch(&scene.bodies[indexOf(ahead)].wander);
  }
}

void describeTurning(Slice& slice, u32 body, const DynamicBody& dynamic) {
  SolverBodies& bodies = slice.bodies;
  const double gyration = slice.scene.gyrationOf(dynamic);
  if (dynamic.isRigid()) {
    slice.hulls.turns.resize(bodies.size());
    slice.hulls.turns[body] = turnOf(dynamic.angle);
  }
  const auto velocity = static_cast<float>(dynamic.angularVelocity);
  const auto inverseInertia = static_cast<float>(min(bodies.traits[body].inverseMass / gyration, 1e36));
  bodies.spins[body] = body > 0 && slice.scene.turns(dynamic)
                           ? SolverBodies::Spin{velocity, 0, velocity, inverseInertia}
                           : SolverBodies::Spin{};
}

/// See `SolverBodies::Traits`. In a pile a rebound meets the next ball at once, so it shows only if it outlasts two
/// bounces.
double ownMinImpact(const DynamicBody& dynamic, double gravity) {
  if (!dynamic.stacked) return gravity * kFineSubstep;
  if (dynamic.restitution == 0) return kMinDeadImpact;
  const double resting = gravity * kRestingTime;
  return max(resting, min(resting / dynamic.restitution / dynamic.restitution, kMinDeadImpact));
}

[[gnu::always_inline]] inline void describe(Slice& slice, u32 body, const DynamicBody& dynamic, u32 index) {
  slice.bodyAt[index] = body;
  const double minImpact = max(ownMinImpact(dynamic, slice.gravity * std::abs(dynamic.gravityScale)), kMinImpact);
  SolverBodies& bodies = slice.bodies;
  bodies.origins[body] = dynamic.position;
  bodies.states[body] = halves(dynamic.velocity, {});
  bodies.drives[body] = halves(dynamic.velocity, dynamic.isKinematic() ? Vec{} : Vec{dynamic.gravityScale, 1});

  bodies.traits[body] =
      as<SolverBodies::Traits>(halves(Vec{dynamic.radius, dynamic.inverseMass()}, Vec{minImpact, dynamic.friction}));
  bodies.details[body] = {.sceneIndex = index,
                          .restitution = dynamic.restitution,
                          .rollingFriction = dynamic.rollingFriction,
                          .pinned = dynamic.asleep,
                          .calm = dynamic.asleep,
                          .leaning = dynamic.leaning,
                          .hemmed = dynamic.hemmed,
                          .rigid = dynamic.isRigid(),
                          .sensor = dynamic.sensor,
                          .layer = dynamic.layer,
                          .overlappedFor = dynamic.overlappedFor};
  bodies.ids[body] = dynamic.id;
  bodies.paths[body] = kNone;
  bodies.leaners[body] = 0;
  if (bodies.haveSpins) describeTurning(slice, body, dynamic);
  slice.hasFriction |= dynamic.friction > 0;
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
float halfSpinGain(const Slice& slice, const SolverBodies::Spin& spin, float velocity) {
  const auto drag = static_cast<float>(spin.inverseInertia > 0 ? 1 - slice.substep.decay.left : 0);
  return (spin.velocity - spin.drive - velocity * drag) / 2;
}

/// Returns how far it turned.
double storeTurning(const Slice& slice, u32 body, DynamicBody& dynamic, bool wasTouched) {
  if (dynamic.fixedRotation) dynamic.angularVelocity = 0;
  double turn = slice.whole.turnOf(dynamic);
  dynamic.angularVelocity = slice.whole.angularVelocityOf(dynamic);
  if (wasTouched && slice.scene.turns(dynamic)) {
    const SolverBodies::Spin& spin = slice.bodies.spins[body];
    turn = spin.angle;
    dynamic.angularVelocity = spin.velocity + halfSpinGain(slice, spin, spin.velocity);
  }
  dynamic.angle = accepted(dynamic.angle + turn);
  dynamic.angularVelocity = accepted(dynamic.angularVelocity);
  slice.scene.tableOf(dynamic).publishTurning(dynamic);
  return turn;
}

void storeMotion(Slice& slice, u32 body, DynamicBody& dynamic) {
  const SolverBodies& bodies = slice.bodies;
  const Vec start = dynamic.position;
  // What nothing touched keeps its double precision.
  dynamic.stacked = bodies.leaners[body] > 0;
  dynamic.hemmed = bodies.leaners[body] > 2;
  const bool wasTouched = (bodies.details[body].touched || dynamic.stacked) && !dynamic.isKinematic();
  dynamic.position =
      kAcceptedNumbers.nearestTo(wasTouched ? bodies.position(body) : start + slice.whole.travelOf(dynamic));
  dynamic.velocity = kAcceptedNumbers.nearestTo(wasTouched ? bodies.velocity(body) + halfGain(slice, body)
                                                           : slice.whole.velocityOf(dynamic));

  if (dynamic.tangledFor > 0) --dynamic.tangledFor;
  const int overlappedFor = dynamic.overlappedFor + (bodies.details[body].overlapped ? 1 : -1);
  dynamic.overlappedFor = static_cast<u8>(clamp<int>(overlappedFor, 0, kJammedSlices));

  const double turn =
      bodies.haveSpins || dynamic.angularVelocity != 0 ? storeTurning(slice, body, dynamic, wasTouched) : 0;
  // Whether it has stayed calm is hard to guess, so it is a mask and not a branch.
  const f32x4 wander =
      as<f32x4>(dynamic.wander) + halves(dynamic.position - start, Vec{turn * dynamic.radius, slice.whole.seconds});
  const f32x4 squares = wander * wander;
  const f32x4 furthest =
      max(pick<0, 0, 0, 0>(squares, squares) + pick<1, 1, 1, 1>(squares, squares), pick<2, 2, 2, 2>(squares, squares));
  dynamic.wander = as<Wander>(where(furthest <= kCalmDistance * kCalmDistance, wander));
}

void storeImbalance(Slice& slice, u32 body) {
  slice.balanceOf(body).imbalance = narrowed(slice.bodies.push(body) / slice.substep.seconds);
  slice.balanceOf(body).angularImbalance = static_cast<float>(slice.bodies.spinPush(body) / slice.substep.seconds);
}

/// Holds a sleeper still. Its push is what is out of balance.
void pin(Slice& slice, u32 body) {
  const Balance& balance = slice.balanceOf(body);
  SolverBodies& bodies = slice.bodies;
  bodies.states[body] = f32x4{};
  bodies.drives[body] = halves(widened(balance.imbalance) * -slice.substep.seconds, {});
  if (!bodies.haveSpins) return;
  bodies.spins[body].velocity = 0;
  bodies.spins[body].drive = static_cast<float>(balance.angularImbalance * -slice.substep.seconds);
}

}  // namespace

void gatherBodies(Slice& slice, double seconds) {
  Scene& scene = slice.scene;
  slice.whole = {seconds, scene.gravity, scene.damping};
  slice.substep = {};
  slice.substeps = slice.substepsDone = 0;
  slice.pinned.clear();
  slice.hulls.clear();

  slice.marks = 0;
  slice.bodies.haveSpins = scene.spins || !scene.hulls.empty() || scene.joints.articulatesAny();

  slice.hasFriction = slice.knowsBullets = false;
  scene.contacts.beginSlice();

  const u32 awake = scene.bodies.size() - scene.sleepers.size();
  slice.gravity = length(scene.gravity);
  slice.bodies.resize(awake + 1);
  slice.bodyAt.extend(scene.bodies.size() + 1, 0);
  describe(slice, 0, DynamicBody{.mass = 1}, 0);
  slice.bodies.drives[0] = f32x4{};
  // Where the sleepers are scattered, a branch on each would be guessed wrongly half the time.
  slice.chosen.resize(awake + 1);
  u32* indices = slice.chosen.data();
  const bool* asleep = scene.asleep.data();
  for (u32 index = 0, count = scene.bodies.size(); index < count; ++index) {
    *indices = index;
    indices += 1 - static_cast<u32>(asleep[index]);
  }
  for (u32 body = 1; body <= awake; ++body) {
    if (body % kPrefetched == 1) prefetchBodies(scene, body - 1, awake, [&](u32 ahead) { return slice.chosen[ahead]; });
    const u32 index = slice.chosen[body - 1];
    DynamicBody& dynamic = scene.bodies[index];
    describe(slice, body, dynamic, index);
    if (dynamic.leaning && seconds > 0) dynamic.leaning = false;
  }
}

u32 enlist(Slice& slice, u32 index) {
  if (slice.hasBody(index)) return slice.bodyAt[index];
  const u32 body = slice.bodies.size();
  slice.bodies.resize(body + 1);
  describe(slice, body, slice.scene.bodies[index], index);
  // All that are awake are enlisted already.
  slice.pinned.push(body);
  slice.proxies.addStill(body);
  pin(slice, body);
  return body;
}

void chooseSubsteps(Slice& slice, double heaviestLoad, bool hasStiffConstraints) {
  Scene& scene = slice.scene;
  const double seconds = slice.whole.seconds;
  const bool isStacked = heaviestLoad > max(kMinStackedLoad, kStackedGravities * slice.gravity);
  scene.stackedFor = isStacked ? kCalmTime : max(scene.stackedFor - seconds, 0.0);
  double substeps = seconds / (scene.stackedFor > 0 || hasStiffConstraints ? kFineSubstep : kCoarseSubstep) - 0.01;
  for (const u32 index : scene.movers) {
    const Obstacle& obstacle = scene.obstacles[index];
    if (!obstacle.sensor) substeps = max(substeps, std::abs(obstacle.trajectories[0].rate.angle) * seconds / kMaxTurn);
  }
  slice.substeps = seconds > 0 ? static_cast<u32>(clamp<double>(std::ceil(substeps), 1, kMaxSubsteps)) : 0;
  slice.substep = {seconds / max(slice.substeps, 1U), scene.gravity, scene.damping};
}

void staggerVelocities(Slice& slice) {
  SolverBodies& bodies = slice.bodies;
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
  for (SolverBodies::Spin& spin : bodies.spins) {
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
#pragma unroll 2
  for (u32 body = 0, count = slice.bodies.size(); body < count; ++body) {
    const f32x4 state = states[body];
    const f32x4 drive = drives[body];
    const f32x4 free = state + freeGain(state, drive, kick, drag);
    states[body] = pick<0, 1, 6, 7>(free + (state - drive), state);
    drives[body] = pick<0, 1, 6, 7>(free, drive);
  }
  for (SolverBodies::Spin& spin : slice.bodies.spins) {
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
#pragma unroll 4
  for (f32x4& state : slice.bodies.states) state += pick<0, 1, 0, 1>(state, state) * seconds;
  for (SolverBodies::Spin& spin : slice.bodies.spins) spin.angle += spin.velocity * seconds[2];
}

void storeBodies(Slice& slice) {
  SolverBodies& bodies = slice.bodies;
  const bool tellsForces = slice.tellsForces();
  const bool moves = slice.whole.seconds > 0;
  const bool endsStep = slice.endsStep();
  slice.unsettled.clear();
  if (endsStep) slice.scene.ballTable.prefetchMotions(bodies.size());
  for (u32 body = 1; body < bodies.size(); ++body) {
    if (body % kPrefetched == 1)
      prefetchBodies(slice.scene, body, bodies.size(), [&](u32 ahead) { return bodies.details[ahead].sceneIndex; });
    SolverBodies::Details& details = bodies.details[body];
    if (details.pinned) {
      if (tellsForces) storeImbalance(slice, body);
      continue;
    }
    DynamicBody& dynamic = slice.sceneBody(body);
    if (moves) storeMotion(slice, body, dynamic);
    details.calm = dynamic.isCalm();
    if (endsStep) slice.scene.tableOf(dynamic).publishMotion(dynamic);
    if (!moves || dynamic.misplaced || dynamic.placedAt > 0 ||
        !slice.scene.bounds.holds(dynamic.position, dynamic.radius))
      slice.unsettled.push(body);
    if (!tellsForces) continue;
    if (details.surfaceList == kNone) {
      dynamic.support = f32x2{};
    } else {
      const SurfaceList& nearby = slice.surfaceLists[details.surfaceList];
      dynamic.support = narrowed(nearby.support / slice.substep.seconds);
      dynamic.angularSupport = static_cast<float>(nearby.angularSupport / slice.substep.seconds);
    }
  }
}

}  // namespace circlide
