// Adding, changing and removing fields and springs.

#include "world/world.hpp"

namespace circlide {
namespace {

void wakeWithin(Scene& scene, const ForceField& field) {
  if (field.strength == 0 || scene.sleepers.size() == 0) return;
  Array<u32> reached;
  scene.sleepers.forEachMeeting({field.point, min(field.radius, 4 * kAcceptedNumbers.high.x)},
                                [&](u32 id, const Circle&) {
                                  if (field.actsOn(scene.bodyWith(id)) && field.reaches(scene.bodyWith(id).position))
                                    reached.push(id);
                                });
  for (const u32 id : reached) scene.wake(scene.bodyWith(id));
}

/// With `meetsAnew`, whether the two collide has changed.
void wakeEnds(Scene& scene, const Spring& spring, bool meetsAnew) {
  for (const u32 id : {spring.a, spring.b}) {
    if (scene.indexOf(id) == kNone) continue;
    meetsAnew ? scene.disturb(scene.bodyWith(id)) : scene.wake(scene.bodyWith(id));
  }
}

}  // namespace

void World::setField(u32 index, const ForceField& field) {
  scene.fields.extend(index + 1, {});
  wakeWithin(scene, std::exchange(scene.fields[index], field));
  wakeWithin(scene, field);
}

void World::removeField(u32 index) {
  wakeWithin(scene, scene.fields[index]);
  scene.fields.removeAt(index);
}

void World::addSpring(u32 a, u32 b, Vec anchorA, Vec anchorB, bool isGrab) {
  scene.springs.all.push({.a = a, .b = b, .anchorA = anchorA, .anchorB = anchorB, .isGrab = isGrab});
  scene.springs.invalidate();
  wakeEnds(scene, scene.springs.all.back(), false);
}

void World::tuneSpring(u32 index, double length, double frequency, double dampingRatio, bool slack, bool collide) {
  Spring& spring = scene.springs.all[index];
  spring.length = flushed(length);
  spring.frequency = frequency;
  spring.dampingRatio = dampingRatio;
  spring.slack = slack;
  const bool meetsAnew = std::exchange(spring.collide, collide) != collide;
  if (meetsAnew) scene.springs.invalidate();
  wakeEnds(scene, spring, meetsAnew);
}

void World::anchorSpring(u32 index, Vec anchorA, Vec anchorB) {
  Spring& spring = scene.springs.all[index];
  if (same(anchorA, spring.anchorA) && same(anchorB, spring.anchorB)) return;
  spring.anchorA = anchorA;
  spring.lag += anchorB - std::exchange(spring.anchorB, anchorB);
  wakeEnds(scene, spring, false);
}

void World::removeSpring(u32 index) {
  wakeEnds(scene, scene.springs.all[index], !scene.springs.all[index].collide);
  scene.springs.all.removeAt(index);
  scene.springs.invalidate();
}

}  // namespace circlide
