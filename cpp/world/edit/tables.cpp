// Keeps the tables and the bodies in step.

#include "world/world.hpp"

namespace circlide {

/// The tables have held as many before, so it needs no memory.
void World::publishAll() {
  scene.ballTable.resize(scene.rows.size());
  scene.rigidTable.resize(scene.hulls.size());
  for (const DynamicBody& body : scene.bodies) publish(body);
}

void World::loadRow(bool isRigid, u32 row) {
  DynamicBody& body = scene.bodies[isRigid ? indexOfRigidBody(row) : indexOfBall(row)];
  const auto given = [&](Field field) { return (isRigid ? scene.rigidTable : scene.ballTable).at(field, row); };
  const Vec position{given(Field::X), given(Field::Y)};
  const bool moved = !same(position, body.position) || given(Field::Radius) != body.radius;
  body.misplaced |= moved;
  placements_ += moved ? 1 : 0;
  body.position = position;
  body.radius = flushed(given(Field::Radius));
  body.velocity = Vec{given(Field::VelocityX), given(Field::VelocityY)};
  body.angle = given(Field::Angle);
  body.angularVelocity = given(Field::AngularVelocity);
  scene.disturb(body);
  queries.bodies.invalidate();
}

}  // namespace circlide
