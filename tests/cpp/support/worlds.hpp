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
    const u32 index = world.scene.balls.size();
    world.addBall(nextId++);
    for (const auto& [field, value] : {std::pair<Field, double>{Field::X, circle.centre.x},
                                       {Field::Y, circle.centre.y},
                                       {Field::Radius, circle.radius},
                                       {Field::VelocityX, velocity.x},
                                       {Field::VelocityY, velocity.y},
                                       {Field::Bullet, bullet ? 1 : 0},
                                       {Field::Restitution, 0.5},
                                       {Field::Friction, friction},
                                       {Field::Layer, 1}}) {
      world.writeBall(index, field, value);
    }
  }

  void addObstacle(const Numbers& shape) {
    Tape tape(shape.data());
    world.addObstacle(nextId++, tape);
    world.writeObstacle(world.scene.obstacles.size() - 1, Field::Layer, 1);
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
