#include "world/edit/changes.hpp"

#include <algorithm>

#include "world/placement/eject.hpp"

namespace circlide {
namespace {

void wakeNearChanged(Scene& scene) {
  for (DynamicBody& body : scene.bodies) {
    if (!scene.obstacleCoverage.mayReach(body.position, body.radius + kExitGap)) continue;
    Search search = Search::near(body.circle().box(), kExitGap);
    scene.obstacleIndex.walk(search, [&](u32 index) {
      const Obstacle& obstacle = scene.obstacles[index];
      if (!obstacle.changed || !scene.blocks(obstacle, body)) return;
      if (obstacle.meet(obstacle.trajectoryFor(body).now, body.solid(), Detail::Gap, kExitGap).gap > kExitGap) return;
      body.misplaced = true;
      scene.disturb(body);
    });
  }
}

void wakeNearMoving(Scene& scene, u32 index, double seconds) {
  const Obstacle& obstacle = scene.obstacles[index];
  const Trajectory& trajectory = obstacle.trajectories[0];
  const Box box = scene.obstacleIndex.box(index);
  if (obstacle.sensor || obstacle.shape->parts.empty()) return;
  Array<u32> reached;
  scene.sleepers.forEachMeeting({box.centre(), length(box.size()) / 2 + kExitGap}, [&](u32 id, const Circle& circle) {
    const DynamicBody& body = scene.bodies[scene.indexOf(id)];
    if (!box.grown(kExitGap).meets(circle.box()) || !scene.blocks(obstacle, body) || body.isKinematic()) return;
    const double reach = kExitGap + trajectory.speedIn(circle) * seconds;
    if (obstacle.meet(trajectory.now, body.solid(), Detail::Gap, reach).gap <= reach) reached.push(scene.indexOf(id));
  });
  for (const u32 body : reached) scene.wake(scene.bodies[body]);
}

}  // namespace

void disturbAll(Scene& scene) {
  for (DynamicBody& body : scene.bodies) {
    scene.disturb(body);
    body.misplaced = true;
  }
}

void rescaleForces(Scene& scene, Vec formerGravity) {
  if (isZero(formerGravity)) return;
  const auto factor =
      static_cast<float>(clamp(dot(scene.gravity, formerGravity) / dot(formerGravity, formerGravity), 0.0, 2.0));
  scene.contacts.scaleForces(factor);
  for (Joint& joint : scene.joints.all) {
    if (joint.angularFrequency() < kInfinity) continue;
    joint.force *= factor;
    joint.torque *= factor;
  }
  for (DynamicBody& body : scene.bodies) {
    body.support *= factor;
    body.angularSupport *= factor;
  }
}

void keepSides(Scene& scene) {
  for (const Obstacle& obstacle : scene.obstacles) {
    if (!obstacle.former.shape || !obstacle.hollow) continue;
    for (DynamicBody& body : scene.bodies) {
      if (!scene.blocks(obstacle, body) || !keepSide(obstacle, body)) continue;
      body.misplaced = true;
      scene.disturb(body);
    }
  }
}

void wakeContacts(Scene& scene) {
  const auto look = [&](const Contact& contact) {
    if ((scene.disturbed[contact.first] | scene.disturbed[contact.second]) == 0) return;
    scene.contacts.revive(contact.place);
    for (const u32 id : {contact.first, contact.second}) {
      if (contact.solid && scene.indexOf(id) != kNone) scene.wake(scene.bodies[scene.indexOf(id)]);
    }
  };
  if (scene.anyDormantStirred) {
    scene.contacts.forEach(look);
  } else if (scene.anyDisturbed) {
    scene.contacts.forEachLive(look);
  }
}

void wakeNearObstacles(Scene& scene, double seconds) {
  if (std::ranges::any_of(scene.obstacles, &Obstacle::changed)) wakeNearChanged(scene);
  for (const u32 index : scene.movers) wakeNearMoving(scene, index, seconds);
}

}  // namespace circlide
