#include "world/kinematic/trajectories.hpp"

#include "math/exact.hpp"

namespace circlide {
namespace {

/// The part of an obstacle's pending moves that is steady motion.
Move steadyPart(const Obstacle& obstacle, double seconds) {
  if (seconds == 0) return {};
  const double distance = length(obstacle.pushed.shift);
  const double most = kMaxPushSpeed * seconds;
  const bool isCapped = distance > most * (1 + kFilter);
  return {isCapped ? obstacle.pushed.shift * (most / distance) : obstacle.pushed.shift, obstacle.pushed.angle};
}

Trajectory trajectoryFrom(const Pose& start, const Move& rate) { return {start, rate, start, start}; }

}  // namespace

bool planJumps(Scene& scene, double seconds) {
  scene.movers.clear();
  for (u32 index = 0; index < scene.obstacles.size(); ++index) {
    Obstacle& obstacle = scene.obstacles[index];
    if (!obstacle.hasMoved() && obstacle.velocity.isNone()) continue;
    const Move steady = steadyPart(obstacle, seconds);
    const Move excess = obstacle.pushed + steady * -1;
    const Move jump = obstacle.carried + excess;
    const Pose start = obstacle.placed.after((jump + steady) * -1);
    obstacle.trajectories[0] = trajectoryFrom(start, jump);
    obstacle.carrying = seconds > 0 ? obstacle.carried.shift / seconds : Vec{};
    obstacle.shoving = seconds > 0 && !isZero(excess.shift) ? steady.shift / seconds : Vec{};
    if (!jump.isNone()) scene.movers.push(index);

    const Move drift = obstacle.velocity * seconds;
    const Box box = obstacle.boxOver(start, jump).joined(obstacle.boxOver(start.after(jump), steady + drift));
    scene.obstacleIndex.set(index, box.joined(obstacle.boxOver(obstacle.placed, drift)));
  }
  scene.obstacleCoverage.draw(scene.obstacleIndex);
  return !scene.movers.empty();
}

void planMotion(Scene& scene, double seconds) {
  scene.movers.clear();
  for (u32 index = 0; index < scene.obstacles.size(); ++index) {
    Obstacle& obstacle = scene.obstacles[index];
    if (!obstacle.hasMoved() && obstacle.velocity.isNone()) continue;
    const Move steady = steadyPart(obstacle, seconds);
    const Move rate = seconds > 0 ? steady * (1 / seconds) + obstacle.velocity : obstacle.velocity;
    obstacle.trajectories = {trajectoryFrom(obstacle.placed.after(steady * -1), rate),
                             trajectoryFrom(obstacle.placed, obstacle.velocity)};
    if (!rate.isNone() || !obstacle.velocity.isNone()) scene.movers.push(index);
  }
}

void finishTrajectories(Scene& scene, double seconds) {
  for (u32 index = 0; index < scene.obstacles.size(); ++index) {
    Obstacle& obstacle = scene.obstacles[index];
    const bool moves = obstacle.hasMoved() || !obstacle.velocity.isNone();
    obstacle.movedAt = obstacle.shapedAt = 0;
    obstacle.changed = false;
    if (obstacle.former.shape) obstacle.former = {};
    if (!moves) continue;
    obstacle.placed = obstacle.placed.after(obstacle.velocity * seconds);
    obstacle.placed.shift = kAcceptedNumbers.nearestTo(obstacle.placed.shift);
    obstacle.pushed = obstacle.carried = {};
    obstacle.carrying = obstacle.shoving = {};
    obstacle.settle();
    scene.obstacleIndex.set(index, obstacle.boxAt(obstacle.placed));
  }
  scene.movers.clear();
  scene.departed.clear();
  scene.moves = 0;
}

}  // namespace circlide
