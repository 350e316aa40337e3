// Adding, changing and removing fields and springs.

#include "world/world.hpp"

namespace circlide {
namespace {

void wakeWithin(Scene& scene, const ForceField& field) {
  if (field.strength == 0 || scene.sleepers.size() == 0) return;
  Array<u32> reached;
  scene.sleepers.forEachMeeting(field.circle(), [&](u32 id, const Circle&) {
    if (field.actsOn(scene.bodyWith(id)) && field.reaches(scene.bodyWith(id).position)) reached.push(id);
  });
  for (const u32 id : reached) scene.wake(scene.bodyWith(id));
}

/// With `meetsAnew`, whether the two collide has changed.
void wakeEnds(Scene& scene, const Joint& joint, bool meetsAnew) {
  for (const u32 id : {joint.a, joint.b}) {
    if (scene.indexOf(id) == kNone) continue;
    meetsAnew ? scene.disturb(scene.bodyWith(id)) : scene.wake(scene.bodyWith(id));
  }
}

}  // namespace

void World::setField(u32 index, const ForceField& field) {
  scene.fieldIndex.makeRoom();
  scene.fields.extend(index + 1, {});
  scene.fieldIndex.set(index, field.circle().box());
  wakeWithin(scene, std::exchange(scene.fields[index], field));
  wakeWithin(scene, field);
}

void World::removeField(u32 index) {
  wakeWithin(scene, scene.fields[index]);
  scene.fields.removeAt(index);
  scene.fieldIndex.removeAt(index);
}

void World::addSpring(u32 a, u32 b, Vec anchorA, Vec anchorB, bool isGrab) {
  scene.joints.all.push({.a = a, .b = b, .anchorA = anchorA, .anchorB = anchorB, .isGrab = isGrab});
  scene.joints.invalidate();
  wakeEnds(scene, scene.joints.all.back(), false);
}

void World::tuneSpring(u32 index, double length, double frequency, double dampingRatio, bool slack, bool collide) {
  Joint& joint = scene.joints.all[index];
  joint.length = flushed(length);
  joint.frequency = frequency;
  joint.dampingRatio = dampingRatio;
  joint.slack = slack;
  const bool meetsAnew = std::exchange(joint.collide, collide) != collide;
  if (meetsAnew) scene.joints.invalidate();
  wakeEnds(scene, joint, meetsAnew);
}

void World::anchorSpring(u32 index, Vec anchorA, Vec anchorB) {
  Joint& joint = scene.joints.all[index];
  if (same(anchorA, joint.anchorA) && same(anchorB, joint.anchorB)) return;
  joint.anchorA = anchorA;
  if (joint.b == kNone) joint.lag += anchorB - joint.anchorB;
  scene.joints.anyLag = true;
  joint.anchorB = anchorB;
  wakeEnds(scene, joint, false);
}

void World::removeSpring(u32 index) {
  wakeEnds(scene, scene.joints.all[index], !scene.joints.all[index].collide);
  scene.joints.all.removeAt(index);
  scene.joints.invalidate();
}

}  // namespace circlide
