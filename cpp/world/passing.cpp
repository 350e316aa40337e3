#include "world/passing.hpp"

#include "scene/gauge.hpp"

namespace circlide {
namespace {

bool isDeeperThan(const Scene& scene, const Obstacle& obstacle, const Ball& ball, double depth, Gauge& gauge) {
  if (obstacle.meet(obstacle.placed, ball.solid(), Detail::Gap, 0).gap >= -depth) return false;
  if (!ball.isRigid()) return true;
  gauge.begin(scene.hullOf(ball), poseOf(ball), 0, 0);
  gauge.against(obstacle, obstacle.placed);
  return gauge.clearance() < -depth || gauge.isBuriedIn(obstacle, obstacle.placed);
}

}  // namespace

void updatePassed(Scene& scene) {
  Gauge gauge;
  for (Obstacle& obstacle : scene.obstacles) {
    if (!obstacle.passesOver && obstacle.passed.empty()) continue;
    const Box box = obstacle.boxAt(obstacle.placed);
    Array<u32> passed;
    for (const u32 id : obstacle.passed) {
      if (scene.indexOf(id) != kNone && isDeeperThan(scene, obstacle, scene.ballWith(id), 0, gauge)) passed.push(id);
    }
    for (u32 index = 0; obstacle.passesOver && index < scene.balls.size(); ++index) {
      // What rests on it has sunk in a little.
      const Ball& ball = scene.balls[index];
      if (box.meets(ball.circle().box()) && !obstacle.hasPassed(ball) &&
          isDeeperThan(scene, obstacle, ball, ball.isRigid() ? kMostHullSink : mostSinkOf(ball), gauge))
        passed.push(ball.id);
    }
    std::ranges::sort(passed);
    obstacle.passed = std::move(passed);
    obstacle.passesOver = false;
  }
}

}  // namespace circlide
