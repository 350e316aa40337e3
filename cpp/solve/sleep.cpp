#include "solve/sleep.hpp"

#include "solve/fields.hpp"
#include "solve/forces.hpp"
#include "solve/joints/joint_solver.hpp"
#include "solve/pairs/manifolds.hpp"
#include "solve/pairs/renewal.hpp"

namespace circlide {
namespace {

/// What a body leans on.
struct Surroundings {
  void add(double impulse, bool calm) {
    greatest = max(greatest, impulse);
    areCalm = areCalm && calm;
    ++neighbours;
  }

  /// The greatest change that one contact makes to its velocity in a substep.
  double greatest = 0;
  u32 neighbours = 0;
  /// How many surfaces bear a ball.
  u32 bearing = 0;
  /// How many points of a hull are held by friction.
  u32 stuckPoints = 0;
  bool areCalm = true;
  /// By a spring or a field.
  bool isPulled = false;
  /// The greatest of a rod or a pin.
  double jointForce = 0;
};

/// Whether a joint's motor is under way, however slowly. One that has stalled may sleep.
bool isRunning(const Scene& scene, u32 index) {
  const Joint& joint = scene.joints.all[index];
  if (!joint.isArticulated()) return false;
  const Articulation& motor = scene.joints.articulations[index];
  const auto motionOf = [&](u32 id) {
    return id == kNone ? Move{} : Move{scene.bodyWith(id).velocity, scene.bodyWith(id).angularVelocity};
  };
  const Move motion = motionOf(joint.a) - motionOf(joint.b);
  const double speed = joint.kind == JointKind::Slider ? length(motion.shift) : std::abs(motion.angle);
  return motor.maxMotor > 0 && motor.motorSpeed != 0 && 2 * speed > std::abs(motor.motorSpeed);
}

Surroundings surroundingsOf(Slice& slice, u32 body) {
  const SolverBodies& bodies = slice.bodies;
  Surroundings around;
  if (bodies.details[body].surfaceList != kNone) {
    const SurfaceList& nearby = slice.surfaceLists[bodies.details[body].surfaceList];
    around = {length(nearby.support), nearby.bearing, nearby.bearing, nearby.surfaceSpeed == 0};
  }
  slice.batches.forEachOf(body, [&](u32 lane, u32 other) {
    const double share = slice.batches.of(lane).share[lane % 4];
    around.add(length(slice.batches.impulse(lane)) * (slice.batches.bodyA(lane) == body ? share : 1 - share),
               bodies.details[other].calm);
  });
  slice.hulls.forEachOf(body, [&](u32 index, u32 other) {
    const HullPair& pair = slice.hulls.all[index];
    bool isNear = false;
    slice.hulls.forEachContact(pair, [&](const ContactConstraint& contact) {
      const ContactBatch& batch = slice.hulls.batchOf(pair, contact);
      const i32x4 sticks = magnitude(batch.tangent.impulse) < batch.friction * batch.load();
      for (const ContactBatch::Point& point : batch.points)
        around.stuckPoints -= (sticks & (point.impulse > 0))[contact.lane()];
      isNear |= contact.manifold.count > 0;
    });
    if (!isNear) return;
    around.add(slice.hulls.loadOf(pair) * bodies.reducedMass(pair.a, pair.b) * bodies.traits[body].inverseMass,
               other == 0 ? velocitiesOf(slice, pair).second.isNone() : bodies.details[other].calm);
  });
  around.isPulled = isPulled(slice, body);
  slice.scene.joints.forEachOf(slice.sceneBody(body).id, [&](u32 index, u32 other) {
    const Joint& joint = slice.scene.joints.all[index];
    if (joint.angularFrequency() * kFineSubstep > 1) around.jointForce = max(around.jointForce, length(joint.force));
    around.isPulled |= !joint.slack || !isZero(joint.force);
    around.areCalm =
        around.areCalm && (other == kNone || slice.scene.bodyWith(other).isCalm()) && !isRunning(slice.scene, index);
  });
  return around;
}

/// The size of a change of motion, at a body's rim.
double sizeOf(const Move& change, double radius) { return length(change.shift) + std::abs(change.angle) * radius; }

/// How far out of balance the forces on a calm body may get while it sleeps, in px/s²; or -1 if it must stay awake.
double toleranceOf(Slice& slice, u32 body) {
  const DynamicBody& dynamic = slice.sceneBody(body);
  const double speed = dynamic.topSpeed();
  const double damping = slice.scene.dampingOf(dynamic.id);
  if (dynamic.isKinematic()) return speed == 0 ? 0 : -1;
  const bool mayLean = dynamic.stacked || dynamic.isRigid() || slice.bodies.details[body].surfaceList != kNone;
  if (!mayLean && speed > max(kStillSpeed, kLastTravel * damping)) return -1;
  const Surroundings around = surroundingsOf(slice, body);
  if (!around.areCalm) return -1;

  const double seconds = slice.substep.seconds;
  // Nothing damps the last tremor of a limb, so what its joints bear counts as hemming it in.
  const bool isLimb = slice.scene.joints.articulates(dynamic.id);
  const double greatest = max(around.greatest, isLimb ? around.jointForce * dynamic.inverseMass() * seconds : 0);
  const bool isBorne = greatest > kStillAcceleration * seconds;
  if (!isBorne && !around.isPulled) {
    const bool falls = !isZero(slice.scene.gravity) && dynamic.gravityScale != 0;
    return !falls && speed <= kLastTravel * damping ? 0 : -1;
  }
  const bool isHemmed =
      dynamic.isRigid() ? around.neighbours > 2 || around.stuckPoints > 1 : around.neighbours > 1 + around.bearing % 2;
  if (isBorne && (isHemmed || isLimb) && speed < kCalmDistance / kCalmTime)
    return (dynamic.isRigid() || isLimb ? kHullWakeShare : kWakeShare) * greatest / seconds;
  const double tolerance = kStillAcceleration + kJointNoise * around.jointForce * dynamic.inverseMass();
  const bool isStill = speed < kStillSpeed && sizeOf(slice.motionGainOf(body), dynamic.radius) < tolerance * seconds;
  return isStill ? tolerance : -1;
}

/// Whether all that is awake about a pinned ball lies on it from above, so that it cannot have lost its support.
bool isOnlyLainOn(Slice& slice, u32 body) {
  const SolverBodies& bodies = slice.bodies;
  const Vec gravity = slice.scene.gravity * static_cast<double>(slice.sceneBody(body).gravityScale);
  bool isLainOn = !bodies.details[body].rigid && dot(bodies.push(body), gravity) > 0;
  slice.batches.forEachOf(
      body, [&](u32, u32 other) { isLainOn &= dot(bodies.origins[other] - bodies.origins[body], gravity) <= 0; });
  slice.hulls.forEachOf(body, [&](u32, u32) { isLainOn = false; });
  slice.scene.joints.forEachOf(bodies.ids[body], [&](u32, u32) { isLainOn = false; });
  return isLainOn;
}

/// Whether a pinned body must wake. A blow from above is passed down to the ground, and moves a buried ball by next to
/// nothing. So only the mean of such a push counts, and a hit wakes a pile no deeper than it stirs it.
bool isOutOfBalance(Slice& slice, u32 body, double pushedFor) {
  SolverBodies& bodies = slice.bodies;
  Balance& sleeper = slice.balanceOf(body);
  const double seconds = slice.substep.seconds;
  const double imbalance = sizeOf({bodies.push(body), bodies.spinPush(body)}, bodies.traits[body].radius) / seconds;
  sleeper.strain += static_cast<float>((imbalance - sleeper.strain) * pushedFor / kRestingTime);
  return imbalance > sleeper.tolerance && (sleeper.strain > sleeper.tolerance || !isOnlyLainOn(slice, body));
}

}  // namespace

void wakeBody(Slice& slice, u32 body) {
  SolverBodies& bodies = slice.bodies;
  DynamicBody& dynamic = slice.sceneBody(body);
  slice.scene.wake(dynamic);
  dynamic.wander.seconds = kCalmTime - kRousedTime;
  bodies.details[body].pinned = bodies.details[body].calm = false;
  bodies.details[body].touched = true;
  // Its push was what is out of balance. Now it is all that its contacts give, which also makes up for gravity.
  const Vec scales = dynamic.isKinematic() ? Vec{} : Vec{dynamic.gravityScale, 1};
  bodies.drives[body] = halves(lowHalf(bodies.drives[body]) + slice.substep.kick() * scales.x, scales);

  wakeJoints(slice, body);
  renewProxy(slice, body, {}, bodies.velocity(body) * slice.substep.seconds, true);
  wakeFields(slice, body);
  wakeForces(slice, body);
  const u32 nearby = bodies.details[body].surfaceList;
  if (nearby == kNone) return;
  slice.surfaceLists[nearby].support = widened(dynamic.support) * slice.substep.seconds;
  slice.surfaceLists[nearby].angularSupport = dynamic.angularSupport * slice.substep.seconds;
}

void wakePushed(Slice& slice, double pushedFor) {
  SolverBodies& bodies = slice.bodies;
  // Waking lists more sleepers, which nothing has pushed yet.
  for (u32 index = 0, count = slice.pinned.size(); index < count; ++index) {
    const u32 body = slice.pinned[index];
    if (!bodies.details[body].pinned) continue;
    if (isOutOfBalance(slice, body, pushedFor)) {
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
    const SolverBodies::Details& details = slice.bodies.details[body];
    const double tolerance = details.pinned || !details.calm ? -1 : toleranceOf(slice, body);
    if (tolerance < 0) continue;
    DynamicBody& dynamic = slice.sceneBody(body);
    scene.putToSleep(dynamic,
                     {.tolerance = static_cast<float>(tolerance),
                      .angularImbalance = static_cast<float>(slice.bodies.spinPush(body) / slice.substep.seconds),
                      .imbalance = narrowed(slice.gainOf(body) / slice.substep.seconds)});
    dynamic.velocity = {};
    dynamic.angularVelocity = 0;
    scene.tableOf(dynamic).publish(dynamic);
  }
}

}  // namespace circlide
