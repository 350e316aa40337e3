// Rollback. A snapshot is the bytes of all that lasts, so JavaScript can own it and nobody need free it.

#include "world/world.hpp"

namespace circlide {

const Array<u8>& World::snapshot() {
  snapshot_.clear();
  // The trees of the queries decide the order of sensors' events.
  Archive::writing(snapshot_)(scene, queries.balls, queries.obstacles, sensors_.crossings, settings_, placements_,
                              isWatched_);
  return snapshot_;
}

void World::restore(const u8* bytes) {
  // Reading may run out of memory, so it is done beside the world.
  struct {
    Scene scene;
    LayeredIndex balls;
    LayeredIndex obstacles;
    Array<Sensors::Crossing> crossings;
  } read;
  Archive::reading(bytes)(read.scene, read.balls, read.obstacles, read.crossings, settings_, placements_, isWatched_);
  scene = std::move(read.scene);
  queries.balls = std::move(read.balls);
  queries.obstacles = std::move(read.obstacles);
  sensors_.crossings = std::move(read.crossings);
  publishAll();
}

}  // namespace circlide
