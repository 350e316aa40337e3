#pragma once

#include <algorithm>
#include <stdexcept>

#include "support/builders.hpp"
#include "world/world.hpp"

namespace circlide {

/// Drives a World as the bindings do.
struct TestWorld {
  void configure(Vec gravity, double damping, double size) {
    const Numbers numbers{gravity.x, gravity.y, damping, 1, 0, 0, size, size, 1, 1, 1, 1};
    Tape tape(numbers.data());
    world.configure(tape);
  }

  void addBall(Circle circle, Vec velocity, bool bullet = false, double friction = 0) {
    const u32 index = world.scene.rows.size();
    world.addBall(nextId++);
    world.writeBall(index, Field::X, circle.centre.x);
    world.writeBall(index, Field::Y, circle.centre.y);
    world.writeBall(index, Field::Radius, circle.radius);
    world.writeBall(index, Field::VelocityX, velocity.x);
    world.writeBall(index, Field::VelocityY, velocity.y);
    world.writeBall(index, Field::Bullet, bullet ? 1 : 0);
    world.writeBall(index, Field::Restitution, 0.5);
    world.writeBall(index, Field::Friction, friction);
    world.writeBall(index, Field::Layer, 1);
  }

  /// Does nothing with a shape that cannot be a body.
  void tryRigidBody(const Numbers& shape, const Move& velocity) {
    Tape tape(shape.data());
    const auto index = static_cast<u32>(world.scene.hulls.size());
    try {
      world.addRigidBody(nextId++, tape, 0);
    } catch (const std::domain_error&) {
      return;
    }
    world.writeRigidBody(index, Field::VelocityX, velocity.shift.x);
    world.writeRigidBody(index, Field::VelocityY, velocity.shift.y);
    world.writeRigidBody(index, Field::AngularVelocity, velocity.angle);
    world.writeRigidBody(index, Field::Restitution, 0.2);
    world.writeRigidBody(index, Field::Friction, 0.4);
    world.writeRigidBody(index, Field::Layer, 1);
  }

  void addObstacle(const Numbers& shape) {
    Tape tape(shape.data());
    world.addObstacle(nextId++, tape);
    world.writeObstacle(world.scene.obstacles.size() - 1, Field::Layer, 1);
  }

  [[nodiscard]] Numbers columns() const {
    Numbers numbers;
    for (u32 column = 0; column < Table::kColumns; ++column) {
      for (const Table* table : {&world.scene.ballTable, &world.scene.rigidTable})
        numbers.insert(numbers.end(), table->columns[column].begin(), table->columns[column].end());
    }
    return numbers;
  }

  /// Whether the tables say what the balls do, in numbers that are accepted.
  [[nodiscard]] bool isSound() const {
    return std::ranges::all_of(world.scene.bodies, [&](const DynamicBody& ball) {
      const auto at = [&](Field field) {
        return (ball.isRigid() ? world.scene.rigidTable : world.scene.ballTable)
            .columns[static_cast<u32>(field)][ball.row];
      };
      const Vec turning{ball.angle, ball.angularVelocity};
      return same(Vec{at(Field::X), at(Field::Y)}, ball.position) && at(Field::Radius) == ball.radius &&
             same(Vec{at(Field::VelocityX), at(Field::VelocityY)}, ball.velocity) &&
             same(Vec{at(Field::Angle), at(Field::AngularVelocity)}, turning) &&
             kAcceptedNumbers.holds(ball.position, 0) && kAcceptedNumbers.holds(ball.velocity, 0) &&
             kAcceptedNumbers.holds(turning, 0);
    });
  }

  DynamicBody& ballAt(u32 row) { return world.scene.bodyWith(world.scene.rows[row]); }

  World world;
  u32 nextId = kWalls;
};

}  // namespace circlide
