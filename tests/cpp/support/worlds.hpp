#pragma once

#include "support/builders.hpp"
#include "world/world.hpp"

namespace circlide {

/// Drives a World as the bindings do.
struct TestWorld {
  void configure(Vec gravity, double damping, double size) {
    const Numbers numbers{gravity.x, gravity.y, damping, 1, 0, 0, size, size};
    Tape tape(numbers.data());
    world.configure(tape);
  }

  void addBall(Circle circle, Vec velocity, bool bullet = false, double friction = 0) {
    const Numbers numbers{circle.centre.x,
                          circle.centre.y,
                          circle.radius,
                          velocity.x,
                          velocity.y,
                          0,
                          bullet ? 1.0 : 0.0,
                          0.5,
                          friction,
                          1,
                          0};
    Tape tape(numbers.data());
    world.addBall(nextId++, tape);
  }

  void addObstacle(const Numbers& shape) {
    const Numbers numbers = joined({-1, -1, 1, 0}, shape);
    Tape tape(numbers.data());
    world.addObstacle(nextId++, tape);
  }

  [[nodiscard]] Numbers columns() const {
    Numbers numbers(kColumns * world.scene.balls.size());
    world.save(numbers.data());
    return numbers;
  }

  World world;
  u32 nextId = kWalls;
};

}  // namespace circlide
