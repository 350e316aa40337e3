#include "world/kinematic/heaps.hpp"

#include <algorithm>

namespace circlide {
namespace {

/// Whether something in the given direction from a support rests on it. With no gravity everything that touches does.
bool restsOn(Vec direction, Vec gravity) { return dot(direction, gravity) <= -kRestingSine * length(gravity); }

/// Each body that rests on another, as the id of the lower in the high half and the upper's in the low. They are
/// sorted, so nothing depends on the order of the contacts.
Array<u64> findResting(Scene& scene) {
  Array<u64> resting;
  const auto wasPlaced = [&](u32 id) {
    return scene.indexOf(id) != kNone && scene.bodies[scene.indexOf(id)].placedAt > 0;
  };
  scene.contacts.forEach([&](const Contact& contact) {
    const bool isStale =
        !scene.contacts.isCurrent(contact.place) && (wasPlaced(contact.first) || wasPlaced(contact.second));
    if (!contact.solid || isStale) return;
    const Vec normal = scene.normalOf(contact);
    if (restsOn(normal, scene.gravity)) resting.push(u64{contact.first} << 32 | contact.second);
    if (restsOn(-normal, scene.gravity)) resting.push(u64{contact.second} << 32 | contact.first);
  });
  std::sort(resting.begin(), resting.end());
  return resting;
}

}  // namespace

Heaps::Heaps(Scene& scene) : scene_(scene) {
  riding_.reset(scene.bodies.size(), 0xFF);
  for (const Carrier& carrier : scene.departed) carriers_.push(carrier);
  Array<u32> byObstacle;
  byObstacle.reset(scene.obstacles.size(), 0xFF);
  for (const u32 index : scene.movers) {
    const Obstacle& obstacle = scene.obstacles[index];
    if (obstacle.carried.isNone() || obstacle.sensor) continue;
    byObstacle[index] = carriers_.size();
    carriers_.push(obstacle.asCarrier());
  }
  if (carriers_.empty()) return;
  boardNear(byObstacle);

  const Array<u64> resting = findResting(scene);
  const auto boardAllOn = [&](u32 id, u32 carrier) {
    for (const u64* pair = std::lower_bound(resting.begin(), resting.end(), u64{id} << 32);
         pair != resting.end() && *pair >> 32 == id; ++pair) {
      board(scene.indexOf(static_cast<u32>(*pair)), carrier);
    }
  };
  for (u32 carrier = 0; carrier < carriers_.size(); ++carrier) boardAllOn(carriers_[carrier].id, carrier);
  for (u32 done = 0; done < riders_.size(); ++done) boardAllOn(scene.bodies[riders_[done]].id, riding_[riders_[done]]);
}

/// Boards the bodies that hop on a carrier, which are too far from it for a contact.
void Heaps::boardNear(const Array<u32>& byObstacle) {
  for (u32 index = 0; index < scene_.bodies.size(); ++index) {
    const DynamicBody& body = scene_.bodies[index];
    if (body.asleep || body.isRigid() || !scene_.obstacleCoverage.mayReach(body.position, body.radius + kCarryGap))
      continue;
    Search search = Search::near(body.circle().box(), kCarryGap);
    scene_.obstacleIndex.walk(search, [&](u32 which) {
      const Obstacle& obstacle = scene_.obstacles[which];
      if (byObstacle[which] == kNone || !scene_.blocks(obstacle, body) || obstacle.isPassedBy(body)) return;
      const Meeting before = obstacle.meet(obstacle.trajectories[0].start, body.solid(), Detail::Gap, kCarryGap);
      if (before.gap <= kCarryGap && restsOn(before.normal, scene_.gravity)) board(index, byObstacle[which]);
    });
  }
}

void Heaps::board(u32 body, u32 carrier) {
  if (body == kNone || riding_[body] != kNone) return;
  const DynamicBody& rider = scene_.bodies[body];
  if (rider.isIntangible() || rider.placedAt > carriers_[carrier].movedAt) return;
  riding_[body] = carrier;
  riders_.push(body);
}

}  // namespace circlide
