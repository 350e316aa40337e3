// Adding, changing and removing fields and joints, and applying forces.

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

void setCollide(Scene& scene, Joint& joint, bool collide) {
  const bool meetsAnew = std::exchange(joint.collide, collide) != collide;
  if (meetsAnew) scene.joints.invalidate();
  wakeEnds(scene, joint, meetsAnew);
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

void World::applyLoad(u32 id, const Move& load) {
  scene.forcings.extend(id + 1, {});
  Move& sum = scene.forcings[id].load;
  sum = {kAcceptedNumbers.nearestTo(sum.shift + load.shift), accepted(sum.angle + load.angle)};
  scene.anyLoad = true;
  scene.wake(scene.bodyWith(id));
}

void World::addJoint(JointKind kind, u32 a, u32 b, Vec anchorA, Vec anchorB) {
  Joint joint{.a = a, .b = b, .anchorA = anchorA, .anchorB = anchorB, .kind = kind};
  if (joint.isArticulated()) joint.frequency = kInfinity;
  scene.joints.add(joint);
  wakeEnds(scene, joint, false);
}

void World::tuneSpring(u32 index, double length, double frequency, double dampingRatio, bool slack, bool collide) {
  Joint& joint = scene.joints.all[index];
  joint.length = flushed(length);
  joint.frequency = frequency;
  joint.dampingRatio = dampingRatio;
  joint.slack = slack;
  setCollide(scene, joint, collide);
}

void World::articulate(u32 index, const Articulation& articulation, bool collide) {
  scene.joints.articulations[index] = articulation;
  setCollide(scene, scene.joints.all[index], collide);
}

void World::anchorJoint(u32 index, Vec anchorA, Vec anchorB) {
  Joint& joint = scene.joints.all[index];
  if (same(anchorA, joint.anchorA) && same(anchorB, joint.anchorB)) return;
  joint.anchorA = anchorA;
  if (joint.b == kNone) joint.lag += anchorB - joint.anchorB;
  scene.joints.anyLag = true;
  joint.anchorB = anchorB;
  wakeEnds(scene, joint, false);
}

void World::removeJoint(u32 index) {
  wakeEnds(scene, scene.joints.all[index], !scene.joints.all[index].collide);
  scene.joints.removeAt(index);
}

}  // namespace circlide
