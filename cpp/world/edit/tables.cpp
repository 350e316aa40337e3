// The tables from which JavaScript fills its columns. Between calls they say just what the bodies do, so JavaScript can
// find a write to a column by comparing, and a body that sleeps is never read.

#include "world/world.hpp"

namespace circlide {

void World::publish(const DynamicBody& body) {
  (body.isRigid() ? rigidTable : ballTable)[body.row] = {body.position.x,     body.position.y, body.radius,
                                                         body.velocity.x,     body.velocity.y, body.angle,
                                                         body.angularVelocity};
}

/// The tables have held as many before, so it needs no memory.
void World::publishAll() {
  ballTable.resize(scene.rows.size());
  rigidTable.resize(scene.hulls.size());
  for (const DynamicBody& body : scene.bodies) publish(body);
}

void World::loadRow(bool isRigid, u32 row) {
  DynamicBody& body = scene.bodies[isRigid ? indexOfRigidBody(row) : indexOfBall(row)];
  const Values given = (isRigid ? rigidTable : ballTable)[row];
  const bool moved = given.x != body.position.x || given.y != body.position.y || given.radius != body.radius;
  body.misplaced |= moved;
  placements_ += moved ? 1 : 0;
  body.position = Vec{given.x, given.y};
  body.radius = flushed(given.radius);
  body.velocity = Vec{given.velocityX, given.velocityY};
  body.angle = given.angle;
  body.angularVelocity = given.angularVelocity;
  scene.disturb(body);
  queries.bodies.invalidate();
}

}  // namespace circlide
