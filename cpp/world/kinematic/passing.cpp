#include "world/kinematic/passing.hpp"

#include "scene/narrow_phase.hpp"

namespace circlide {
namespace {

bool isDeeperThan(const Scene& scene, const Obstacle& obstacle, const DynamicBody& body, double depth,
                  NarrowPhase& narrowPhase) {
  if (obstacle.meet(obstacle.placed, body.solid(), Detail::Gap, 0).gap >= -depth) return false;
  if (!body.isRigid()) return true;
  narrowPhase.begin(scene.hullOf(body), poseOf(body), 0, 0);
  narrowPhase.against(obstacle, obstacle.placed);
  return narrowPhase.clearance() < -depth || narrowPhase.isBuriedIn(obstacle, obstacle.placed);
}

}  // namespace

void updatePassed(Scene& scene) {
  NarrowPhase narrowPhase;
  for (Obstacle& obstacle : scene.obstacles) {
    if (!obstacle.passesOver && obstacle.passed.empty()) continue;
    const Box box = obstacle.boxAt(obstacle.placed);
    Array<u32> passed;
    for (const u32 id : obstacle.passed) {
      if (scene.indexOf(id) != kNone && isDeeperThan(scene, obstacle, scene.bodyWith(id), 0, narrowPhase))
        passed.push(id);
    }
    for (u32 index = 0; obstacle.passesOver && index < scene.bodies.size(); ++index) {
      // What rests on it has sunk in a little.
      const DynamicBody& body = scene.bodies[index];
      if (box.meets(body.circle().box()) && !obstacle.hasPassed(body) &&
          isDeeperThan(scene, obstacle, body, body.isRigid() ? kMaxHullSink : maxSinkOf(body), narrowPhase))
        passed.push(body.id);
    }
    std::ranges::sort(passed);
    obstacle.passed = std::move(passed);
    obstacle.passesOver = false;
  }
}

}  // namespace circlide
