// The order of a step. solve/solver.cpp has the order of a slice.

#include <algorithm>

#include "scene/order.hpp"
#include "solve/sleep.hpp"
#include "world/changes.hpp"
#include "world/courses.hpp"
#include "world/eject.hpp"
#include "world/jumps.hpp"
#include "world/passing.hpp"
#include "world/world.hpp"

namespace circlide {
namespace {

/// s. Anything shorter counts as no time.
constexpr double kShortestStep = 1e-12;

/// Leaves a scene fit for use between steps, also after one that failed.
struct StepGuard {
  explicit StepGuard(Scene& stepped) : scene(stepped) {}
  StepGuard(const StepGuard&) = delete;
  StepGuard& operator=(const StepGuard&) = delete;
  ~StepGuard() {
    scene.trails.stop();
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
    advance(seconds < kShortestStep ? 0 : lesser(seconds, kLongestStep));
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
  placeBalls(seconds);
  simulate(seconds);
  finishBalls();
  sleepCalm(solver_.slice, [&](const Ball& ball) { publish(ball); });
  report();
  finishCourses(scene, seconds);
}

void World::takeUpChanges() {
  queries.balls.invalidate();
  scene.springs.index();
  if (std::ranges::any_of(scene.obstacles, [](const Obstacle& obstacle) { return !obstacle.velocity.isNone(); }))
    queries.obstacles.invalidate();
  senses_ = isWatched_ && sensors_.areNeeded();
  sensors_.flushCrossings();
  if (!settingsChanged()) return;
  if (!same(scene.gravity, settings_.gravity)) rescaleForces(scene, settings_.gravity);
  disturbAll(scene);
  settings_ = {scene.gravity, scene.damping, scene.bounds};
}

/// Obstacles carry and push balls, in no time.
void World::jump(double seconds) {
  const bool anyJumps = planJumps(scene, seconds);
  keepSides(scene);
  if (!anyJumps && scene.departed.empty()) return;
  // Heaps are read from the contacts, which do not know yet of balls that were placed.
  const auto carries = [](const Obstacle& obstacle) { return !obstacle.carried.isNone(); };
  if (placements_ > 0 && (!scene.departed.empty() || std::ranges::any_of(scene.obstacles, carries)))
    solver_.advance(0, 0);
  if (senses_) scene.trails.begin(scene.balls);
  placements_ += applyJumps(scene, seconds);
  if (senses_) sensors_.sense(0, 1);
}

/// Wakes what the changes concern, and puts balls where they may be.
void World::placeBalls(double seconds) {
  planMotion(scene, seconds);
  wakeNearObstacles(scene, seconds);
  wakeContacts(scene);
  if (!scene.anyDisturbed) return;
  scene.forEachAwake([&](Ball& ball, u32) {
    if (!ball.misplaced) return;
    const Vec before = ball.position;
    ball.misplaced = scene.mayBeBlocked(before, ball.solid().radius);
    if (ball.misplaced) eject(scene, ball);
    placements_ += same(ball.position, before) ? 0 : 1;
  });
  if (seconds > 0 && std::exchange(placements_, 0) >= kCrowd) crowds_.spread(scene);
}

void World::simulate(double seconds) {
  if (scene.disorder >= kMostDisorder * greater(scene.balls.size(), kFewestSorted)) sortBalls(scene);
  const u32 slices = slicesFor(seconds);
  solver_.slice.stepSeconds = seconds;
  for (u32 slice = 0; slice < slices; ++slice) {
    const double start = seconds * slice / slices;
    if (senses_) scene.trails.begin(scene.balls);
    solver_.advance(start, seconds / slices);
    if (senses_) sensors_.sense(start, start + seconds / slices);
  }
}

/// Fast balls have many candidates for contact, most of them false, so shorter slices are quicker.
u32 World::slicesFor(double seconds) const {
  const double slices = greater(std::ceil(seconds / kLongestSlice), 1.0);
  const double splits = std::ceil(scene.pace * (seconds / slices) / kUsualTravel);
  return static_cast<u32>(slices * clamped(splits, 1.0, kMostSplits));
}

/// Frees the balls that were squeezed into an obstacle, takes out rounding, and publishes them.
void World::finishBalls() {
  Bodies& bodies = solver_.slice.bodies;
  for (u32 body = 1; body < bodies.size(); ++body) {
    if (bodies.details[body].pinned) continue;
    Ball& ball = solver_.slice.ballOf(body);
    if (ball.misplaced) {
      const Vec before = ball.position;
      eject(scene, ball);
      if (!same(ball.position, before)) scene.wake(ball);
    }
    if (!scene.bounds.holds(ball.position, ball.radius) && !ball.isKinematic())
      ball.position = scene.roomFor(ball).nearestTo(ball.position);
    ball.position = kAcceptedNumbers.nearestTo(ball.position);
    ball.velocity = kAcceptedNumbers.nearestTo(ball.velocity);
    ball.angle = accepted(ball.angle);
    ball.angularVelocity = accepted(ball.angularVelocity);
    ball.placedAt = 0;
    ball.carried = f32x2{};
    bodies.details[body].calm = ball.isCalm();
    publish(ball);
  }
}

Vec World::exitPoint(const Contact& contact, Vec lastKnown) const {
  if (!contact.solid || scene.indexOf(contact.first) == kNone || scene.indexOf(contact.second) == kNone)
    return lastKnown;
  // Of two balls, the slower has stayed nearer to where they parted.
  const Ball& a = scene.balls[scene.indexOf(contact.first)];
  const Ball& b = scene.balls[scene.indexOf(contact.second)];
  if (a.isRigid() || b.isRigid()) return lastKnown;
  const bool isA = length(a.velocity) <= length(b.velocity);
  return isA ? a.position + widened(contact.normal) * a.radius : b.position - widened(contact.normal) * b.radius;
}

void World::retireDormantContacts() {
  if (scene.sleepers.size() > 0)
    scene.contacts.retire([&](const Contact& contact) { return scene.isDormant(contact); });
}

void World::report() {
  // A ball may leave its neighbours in the very slice that wakes it, so that nothing sees those contacts.
  if (scene.anyDormantStirred)
    scene.contacts.reviveIf([&](const Contact& contact) { return !scene.isDormant(contact); });
  scene.contacts.conclude(isWatched_ ? &events.list : nullptr,
                          [&](const Contact& contact, Vec known) { return exitPoint(contact, known); });
  retireDormantContacts();
  if (scene.anyDisturbed) std::ranges::fill(scene.disturbed, 0);
  scene.anyDisturbed = scene.anyDormantStirred = false;
}

}  // namespace circlide
