// Adding, reshaping and removing rigid bodies. Everything else about them is done to their balls.

#include "world/world.hpp"

namespace circlide {

void World::addRigidBody(u32 id, Tape& tape, double angle) {
  Hull hull(id, tape, angle);
  makeRoomForBall(id);
  rigidTable.reserve(rigidTable.size() + 1);
  scene.hulls.push_back(std::move(hull));
  rigidTable.push({});
  const Hull& added = scene.hulls.back();
  Ball ball{{.id = id}};
  ball.position = added.centre;
  ball.radius = added.radius;
  ball.mass = added.area;
  ball.angle = angle;
  ball.rigid = true;
  ball.row = scene.hulls.size() - 1;
  append(ball);
}

void World::reshapeRigidBody(u32 index, Tape& tape, double angle) {
  const Hull& hull = scene.hulls[index] = Hull(scene.hulls[index].id, tape, angle);
  Ball& ball = scene.ballWith(hull.id);
  ball.position = hull.centre;
  ball.radius = hull.radius;
  ball.angle = angle;
  ball.misplaced = true;
  publish(ball);
  scene.disturb(ball);
  queries.ballChanged(scene.indexOf(hull.id));
}

void World::removeRigidBody(u32 index) {
  const u32 ball = indexOfRigidBody(index);
  scene.ballWith(scene.hulls.back().id).row = index;
  std::swap(scene.hulls[index], scene.hulls.back());
  scene.hulls.pop_back();
  rigidTable.removeAt(index);
  dropBall(ball);
}

}  // namespace circlide
