// The settings of a world.

#include "world/world.hpp"

#include <algorithm>

#include "world/edit/changes.hpp"

namespace circlide {

namespace {

/// Where a contact touches, worked out from the bodies. For a rigid body that bears no load it is only near.
Touch touchOf(const Scene& scene, const Contact& contact) {
  const Vec normal = scene.normalOf(contact);
  const bool isFirst = scene.indexOf(contact.first) != kNone && !scene.isBall(contact.second);
  const u32 index = scene.indexOf(isFirst ? contact.first : contact.second);
  if (index == kNone) return {Vec{}, normal};
  const DynamicBody& body = scene.bodies[index];
  const u32 point = scene.contacts.loadOf(contact.place).firstPoint;
  if (body.isRigid() && point != kNone) return {body.position + widened(scene.contacts.point(point).arm), normal};
  return {body.position + normal * (scene.coreOf(body).radius * (isFirst ? 1 : -1)), normal};
}

}  // namespace

World::World(bool spins) {
  scene.spins = spins;
  makeRoomFor(kWalls);
}

void World::makeRoomFor(u32 id) {
  scene.indices.extend(id + 1, kNone);
  scene.disturbed.extend(id + 1, 0);
}

void World::writeBody(Body& body, Field field, double value) {
  if (field == Field::Restitution) body.restitution = static_cast<float>(value);
  if (field == Field::Friction) body.friction = static_cast<float>(value);
  if (field == Field::Layer) body.layer = static_cast<u8>(value);
  if (field == Field::Sensor) body.sensor = value != 0;
}

void World::ignore(u32 layerA, u32 layerB) {
  if (!scene.layersMeet(layerA, layerB)) return;
  if (scene.ignored.empty()) scene.ignored.reset(kMaxLayers * kMaxLayers / 8);
  for (const u32 bit : {layerA * kMaxLayers + layerB, layerB * kMaxLayers + layerA}) {
    scene.ignored[bit / 8] |= 1U << bit % 8;
  }
  disturbAll(scene);
}

void World::configure(Tape& tape) {
  scene.gravity = tape.vec();
  scene.damping = tape.number();
  scene.sleeps = tape.count() != 0;
  const Vec corner = tape.vec();
  Box& bounds = scene.bounds = Box::spanning(corner, corner + tape.vec());
  if (tape.count() == 0) bounds.low.x = -kInfinity;
  if (tape.count() == 0) bounds.high.x = kInfinity;
  if (tape.count() == 0) bounds.low.y = -kInfinity;
  if (tape.count() == 0) bounds.high.y = kInfinity;
}

bool World::settingsChanged() const {
  return !same(scene.gravity, settings_.gravity) || scene.damping != settings_.damping ||
         !same(scene.bounds.low, settings_.bounds.low) || !same(scene.bounds.high, settings_.bounds.high) ||
         (!scene.sleeps && scene.sleepers.size() > 0);
}

void World::watch(bool watched) {
  const bool begins = watched && !scene.contacts.isWatched();
  scene.contacts.watch(watched, [&](const Contact& contact) { return touchOf(scene, contact); });
  if (begins && sensors_.areNeeded()) sensors_.prime();
}

bool World::isResting() const {
  const auto moves = [](const Obstacle& obstacle) { return !obstacle.velocity.isNone(); };
  return scene.sleepers.size() == scene.bodies.size() && !scene.anyDisturbed && scene.moves == 0 &&
         !settingsChanged() && std::ranges::none_of(scene.obstacles, moves);
}

}  // namespace circlide
