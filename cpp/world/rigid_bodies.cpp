// Adding, reshaping and removing rigid bodies. Everything else about them is done to their balls.

#include "world/world.hpp"

namespace circlide {

void World::addRigidBody(u32 id, Tape& tape, double angle) {
  Hull hull(id, tape, angle);
  makeRoomFor(id);
  scene.balls.reserve(scene.balls.size() + 1);
  scene.hulls.push_back(std::move(hull));
  const Hull& added = scene.hulls.back();
  Ball ball{{.id = id}};
  ball.position = added.centre;
  ball.radius = added.radius;
  ball.mass = added.area;
  ball.angle = angle;
  ball.hull = scene.hulls.size() - 1;
  append(ball);
}

void World::reshapeRigidBody(u32 index, Tape& tape, double angle) {
  const Hull& hull = scene.hulls[index] = Hull(scene.hulls[index].id, tape, angle);
  Ball& ball = scene.ballWith(hull.id);
  ball.position = hull.centre;
  ball.radius = hull.radius;
  ball.angle = angle;
  ball.misplaced = true;
  scene.disturb(ball);
  queries.ballChanged(scene.indexOf(hull.id));
}

void World::removeRigidBody(u32 index) {
  const u32 ball = ballOfRigidBody(index);
  scene.ballWith(scene.hulls.back().id).hull = index;
  std::swap(scene.hulls[index], scene.hulls.back());
  scene.hulls.pop_back();
  dropBall(ball);
}

}  // namespace circlide
