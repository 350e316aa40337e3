// The bulk copies of what a step changes. Each column has a row for every plain ball, and then for every rigid body.

#include "world/world.hpp"

namespace circlide {
namespace {

/// One body's values, in the order of the columns.
struct Values {
  Values(const double* at, std::size_t size)
      : position{at[0], at[size]},
        radius(at[2 * size]),
        velocity{at[3 * size], at[4 * size]},
        turning{at[5 * size], at[6 * size]} {}

  [[nodiscard]] bool isAccepted() const {
    return kAcceptedNumbers.holds(position, 0) && kAcceptedNumbers.holds(velocity, 0) &&
           kAcceptedNumbers.holds(turning, 0) && radius >= 0 && radius <= kAcceptedNumbers.high.x;
  }

  Vec position;
  double radius;
  Vec velocity;
  /// The angle, and the angular velocity.
  Vec turning;
};

}  // namespace

bool World::load(const double* columns) {
  const u32 size = scene.balls.size();
  written_.clear();
  for (u32 row = 0; row < size; ++row) {
    const Ball& ball = scene.balls[ballOfRow(row)];
    const Values given(columns + row, size);
    if (both((given.position == ball.position) & (given.velocity == ball.velocity) &
             (given.turning == Vec{ball.angle, ball.angularVelocity})) &&
        given.radius == ball.radius)
      continue;
    if (!given.isAccepted()) return false;
    written_.push(row);
  }
  for (const u32 row : written_) {
    Ball& ball = scene.balls[ballOfRow(row)];
    const Values given(columns + row, size);
    const bool moved = !same(given.position, ball.position) || given.radius != ball.radius;
    ball.misplaced |= moved;
    placements_ += moved ? 1 : 0;
    ball.position = given.position;
    ball.radius = flushed(given.radius);
    ball.velocity = given.velocity;
    ball.angle = given.turning.x;
    ball.angularVelocity = given.turning.y;
    scene.disturb(ball);
    queries.balls.invalidate();
  }
  return true;
}

void World::save(double* columns) const {
  const u32 size = scene.balls.size();
  for (u32 row = 0; row < size; ++row) {
    const Ball& ball = scene.balls[ballOfRow(row)];
    double* at = columns + row;
    at[0] = ball.position.x;
    at[size] = ball.position.y;
    at[2 * size] = ball.radius;
    at[3 * size] = ball.velocity.x;
    at[4 * size] = ball.velocity.y;
    at[5 * size] = ball.angle;
    at[6 * size] = ball.angularVelocity;
  }
}

}  // namespace circlide
