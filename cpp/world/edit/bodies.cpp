// Adding, changing and removing dynamic bodies, and what is particular to balls.

#include <limits>

#include "scene/travel.hpp"
#include "world/placement/eject.hpp"
#include "world/world.hpp"

namespace circlide {
namespace {

/// The value of a field, as `write` takes it.
double readField(const DynamicBody& body, Field field) {
  switch (field) {
    case Field::X:
      return body.position.x;
    case Field::Y:
      return body.position.y;
    case Field::Radius:
      return body.radius;
    case Field::VelocityX:
      return body.velocity.x;
    case Field::VelocityY:
      return body.velocity.y;
    case Field::Angle:
      return body.angle;
    case Field::AngularVelocity:
      return body.angularVelocity;
    case Field::Mass:
      return body.mass;
    case Field::Layer:
      return body.layer;
    case Field::Sensor:
      return body.sensor ? 1 : 0;
    default:
      return std::numeric_limits<double>::quiet_NaN();
  }
}

}  // namespace

/// Adds a body to the counts of its kind, or with -1 takes it out.
void World::count(const DynamicBody& body, u32 change) {
  scene.population[body.layer] += change;
  if (body.isIntangible()) scene.intangibleBodies += change;
}

void World::makeRoomForBody(u32 id) {
  makeRoomFor(id);
  scene.bodies.reserve(scene.bodies.size() + 1);
  scene.asleep.reserve(scene.bodies.size() + 1);
}

/// There must be room for it, and a row in its table.
void World::append(DynamicBody body) {
  body.placedAt = scene.moves + 1;
  body.misplaced = true;
  scene.bodies.push(body);
  scene.asleep.push(false);
  scene.disorder += kMaxDisorder;
  publish(body);
  const u32 index = scene.indices[body.id] = scene.bodies.size() - 1;
  ++placements_;
  count(body, 1);
  scene.disturb(scene.bodies[index]);
  queries.bodyChanged(index);
}

void World::addBall(u32 id) {
  makeRoomForBody(id);
  scene.rows.reserve(scene.rows.size() + 1);
  scene.ballTable.resize(scene.rows.size() + 1);
  DynamicBody body{{.id = id}};
  body.row = scene.rows.size();
  scene.rows.push(id);
  append(body);
}

void World::write(u32 index, Field field, double value) {
  DynamicBody& body = scene.bodies[index];
  value = flushed(value);
  if (field == Field::Mass && value == 0 && body.isRigid()) value = scene.hullOf(body).area;
  const bool places =
      field == Field::X || field == Field::Y || field == Field::Radius || (field == Field::Angle && body.isRigid());
  // Writing what is already there wakes nothing, so a loop may do it every frame.
  if (value == readField(body, field) && (!places || scene.moves == 0)) return;
  if (field == Field::Damping || field == Field::AngularDamping) {
    if (value < 0 && body.id >= scene.forcings.size()) return;
    scene.forcings.extend(body.id + 1, {});
    (field == Field::Damping ? scene.forcings[body.id].damping : scene.forcings[body.id].angularDamping) = value;
    return scene.wake(body);
  }
  count(body, -1);
  if (field == Field::X) body.position.x = value;
  if (field == Field::Y) body.position.y = value;
  if (field == Field::Radius) body.radius = value;
  if (field == Field::VelocityX) body.velocity.x = value;
  if (field == Field::VelocityY) body.velocity.y = value;
  if (field == Field::Angle) body.angle = value;
  if (field == Field::AngularVelocity) body.angularVelocity = value;
  if (field == Field::Mass) body.mass = value;
  if (field == Field::GravityScale) body.gravityScale = static_cast<float>(value);
  if (field == Field::RollingFriction) body.rollingFriction = static_cast<float>(value);
  if (field == Field::FixedRotation) body.fixedRotation = value != 0;
  if (field == Field::Bullet) body.bullet = value != 0;
  writeBody(body, field, value);
  count(body, 1);
  publish(body);
  scene.disturb(body);
  if (field == Field::VelocityX || field == Field::VelocityY || field == Field::AngularVelocity) return;

  body.misplaced = true;
  body.trappedFor = 0;
  if (places) {
    placements_ += body.placedAt == 0 ? 1 : 0;
    body.placedAt = scene.moves + 1;
  }
  queries.bodyChanged(index);
}

void World::removeBall(u32 row) {
  const u32 index = indexOfBall(row);
  scene.bodyWith(scene.rows.back()).row = row;
  scene.rows.removeAt(row);
  scene.ballTable.removeAt(row);
  dropBody(index);
}

/// Moves the last of all into the hole.
void World::dropBody(u32 index) {
  DynamicBody& body = scene.bodies[index];
  scene.disturb(body);
  count(body, -1);
  sensors_.forget(body.id);
  if (body.id < scene.forcings.size()) scene.forcings[body.id] = {};
  scene.indices[scene.bodies.back().id] = index;
  scene.indices[body.id] = kNone;
  scene.bodies.removeAt(index);
  scene.asleep.removeAt(index);
  queries.bodies.removeAt(index);
}

void World::moveAndSlide(u32 row, Vec motion) {
  const u32 index = indexOfBall(row);
  // A copy, so that the body changes only by being written.
  DynamicBody body = scene.bodies[index];
  if (scene.contacts.isWatched()) sensors_.sensePendingMoves(body);
  body.mass = 0;
  eject(scene, body);
  const Vec to = slide(body.solid(), motion, [&](const Circle& circle, Vec rest) {
    const Hit hit = firstHit(scene, body, circle.centre, rest, [](const Obstacle&) { return true; });
    if (scene.contacts.isWatched())
      sensors_.senseMove(scene.bodies[index], circle.centre, circle.centre + rest * min(hit.fraction, 1.0));
    return hit;
  });
  write(index, Field::X, kAcceptedNumbers.nearestTo(to).x);
  write(index, Field::Y, kAcceptedNumbers.nearestTo(to).y);
}

}  // namespace circlide
