// The order of a step. solve/solver.cpp has the order of a slice.

#include <algorithm>
#include <bit>

#include "scene/order.hpp"
#include "solve/forces.hpp"
#include "solve/sleep.hpp"
#include "world/edit/changes.hpp"
#include "world/kinematic/jumps.hpp"
#include "world/kinematic/passing.hpp"
#include "world/kinematic/trajectories.hpp"
#include "world/placement/eject.hpp"
#include "world/world.hpp"

namespace circlide {
namespace {

/// s. Anything shorter counts as no time.
constexpr double kMinStep = 1e-12;

/// Leaves a scene fit for use between steps, also after one that failed.
struct StepGuard {
  explicit StepGuard(Scene& stepped) : scene(stepped) {}
  StepGuard(const StepGuard&) = delete;
  StepGuard& operator=(const StepGuard&) = delete;
  ~StepGuard() {
    scene.trails.stop();
    scene.carried.clear();
    scene.movers.clear();
    for (Obstacle& obstacle : scene.obstacles) {
      if (obstacle.hasMoved() || !obstacle.velocity.isNone()) obstacle.settle();
    }
  }

  Scene& scene;
};

}  // namespace

void World::step(double seconds) {
  events.list.clear();
  if (isResting()) return;
  try {
    advance(seconds < kMinStep ? 0 : min(seconds, kMaxStep));
  } catch (...) {
    publishAll();
    throw;
  }
}

void World::advance(double seconds) {
  const StepGuard guard(scene);
  takeUpChanges();
  jump(seconds);
  updatePassed(scene);
  placeBodies(seconds);
  updatePassages(scene);
  simulate(seconds);
  if (seconds > 0) finishForces(scene, seconds);
  finishBodies();
  sleepCalm(solver_.slice);
  report();
  finishTrajectories(scene, seconds);
}

void World::takeUpChanges() {
  queries.bodies.invalidate();
  scene.joints.index();
  scene.fieldCoverage.draw(scene.fieldIndex);
  if (std::ranges::any_of(scene.obstacles, [](const Obstacle& obstacle) { return !obstacle.velocity.isNone(); }))
    queries.obstacles.invalidate();
  senses_ = scene.contacts.isWatched() && sensors_.areNeeded();
  sensors_.flushCrossings();
  if (!settingsChanged()) return;
  if (!same(scene.gravity, settings_.gravity)) rescaleForces(scene, settings_.gravity);
  disturbAll(scene);
  settings_ = {scene.gravity, scene.damping, scene.bounds};
}

/// Obstacles carry and push bodies, in no time.
void World::jump(double seconds) {
  const bool anyJumps = planJumps(scene, seconds);
  keepSides(scene);
  if (!anyJumps && scene.departed.empty()) return;
  // Heaps are read from the contacts, which do not know yet of bodies that were placed.
  const auto carries = [](const Obstacle& obstacle) { return !obstacle.carried.isNone(); };
  if (placements_ > 0 && (!scene.departed.empty() || std::ranges::any_of(scene.obstacles, carries)))
    solver_.advance(0, 0);
  if (senses_) scene.trails.begin(scene.bodies);
  const u32 shoved = applyJumps(scene, seconds);
  if (shoved > 0) scene.jam.restart();
  placements_ += shoved;
  if (senses_) sensors_.sense(0, 1);
}

/// Wakes what the changes concern, and puts bodies where they may be.
void World::placeBodies(double seconds) {
  planMotion(scene, seconds);
  wakeNearObstacles(scene, seconds);
  wakeContacts(scene);
  if (!scene.anyDisturbed) return;
  scene.jam.retry();
  scene.forEachAwake([&](DynamicBody& body, u32) {
    if (!body.misplaced) return;
    if (body.isRigid()) body.tangledFor = kTangleSlices;
    const Vec before = body.position;
    body.misplaced = scene.mayBeBlocked(before, body.solid().radius);
    if (body.misplaced) eject(scene, body);
    placements_ += same(body.position, before) ? 0 : 1;
  });
  if (seconds > 0 && std::exchange(placements_, 0) >= kCrowd) crowds_.spread(scene);
}

void World::simulate(double seconds) {
  if (scene.disorder >= kMaxDisorder * max(scene.bodies.size(), kMinSorted)) sortBodies(scene);
  const u32 slices = slicesFor(seconds);
  solver_.slice.stepSeconds = seconds;

  for (u32 slice = 0; slice < slices; ++slice) {
    const double start = seconds * slice / slices;
    if (senses_) scene.trails.begin(scene.bodies);
    solver_.advance(start, seconds / slices);
    if (senses_) sensors_.sense(start, start + seconds / slices);
  }
}

/// Fast bodies have many candidates for contact, most of them false, so shorter slices are quicker.
u32 World::slicesFor(double seconds) const {
  const double slices = max(std::ceil(seconds / kMaxSlice), 1.0);
  const double splits = std::ceil(scene.pace * (seconds / slices) / kUsualTravel);
  return static_cast<u32>(slices) * std::bit_ceil(static_cast<u32>(clamp(splits, 1.0, kMaxSplits)));
}

/// Frees the bodies that were squeezed into an obstacle, and takes out rounding.
void World::finishBodies() {
  SolverBodies& bodies = solver_.slice.bodies;
  for (const u32 index : solver_.slice.unsettled) {
    DynamicBody& body = solver_.slice.sceneBody(index);
    if (body.misplaced) {
      const Vec before = body.position;
      eject(scene, body);
      if (!same(body.position, before)) scene.wake(body);
    }
    if (!scene.bounds.holds(body.position, body.radius) && !body.isKinematic())
      body.position = scene.roomFor(body).nearestTo(body.position);
    body.position = kAcceptedNumbers.nearestTo(body.position);
    body.angle = accepted(body.angle);
    body.placedAt = 0;

    bodies.details[index].calm = body.isCalm();
    publish(body);
  }
}

Vec World::exitPoint(const Contact& contact, Vec lastKnown) const {
  if (!contact.solid || !scene.isBall(contact.first) || !scene.isBall(contact.second)) return lastKnown;
  // Of two balls, the slower has stayed nearer to where they parted.
  const DynamicBody& a = scene.bodies[scene.indexOf(contact.first)];
  const DynamicBody& b = scene.bodies[scene.indexOf(contact.second)];
  const Vec normal = scene.contacts.normalAt(contact.place);
  const bool isA = length(a.velocity) <= length(b.velocity);
  return isA ? a.position + normal * a.radius : b.position - normal * b.radius;
}

void World::retireDormantContacts() {
  if (scene.sleepers.size() > 0)
    scene.contacts.retire([&](const Contact& contact) { return scene.isDormant(contact); });
}

void World::report() {
  // A body may leave its neighbours in the very slice that wakes it, so that nothing sees those contacts.
  if (scene.anyDormantStirred)
    scene.contacts.reviveIf([&](const Contact& contact) { return !scene.isDormant(contact); });
  scene.contacts.conclude(events.list, [&](const Contact& contact, Vec known) { return exitPoint(contact, known); });
  retireDormantContacts();
  if (scene.anyDisturbed) std::ranges::fill(scene.disturbed, 0);
  scene.anyDisturbed = scene.anyDormantStirred = false;
}

}  // namespace circlide
