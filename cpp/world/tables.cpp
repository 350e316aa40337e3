// The tables from which JavaScript fills its columns. Between calls they say just what the balls do, so JavaScript can
// find a write to a column by comparing, and a ball that sleeps is never read.

#include "world/world.hpp"

namespace circlide {

void World::publish(const Ball& ball) {
  (ball.isRigid() ? rigidTable : ballTable)[ball.row] = {ball.position.x,     ball.position.y, ball.radius,
                                                         ball.velocity.x,     ball.velocity.y, ball.angle,
                                                         ball.angularVelocity};
}

/// The tables have held as many before, so it needs no memory.
void World::publishAll() {
  ballTable.resize(scene.rows.size());
  rigidTable.resize(scene.hulls.size());
  for (const Ball& ball : scene.balls) publish(ball);
}

void World::loadRow(bool isRigid, u32 row) {
  Ball& ball = scene.balls[isRigid ? indexOfRigidBody(row) : indexOfBall(row)];
  const Values given = (isRigid ? rigidTable : ballTable)[row];
  const bool moved = given.x != ball.position.x || given.y != ball.position.y || given.radius != ball.radius;
  ball.misplaced |= moved;
  placements_ += moved ? 1 : 0;
  ball.position = Vec{given.x, given.y};
  ball.radius = flushed(given.radius);
  ball.velocity = Vec{given.velocityX, given.velocityY};
  ball.angle = given.angle;
  ball.angularVelocity = given.angularVelocity;
  scene.disturb(ball);
  queries.balls.invalidate();
}

}  // namespace circlide
