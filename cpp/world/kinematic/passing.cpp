#include "world/kinematic/passing.hpp"

#include "scene/narrow_phase.hpp"

namespace circlide {
namespace {

bool isDeeperThan(const Scene& scene, const Obstacle& obstacle, const Pose& pose, const DynamicBody& body, double depth,
                  NarrowPhase& narrowPhase) {
  if (obstacle.meet(pose, body.solid(), Detail::Gap, 0).gap >= -depth) return false;
  if (!body.isRigid()) return true;
  narrowPhase.begin(scene.hullOf(body), poseOf(body), 0, 0);
  narrowPhase.against(obstacle, pose);
  return narrowPhase.clearance() < -depth || narrowPhase.isBuriedIn(obstacle, pose);
}

}  // namespace

void updatePassed(Scene& scene) {
  NarrowPhase narrowPhase;
  for (Obstacle& obstacle : scene.obstacles) {
    if (!obstacle.passesOver && obstacle.passed.empty()) continue;
    const Box box = obstacle.boxAt(obstacle.placed);
    Array<u32> passed;
    for (const u32 id : obstacle.passed) {
      if (scene.indexOf(id) != kNone &&
          isDeeperThan(scene, obstacle, obstacle.placed, scene.bodyWith(id), 0, narrowPhase))
        passed.push(id);
    }
    for (u32 index = 0; obstacle.passesOver && index < scene.bodies.size(); ++index) {
      // What rests on it has sunk in a little.
      const DynamicBody& body = scene.bodies[index];
      if (box.meets(body.circle().box()) && !obstacle.hasPassed(body) &&
          isDeeperThan(scene, obstacle, obstacle.placed, body, body.isRigid() ? kMaxHullSink : maxSinkOf(body),
                       narrowPhase))
        passed.push(body.id);
    }
    std::ranges::sort(passed);
    obstacle.passed = std::move(passed);
    obstacle.passesOver = false;
  }
}

void beginPassing(Scene& scene) {
  if (std::ranges::none_of(scene.obstacles, &Obstacle::oneWay)) return;
  NarrowPhase narrowPhase;
  scene.forEachAwake([&](const DynamicBody& body, u32) {
    if (!scene.obstacleCoverage.mayReach(body.position, body.solid().radius)) return;
    Search search = Search::near(body.solid().box());
    scene.obstacleIndex.walk(search, [&](u32 index) {
      Obstacle& obstacle = scene.obstacles[index];
      if (!obstacle.oneWay || !scene.blocks(obstacle, body) ||
          !isDeeperThan(scene, obstacle, obstacle.trajectoryFor(body).now, body,
                        Obstacle::oneWayDepth(body.solid().radius), narrowPhase))
        return;
      obstacle.passed.push(body.id);
      std::ranges::sort(obstacle.passed);
    });
  });
}

}  // namespace circlide
