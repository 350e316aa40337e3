#include "world/kinematic/passing.hpp"

#include "scene/narrow_phase.hpp"

namespace circlide {
namespace {

bool isDeeperThan(const Scene& scene, const Obstacle& obstacle, const DynamicBody& body, double depth,
                  NarrowPhase& narrowPhase) {
  const Pose& pose = obstacle.placed;
  if (obstacle.meet(pose, body.solid(), Detail::Gap, 0).gap >= -depth) return false;
  if (!body.isRigid()) return true;
  narrowPhase.begin(scene.hullOf(body), poseOf(body), 0, 0);
  narrowPhase.against(obstacle, pose);
  return narrowPhase.clearance() < -depth || narrowPhase.isBuriedIn(obstacle, pose);
}

/// Visits a passage for each edge that a body is further into than `depth`.
void forEachPassage(const Scene& scene, const Obstacle& obstacle, const DynamicBody& body, double depth,
                    NarrowPhase& narrowPhase, Callback<void(Passage)> visit) {
  const Pose& pose = obstacle.trajectoryFor(body).now;
  if (body.isRigid()) {
    narrowPhase.begin(scene.hullOf(body), poseOf(body), 0, 0);
    narrowPhase.against(obstacle, pose);
    for (const Manifold& manifold : narrowPhase.manifolds()) {
      if (manifold.gap() < -depth) visit(obstacle.passageAt(body.id, manifold.pieceB));
    }
    return;
  }
  const Circle local{pose.toLocal(body.position) - obstacle.shape->origin, body.solid().radius};
  Search search = Search::near(local.box());
  obstacle.walkEdges(search, [&](u32 edge) {
    if (obstacle.shape->edges[edge].gapTo(local) < -depth) visit(obstacle.passageAt(body.id, edge));
  });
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

void updatePassages(Scene& scene) {
  if (std::ranges::none_of(scene.obstacles, &Obstacle::oneWay)) return;
  NarrowPhase narrowPhase;
  for (Obstacle& obstacle : scene.obstacles) {
    obstacle.passages.removeIf([&](Passage passage) {
      if (scene.indexOf(passage.body) == kNone) return true;
      bool isClear = true;
      forEachPassage(scene, obstacle, scene.bodyWith(passage.body), 0, narrowPhase,
                     [&](Passage each) { isClear &= each != passage; });
      return isClear;
    });
  }
  scene.forEachAwake([&](const DynamicBody& body, u32) {
    if (!scene.obstacleCoverage.mayReach(body.position, body.solid().radius)) return;
    Search search = Search::near(body.solid().box());
    scene.obstacleIndex.walk(search, [&](u32 index) {
      Obstacle& obstacle = scene.obstacles[index];
      if (!obstacle.oneWay || !scene.blocks(obstacle, body)) return;
      Array<Passage>& passages = obstacle.passages;
      const double depth = Obstacle::oneWayDepth(body.solid().radius);
      forEachPassage(scene, obstacle, body, depth, narrowPhase, [&](Passage passage) {
        if (std::ranges::binary_search(passages, passage)) return;
        passages.push(passage);
        std::rotate(std::upper_bound(passages.begin(), passages.end() - 1, passage), passages.end() - 1,
                    passages.end());
      });
    });
  });
}

}  // namespace circlide
