#pragma once

#include "support/worlds.hpp"

namespace circlide {

/// A world in a box of 1,000 px, and a solver of its own whose stages can be called one by one.
struct TestSlice : TestWorld {
  explicit TestSlice(Vec gravity = {}) { configure(gravity, 0, 1000); }

  DynamicBody& add(Circle circle, Vec velocity = {}, double restitution = 0, double friction = 0) {
    addBall(circle, velocity, false, friction);
    world.writeBall(scene.bodies.size() - 1, Field::Restitution, restitution);
    return scene.bodies.back();
  }

  void begin(double seconds) {
    scene.obstacleCoverage.draw(scene.obstacleIndex);
    scene.fieldCoverage.draw(scene.fieldIndex);
    solver.begin(0, seconds);
  }

  void run(int steps) {
    for (; steps > 0; --steps) world.step(1.0 / 60);
  }

  [[nodiscard]] bool arePaired(u32 a, u32 b) const {
    bool found = false;
    slice.batches.forEachOf(slice.bodyAt[a], [&](u32, u32 other) { found |= other == slice.bodyAt[b]; });
    return found;
  }

  Scene& scene = world.scene;
  Solver solver{scene};
  Slice& slice = solver.slice;
};

}  // namespace circlide
