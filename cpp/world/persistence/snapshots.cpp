// Rollback. A snapshot is the bytes of all that lasts, so JavaScript can own it and nobody need free it.

#include "world/world.hpp"

namespace circlide {

const Array<u8>& World::snapshot() {
  snapshot_.clear();
  // The trees of the queries decide the order of sensors' events.
  Archive::writing(snapshot_)(scene, queries.bodies, queries.obstacles, sensors_.crossings, settings_, placements_);
  return snapshot_;
}

void World::restore(const u8* bytes) {
  // Reading may run out of memory, so it is done beside the world.
  struct {
    Scene scene;
    LayeredIndex bodies;
    LayeredIndex obstacles;
    Array<Sensors::Crossing> crossings;
  } read;
  Archive::reading(bytes)(read.scene, read.bodies, read.obstacles, read.crossings, settings_, placements_);
  read.scene.ballTable = std::move(scene.ballTable);
  read.scene.rigidTable = std::move(scene.rigidTable);
  scene = std::move(read.scene);
  queries.bodies = std::move(read.bodies);
  queries.obstacles = std::move(read.obstacles);
  sensors_.crossings = std::move(read.crossings);
  publishAll();
}

}  // namespace circlide
