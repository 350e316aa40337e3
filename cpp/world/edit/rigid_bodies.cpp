// Adding, reshaping and removing rigid bodies. Everything else is done to them as to any dynamic body.

#include "world/world.hpp"

namespace circlide {

void World::addRigidBody(u32 id, Tape& tape, double angle, bool isSplit) {
  Hull hull(id, tape, angle, isSplit);
  makeRoomForBody(id);
  scene.rigidTable.reserve(scene.hulls.size() + 1);
  scene.hulls.push_back(std::move(hull));
  scene.rigidTable.resize(scene.hulls.size());

  const Hull& added = scene.hulls.back();
  DynamicBody body{{.id = id}};
  body.position = added.centre;
  body.radius = added.radius;
  body.mass = added.area;
  body.angle = angle;
  body.rigid = true;
  body.row = scene.hulls.size() - 1;
  append(body);
}

void World::reshapeRigidBody(u32 index, Tape& tape, double angle, bool isSplit) {
  const Hull& hull = scene.hulls[index] = Hull(scene.hulls[index].id, tape, angle, isSplit);
  DynamicBody& body = scene.bodyWith(hull.id);
  body.position = hull.centre;
  body.radius = hull.radius;
  body.angle = angle;
  body.misplaced = true;
  publish(body);
  scene.disturb(body);
  queries.bodyChanged(scene.indexOf(hull.id));
}

void World::removeRigidBody(u32 index) {
  const u32 body = indexOfRigidBody(index);
  scene.bodyWith(scene.hulls.back().id).row = index;
  std::swap(scene.hulls[index], scene.hulls.back());
  scene.hulls.pop_back();
  scene.rigidTable.removeAt(index);
  dropBody(body);
}

}  // namespace circlide
