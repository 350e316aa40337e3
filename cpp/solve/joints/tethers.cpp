#include "solve/joints/tethers.hpp"

#include "solve/integrate.hpp"
#include "solve/joints/grabs.hpp"

namespace circlide {
namespace {

Couple velocitiesOf(const SolverBodies& bodies, const Tether& tether) {
  return {bodies, tether.a, tether.b, bodies.motion(tether.a), bodies.motion(tether.b)};
}

std::span<Tether::Strand> strandsOf(Tether& tether, const Spring& spring) {
  return {tether.strands.data(), spring.length > 0 ? 1U : 2U};
}

Vec impulseOf(const Tether& tether) {
  return tether.strands[0].direction * tether.strands[0].impulse +
         tether.strands[1].direction * tether.strands[1].impulse;
}

/// Where a tether's anchors are now.
struct Stretch {
  Stretch(const SolverBodies& bodies, const Tether& tether)
      : armA(turned(tether.armA, quickTurnOf(bodies.spins[tether.a].angle))),
        armB(turned(tether.armB, quickTurnOf(bodies.spins[tether.b].angle))),
        between(tether.span + (bodies.offset(tether.b) - bodies.offset(tether.a)) + (armB - armA)) {}

  Vec armA;
  Vec armB;
  Vec between;
};

/// Lays the strands along the spring, and shares an impulse between them without applying it.
void layStrands(Tether& tether, const Spring& spring, const Stretch& stretch, const Couple& couple, Vec impulse) {
  // Along and across an arm, the two rows of a hinge do not disturb each other.
  Vec axis = unit(spring.length > 0 ? stretch.between : isZero(stretch.armA) ? stretch.armB : stretch.armA);
  for (Row& row : strandsOf(tether, spring)) {
    row = couple.rowAlong(axis, stretch.armA, stretch.armB);
    row.impulse = dot(impulse, axis);
    axis = outward(axis);
  }
}

void addTether(Slice& slice, u32 index) {
  Scene& scene = slice.scene;
  const Spring& spring = scene.springs.all[index];
  if (Home::serves(spring)) return addHome(slice, index);
  const auto armOf = [](const DynamicBody& ball, Vec anchor) {
    return isZero(anchor) ? anchor : turned(anchor, turnOf(ball.angle));
  };
  const DynamicBody& first = scene.bodyWith(spring.a);
  Tether tether{index, enlist(slice, scene.indexOf(spring.a)), 0, spring.isRigid(), armOf(first, spring.anchorA)};
  if (spring.b == kNone) {
    tether.span = spring.anchorB - first.position;
  } else {
    tether.b = enlist(slice, scene.indexOf(spring.b));
    tether.armB = armOf(scene.bodyWith(spring.b), spring.anchorB);
    tether.span = scene.bodyWith(spring.b).position - first.position;
  }
  const Couple couple = velocitiesOf(slice.bodies, tether);
  if (couple.inverseMass() == 0) return;
  layStrands(tether, spring, Stretch(slice.bodies, tether), couple, spring.force * slice.impulseSeconds());
  slice.bodies.details[tether.a].touched = slice.bodies.details[tether.b].touched = true;
  slice.tethers.push(tether);
}

/// The force is -k (x + β h (v - v₀)) - c (v + v₀) / 2, where v₀ and v are the means of the last substep and this one.
void loadSpring(Tether::Strand& strand, const Spring& spring, double mass, double error, double formerSpeed, double h) {
  const double rate = spring.angularFrequency();
  const double stiffness = mass * rate * rate * h;
  const double damping = mass * spring.dampingRatio * rate * h;
  strand.resistance = stiffness * kImplicitness * h + damping;
  strand.preload = stiffness * (error - kImplicitness * h * formerSpeed) + damping * formerSpeed;
  if (spring.slack && error < 0) strand.resistance = strand.preload = 0;
}

/// A rod creeps as a contact does. `curving` is the speed at which turning alone stretches it; making up for that in
/// advance (the SHAKE scheme) keeps a pendulum's energy.
void loadRod(Tether::Strand& strand, const Spring& spring, double error, double curving, double h) {
  const double creep = clamp(error * min(kRodCreepRate, 0.5 / h), -kMaxPushSpeed, kMaxPushSpeed);
  strand.resistance = strand.mass * kRodStiffness * h / kRodCreepRate;
  strand.preload = strand.resistance * (curving + (spring.slack && error < 0 ? error / h : creep));
}

/// A pull far from the centre of a small body would whirl it faster than a substep can follow. The body is lent inertia
/// for the rest of the slice, and keeps its angular momentum.
void steady(SolverBodies& bodies, const Tether& tether, double h) {
  for (const auto& [body, arm] : {std::pair{tether.a, tether.armA}, std::pair{tether.b, tether.armB}}) {
    if (isZero(arm)) continue;
    SolverBodies::Spin& spin = bodies.spins[body];
    const double squaredPhase = length(impulseOf(tether)) * length(arm) * spin.inverseInertia * h;
    const double excess = max(std::abs(spin.velocity) * h, 2 * squaredPhase) / kMaxTetheredTurn;
    if (excess <= 1) continue;
    for (float* each : {&spin.velocity, &spin.drive, &spin.inverseInertia}) *each = static_cast<float>(*each / excess);
  }
}

/// Moves the impulse of the last substep to where the anchors are now.
void follow(Tether& tether, const Spring& spring, const Stretch& stretch, Couple& couple) {
  const Vec impulse = impulseOf(tether);
  for (Row& row : strandsOf(tether, spring)) couple.setImpulse(row, 0);
  layStrands(tether, spring, stretch, couple, impulse);
  for (const Row& row : strandsOf(tether, spring)) couple.apply(row, row.impulse);
}

void load(const Slice& slice, Tether& tether, const Spring& spring, const Stretch& stretch, const Couple& couple) {
  const double h = slice.substep.seconds;
  const Move formerA = slice.bodies.motion(tether.a) - slice.motionGainOf(tether.a);
  const Move formerB = slice.bodies.motion(tether.b) - slice.motionGainOf(tether.b);
  for (Tether::Strand& strand : strandsOf(tether, spring)) {
    const double error = dot(stretch.between, strand.direction) - spring.length;
    if (!tether.isRigid) {
      loadSpring(strand, spring, 1 / couple.inverseMass(), error, Couple::relativeAlong(strand, formerA, formerB), h);
      continue;
    }
    const Vec swinging =
        stretch.armA * (couple.a.angle * couple.a.angle) - stretch.armB * (couple.b.angle * couple.b.angle);
    const double across = cross(strand.direction, couple.b.at(stretch.armB) - couple.a.at(stretch.armA));
    const double orbiting =
        spring.length > 0 ? across * across / max(spring.length + error, std::abs(across) * h + kMinRadius) : 0;
    loadRod(strand, spring, error, (dot(swinging, strand.direction) + orbiting) * h / 2, h);
  }
}

void solve(Tether& tether, const Spring& spring, Couple& couple) {
  for (Tether::Strand& strand : strandsOf(tether, spring)) {
    const double excess = strand.impulse + strand.preload + strand.resistance * couple.along(strand);
    const double impulse = strand.impulse - excess / (1 + strand.resistance * strand.inverseMass);
    couple.setImpulse(strand, spring.slack && spring.length > 0 ? min(impulse, 0.0) : impulse);
  }
}

/// Gives a grabbed point the velocity that the hand wants, as far as its force allows.
void hold(Tether& tether, const Steering& steering, Couple& couple, double seconds) {
  couple.b.shift = steering.velocity;
  const auto needed = [&](const Row& row) { return row.impulse - couple.along(row) * row.mass; };
  Vec impulses{needed(tether.strands[0]), needed(tether.strands[1])};
  const double most = steering.acceleration * seconds / couple.inverseMass();
  if (length(impulses) > most) impulses = unit(impulses) * most;
  couple.setImpulse(tether.strands[0], impulses.x);
  couple.setImpulse(tether.strands[1], impulses.y);
}

/// Makes a spring's push the one at the end of the substep, and not its start, and leaves the velocities alone. The
/// stored velocity is then right (the velocity Verlet scheme), and a change of substep adds no energy.
void catchUp(SolverBodies& bodies, Tether& tether, const Spring& spring, double h) {
  const Couple before = velocitiesOf(bodies, tether);
  const double phase = spring.angularFrequency() * h;
  Couple after = before;
  for (Row& row : strandsOf(tether, spring)) {
    if (row.impulse != 0) after.setImpulse(row, row.impulse - phase * phase * before.along(row) / before.inverseMass());
  }
  after.push(bodies);
  before.strike(bodies);
}

}  // namespace

bool gatherTethers(Slice& slice) {
  const Scene& scene = slice.scene;
  bool areStiff = false;
  for (u32 index = 0; index < scene.springs.all.size(); ++index) {
    const Spring& spring = scene.springs.all[index];
    if (!scene.isAwake(spring.a) && !scene.isAwake(spring.b)) continue;
    addTether(slice, index);
    areStiff |= spring.angularFrequency() * kCoarseSubstep > kMaxSpringPhase;
  }
  return areStiff;
}

void wakeTethers(Slice& slice, u32 body) {
  slice.scene.springs.forEachOf(slice.sceneBody(body).id, [&](u32 index, u32 other) {
    if (!slice.scene.isAwake(other)) addTether(slice, index);
  });
}

void warmStartTethers(Slice& slice) {
  warmStartHomes(slice);
  for (Tether& tether : slice.tethers) {
    Couple couple = velocitiesOf(slice.bodies, tether);
    for (Row& row : tether.strands) couple.apply(row, row.impulse *= slice.substep.seconds);
    couple.push(slice.bodies);
  }
}

void solveTethers(Slice& slice) {
  solveHomes(slice);
  const Array<Spring>& springs = slice.scene.springs.all;
  SolverBodies& bodies = slice.bodies;
  bool hasRods = false;
  for (Tether& tether : slice.tethers) {
    const Spring& spring = springs[tether.spring];
    steady(bodies, tether, slice.substep.seconds);
    const Stretch stretch(bodies, tether);
    const Steering steering = spring.isGrab ? steer(slice, tether.a, spring, stretch.between) : Steering{};
    Couple couple = velocitiesOf(bodies, tether);
    follow(tether, spring, stretch, couple);
    if (spring.isGrab) {
      hold(tether, steering, couple, slice.substep.seconds);
    } else {
      load(slice, tether, spring, stretch, couple);
      solve(tether, spring, couple);
    }
    couple.push(bodies);
    hasRods |= tether.isRigid;
  }
  // To and fro, so that a pull runs the length of a chain in either direction.
  for (u32 pass = 1, count = slice.tethers.size(); hasRods && pass < kRodPasses; ++pass) {
    for (u32 index = 0; index < count; ++index) {
      Tether& tether = slice.tethers[pass % 2 == 0 ? index : count - 1 - index];
      if (!tether.isRigid) continue;
      Couple couple = velocitiesOf(bodies, tether);
      solve(tether, springs[tether.spring], couple);
      couple.push(bodies);
    }
  }
  for (const Tether& tether : slice.tethers) steady(bodies, tether, slice.substep.seconds);
}

void recordTethers(Slice& slice) {
  if (!slice.tellsForces()) return;
  recordHomes(slice);
  for (Tether& tether : slice.tethers) {
    Spring& spring = slice.scene.springs.all[tether.spring];
    if (!tether.isRigid && !spring.isGrab) catchUp(slice.bodies, tether, spring, slice.substep.seconds);
    spring.force = impulseOf(tether) / slice.substep.seconds;
    if (slice.endsStep()) spring.lag = Vec{};
  }
}

}  // namespace circlide
