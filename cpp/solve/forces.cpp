#include "solve/forces.hpp"

namespace circlide {
namespace {

Move accelerationOf(const Scene& scene, const DynamicBody& body) {
  const Move load = scene.forcings[body.id].load * body.inverseMass();
  return {kAcceptedNumbers.nearestTo(load.shift), accepted(load.angle / scene.gyrationOf(body))};
}

Move pushAt(const ForcedBody& forced, const Move& velocity) {
  return forced.gain - Move{velocity.shift * forced.drag, velocity.angle * forced.angularDrag};
}

}  // namespace

void wakeForces(Slice& slice, u32 body) {
  const Scene& scene = slice.scene;
  const u32 id = slice.bodies.ids[body];
  if (id >= scene.forcings.size() || scene.forcings[id].isNone() || !slice.bodies.isFree(body)) return;
  const DynamicBody& dynamic = slice.sceneBody(body);
  const Flight& usual = slice.substep;
  const Decay linear = decayOver(scene.dampingOf(id) * usual.seconds);
  const Decay angular = decayOver(scene.angularDampingOf(id) * usual.seconds);
  const Move acceleration = accelerationOf(scene, dynamic);
  const Vec gravity = scene.gravity * slice.bodies.gravityScale(body);
  const Move gain{acceleration.shift * linear.mean + gravity * (linear.mean - usual.decay.mean),
                  acceleration.angle * angular.mean};
  slice.forced.push({body, scene.turns(dynamic), gain * usual.seconds, usual.decay.left - linear.left,
                     usual.decay.left - angular.left});
  slice.bodies.details[body].touched = true;
}

void warmStartForces(Slice& slice) {
  slice.forced.clear();
  for (u32 body = 1; body < slice.bodies.size() && !slice.scene.forcings.empty(); ++body) wakeForces(slice, body);
  for (ForcedBody& forced : slice.forced) {
    const DynamicBody& dynamic = slice.sceneBody(forced.body);
    forced.push = pushAt(forced, {dynamic.velocity, dynamic.angularVelocity});
    slice.bodies.addPush(forced.body, forced.push.shift);
    if (forced.turns) slice.bodies.spins[forced.body].velocity += static_cast<float>(forced.push.angle);
  }
}

void updateForces(Slice& slice) {
  SolverBodies& bodies = slice.bodies;
  for (ForcedBody& forced : slice.forced) {
    const Move push = pushAt(forced, forced.turns ? bodies.motion(forced.body) : Move{bodies.velocity(forced.body)});
    const Move change = push - std::exchange(forced.push, push);
    bodies.drives[forced.body] -= halves(change.shift, Vec{});
    if (forced.turns) bodies.spins[forced.body].drive -= static_cast<float>(change.angle);
  }
}

void finishForces(Scene& scene, double seconds) {
  for (u32 id = 0; id < scene.forcings.size() && !scene.spins; ++id) {
    if (scene.forcings[id].isNone()) continue;
    DynamicBody& body = scene.bodyWith(id);
    if (scene.turns(body) || body.fixedRotation || body.isKinematic()) continue;
    const double spared =
        decayOver(scene.angularDampingOf(id) * seconds).left / (decayOver(scene.damping * seconds).left + kMinNumber);
    body.angularVelocity = accepted(body.angularVelocity * spared + accelerationOf(scene, body).angle * seconds);
    scene.ballTable.publishTurning(body);
  }
  if (!std::exchange(scene.anyLoad, false)) return;
  for (Forcing& forcing : scene.forcings) forcing.load = {};
}

}  // namespace circlide
