#include "world/changes.hpp"

#include <algorithm>

#include "world/eject.hpp"

namespace circlide {
namespace {

void wakeNearChanged(Scene& scene) {
  for (Ball& ball : scene.balls) {
    if (!scene.obstacleCoverage.mayReach(ball.position, ball.radius + kExitGap)) continue;
    Search search = Search::near(ball.circle().box(), kExitGap);
    scene.obstacleIndex.walk(search, [&](u32 index) {
      const Obstacle& obstacle = scene.obstacles[index];
      if (!obstacle.changed || !scene.blocks(obstacle, ball)) return;
      if (obstacle.meet(obstacle.courseFor(ball).now, ball.solid(), Detail::Gap, kExitGap).gap > kExitGap) return;
      ball.misplaced = true;
      scene.disturb(ball);
    });
  }
}

void wakeNearMoving(Scene& scene, u32 index, double seconds) {
  const Obstacle& obstacle = scene.obstacles[index];
  const Course& course = obstacle.courses[0];
  const Box box = scene.obstacleIndex.box(index);
  if (obstacle.sensor || obstacle.shape->parts.empty()) return;
  Array<u32> reached;
  scene.sleepers.forEachMeeting({box.centre(), length(box.size()) / 2 + kExitGap}, [&](u32 id, const Circle& circle) {
    const Ball& ball = scene.balls[scene.indexOf(id)];
    if (!box.grown(kExitGap).meets(circle.box()) || !scene.blocks(obstacle, ball) || ball.isKinematic()) return;
    const double reach = kExitGap + course.speedIn(circle) * seconds;
    if (obstacle.meet(course.now, ball.solid(), Detail::Gap, reach).gap <= reach) reached.push(scene.indexOf(id));
  });
  for (const u32 ball : reached) scene.wake(scene.balls[ball]);
}

}  // namespace

void disturbAll(Scene& scene) {
  for (Ball& ball : scene.balls) {
    scene.disturb(ball);
    ball.misplaced = true;
  }
}

void rescaleForces(Scene& scene, Vec formerGravity) {
  if (isZero(formerGravity)) return;
  const auto factor =
      static_cast<float>(clamped(dot(scene.gravity, formerGravity) / dot(formerGravity, formerGravity), 0.0, 2.0));
  scene.contacts.scaleForces(factor);
  for (Ball& ball : scene.balls) {
    ball.support *= factor;
    ball.angularSupport *= factor;
  }
}

void keepSides(Scene& scene) {
  for (const Obstacle& obstacle : scene.obstacles) {
    if (!obstacle.former.shape || !obstacle.hollow) continue;
    for (Ball& ball : scene.balls) {
      if (!scene.blocks(obstacle, ball) || !keepSide(obstacle, ball)) continue;
      ball.misplaced = true;
      scene.disturb(ball);
    }
  }
}

void wakeContacts(Scene& scene) {
  const auto look = [&](Contact& contact) {
    if ((scene.disturbed[contact.first] | scene.disturbed[contact.second]) == 0) return;
    scene.contacts.revive(contact);
    for (const u32 id : {contact.first, contact.second}) {
      if (contact.solid && scene.indexOf(id) != kNone) scene.wake(scene.balls[scene.indexOf(id)]);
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
