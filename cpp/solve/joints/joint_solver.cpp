#include "solve/joints/joint_solver.hpp"

#include "solve/integrate.hpp"

namespace circlide {
namespace {

template <class Kind>
concept Articulated = requires(Kind batch, Mounting mounting) { batch.mount(0, mounting); };

bool hasArms(const Joint& joint) { return !isZero(joint.anchorA) || (joint.b != kNone && !isZero(joint.anchorB)); }

[[gnu::noinline]] Mounting mountingOf(const Slice& slice, u32 index, double reducedMass, const Coupling& coupling,
                                      double maxRecovery) {
  const Joint& joint = slice.scene.joints.all[index];
  const Articulation& articulation = slice.scene.joints.articulations[index];
  const DynamicBody& a = slice.scene.bodyWith(joint.a);
  const DynamicBody* b = joint.b == kNone ? nullptr : &slice.scene.bodyWith(joint.b);
  const double angleB = b == nullptr ? 0 : b->angle;
  const double reach = min(a.solid().radius + length(joint.anchorA),
                           b == nullptr ? kInfinity : b->solid().radius + length(joint.anchorB));
  const Vec axis = joint.kind == JointKind::Hinge ? Vec{} : turned(articulation.axis, turnOf(angleB));
  return {articulation, angleB - a.angle + articulation.angle,
          axis,         reach,
          reducedMass,  coupling.atCentres,
          maxRecovery,  slice.substep.seconds};
}

[[gnu::always_inline]] inline void moveAnchors(JointBatch& batch, const WideState& state, double elapsed) {
  if (batch.turns) {
    batch.armA = turnedArms(batch.firstArmA, state.angleA);
    batch.armB = turnedArms(batch.firstArmB, state.angleB);
  }
  batch.separation = batch.span + batch.targetVelocity * wide(elapsed) + state.offset + (batch.armB - batch.armA);
  if (batch.hasMovingTarget)
    batch.feltVelocity = batch.targetVelocity * max(f32x4{}, 1 - length(batch.impulse) / batch.maxPull);
}

template <class Kind>
[[gnu::always_inline]] inline void solve(Slice& slice, Kind& batch, bool useBias) {
  const f32x4 torque = batch.torque;
  const WideVec impulse = accepted(batch.solve(slice, batch.gather(slice.bodies), useBias));
  if constexpr (Articulated<Kind>) batch.torque = accepted(batch.torque);
  batch.apply(slice.bodies, batch.atAnchors(impulse - std::exchange(batch.impulse, impulse), batch.torque - torque));
}

/// Fills in what every kind has.
[[gnu::noinline]] void anchor(Slice& slice, JointBatch& batch, u32 lane, u32 index, const Coupling& coupling) {
  const Joint& joint = slice.scene.joints.all[index];
  SolverBodies& bodies = slice.bodies;
  const u32 a = batch.bodyA(lane);
  const u32 b = batch.bodyB(lane);
  const auto armOf = [&](u32 body, Vec anchor) {
    return body == 0 || isZero(anchor) ? Vec{} : turned(anchor, turnOf(slice.sceneBody(body).angle));
  };
  // A target gets to where it was put at a steady pace, over the step. It jumps by what is too fast to be felt.
  const Vec pace = joint.lag / slice.stepSeconds;
  const Vec velocity = joint.kind == JointKind::Grab ? pace : unit(pace) * min(length(pace), kMaxPushSpeed);
  const Vec target = joint.anchorB - velocity * (slice.stepSeconds - slice.start);
  batch.joints[lane] = index;
  batch.turns |= bodies.haveSpins && (hasArms(joint) || joint.isArticulated());
  batch.maxWarmStart[lane] = static_cast<float>(accepted(kMaxSquaredPhase / (coupling.ofArms * slice.substep.seconds)));
  batch.firstArmA.set(lane, armOf(a, joint.anchorA));
  batch.firstArmB.set(lane, armOf(b, joint.anchorB));
  batch.armA = batch.firstArmA;
  batch.armB = batch.firstArmB;
  batch.span.set(lane, (b == 0 ? target : bodies.origins[b]) - bodies.origins[a]);
  batch.targetVelocity.set(lane, velocity);
  batch.hasMovingTarget |= !isZero(velocity);
  batch.impulse.set(lane, joint.force * (slice.substep.seconds / bodies.reducedMass(a, b)));
  bodies.details[a].touched = bodies.details[b].touched = true;
  moveAnchors(batch, batch.gather(bodies), slice.elapsed());
}

/// Its force is not applied.
template <class Kind>
void add(Slice& slice, u32 index, u32 a, u32 b, const Coupling& coupling) {
  const Joint& joint = slice.scene.joints.all[index];
  SolverBodies& bodies = slice.bodies;
  auto& graph = std::get<ConstraintGraph<Kind>>(slice.joints.all);
  const u32 slot = graph.add(bodies, a, b);
  Kind& batch = graph.batches[slot / 4];
  const u32 lane = slot % 4;
  if constexpr (std::is_same_v<Kind, PinJoint>) batch.turns |= bodies.haveSpins;
  anchor(slice, batch, lane, index, coupling);

  if constexpr (Kind::kIsRigid) {
    const double mass =
        slice.joints.assemblyMasses.of(slice.scene, bodies.traits[a].inverseMass > 0 ? joint.a : joint.b);
    batch.maxPull[lane] =
        static_cast<float>(accepted(kMaxJointAcceleration * slice.substep.seconds * mass / bodies.reducedMass(a, b)));
  }

  if constexpr (Articulated<Kind>) {
    batch.torque[lane] = static_cast<float>(accepted(joint.torque * slice.substep.seconds / bodies.reducedMass(a, b)));
    // Links that are light for their assembly could not bear more.
    const double maxRecovery = min(batch.maxPull[lane], batch.maxWarmStart[lane]) * kRecoveryPull;
    batch.mount(lane, mountingOf(slice, index, bodies.reducedMass(a, b), coupling, maxRecovery));
  }

  batch.prepare(lane, joint, coupling, slice.substep.seconds);
  batch.update(batch.gather(bodies));
  batch.impulse = accepted(batch.impulse);
}

void addJoint(Slice& slice, u32 index) {
  const Scene& scene = slice.scene;
  const Joint& joint = scene.joints.all[index];
  const u32 a = enlist(slice, scene.indexOf(joint.a));
  const u32 b = joint.b == kNone ? 0 : enlist(slice, scene.indexOf(joint.b));
  if (slice.bodies.reducedMass(a, b) == kInfinity) return;
  const Coupling coupling(scene, joint);
  if (joint.kind == JointKind::Grab) return add<MouseJoint>(slice, index, a, b, coupling);
  if (joint.kind == JointKind::Hinge) return add<HingeJoint>(slice, index, a, b, coupling);
  if (joint.kind == JointKind::Slider) return add<SliderJoint>(slice, index, a, b, coupling);
  if (joint.kind == JointKind::Wheel) return add<WheelJoint>(slice, index, a, b, coupling);
  if (coupling.squaredPhase(joint, kFineSubstep) < kMaxSquaredPhase)
    return add<SpringJoint>(slice, index, a, b, coupling);
  if (joint.length > kMinRadius) return add<DistanceJoint>(slice, index, a, b, coupling);
  add<PinJoint>(slice, index, a, b, coupling);
}

}  // namespace

bool gatherJoints(Slice& slice) {
  const Scene& scene = slice.scene;
  slice.joints.forEachGraph([](auto& graph) { graph.clear(); });
  slice.joints.waiting.clear();
  slice.joints.assemblyMasses.forget();
  slice.homes.clear();
  bool areStiff = false;
  Array<u32>& waiting = slice.joints.waiting;
  waiting.reserve(scene.joints.all.size() + 1);
  // As for the bodies, those that are awake are listed with no branch.
  u32* end = waiting.data();
  for (u32 index = 0; index < scene.joints.all.size() && slice.whole.seconds > 0; ++index) {
    const Joint& joint = scene.joints.all[index];
    *end = index;
    end +=
        1 - (u32{scene.asleep[scene.indices[joint.a]]} & u32{joint.b == kNone || scene.asleep[scene.indices[joint.b]]});
  }
  for (const u32 index : std::span(waiting.data(), end)) {
    const Joint& joint = scene.joints.all[index];
    areStiff |= joint.angularFrequency() * kCoarseSubstep > kMaxSpringPhase;
    if (Home::serves(joint)) {
      addHome(slice, index);
      continue;
    }
    waiting.push(index);
    areStiff = areStiff || Coupling(scene, joint).squaredPhase(joint, kCoarseSubstep) > kResolvedSquaredPhase;
  }
  return areStiff;
}

void prepareJoints(Slice& slice) {
  for (const u32 index : slice.joints.waiting) addJoint(slice, index);
  warmStartHomes(slice);
  slice.joints.forEachBatch(
      [&](const JointBatch& batch) { batch.apply(slice.bodies, batch.atAnchors(batch.impulse, batch.torque)); });
}

void wakeJoints(Slice& slice, u32 body) {
  // Adding updates a whole batch, which would change impulses that have been applied.
  slice.joints.forEachGraph([](auto& graph) { graph.seal(); });
  slice.scene.joints.forEachOf(slice.bodies.ids[body], [&](u32 index, u32 other) {
    if (slice.scene.isAwake(other)) return;
    Home::serves(slice.scene.joints.all[index]) ? addHome(slice, index) : addJoint(slice, index);
  });
}

void solveJoints(Slice& slice) {
  solveHomes(slice);
  slice.joints.forEachBatch([&](auto& batch) { solve(slice, batch, true); });
}

void updateJoints(Slice& slice) {
  slice.joints.forEachBatch([&](auto& batch) {
    const WideImpulse former = batch.atAnchors(batch.impulse, batch.torque);
    const WideState state = batch.gather(slice.bodies);
    moveAnchors(batch, state, slice.elapsed());
    batch.update(state);
    if (batch.turns) {
      const f32x4 kept = min(f32x4{} + 1, batch.maxWarmStart / length(batch.impulse));
      batch.impulse = batch.impulse * kept;
      batch.torque *= kept;
    }
    batch.impulse = accepted(batch.impulse);
    batch.withdraw(slice.bodies, former - batch.atAnchors(batch.impulse, batch.torque));
  });
}

void relaxJoints(Slice& slice) {
  slice.joints.forEachBatch([&]<class Kind>(Kind& batch) {
    if constexpr (Kind::kIsRigid) solve(slice, batch, false);
  });
}

void recordJoints(Slice& slice) {
  if (slice.endsStep() && std::exchange(slice.scene.joints.anyLag, false)) {
    for (Joint& joint : slice.scene.joints.all) joint.lag = Vec{};
  }
  if (!slice.tellsForces()) return;
  recordHomes(slice);
  slice.joints.forEachBatch([&](const JointBatch& batch) {
    forEachLane(load<u32x4>(batch.joints) != kNone, [&](u32 lane) {
      Joint& joint = slice.scene.joints.all[batch.joints[lane]];
      const double mass = slice.bodies.reducedMass(batch.bodyA(lane), batch.bodyB(lane));
      joint.force = batch.impulse.at(lane) * (mass / slice.substep.seconds);
      joint.torque = static_cast<float>(clamp(batch.torque[lane] * mass / slice.substep.seconds, -1e36, 1e36));
    });
  });
}

}  // namespace circlide
