// Adding, changing and removing balls.

#include <limits>
#include <tuple>

#include "scene/travel.hpp"
#include "world/eject.hpp"
#include "world/world.hpp"

namespace circlide {
namespace {

/// The value of a field, as `writeBall` takes it.
double readBall(const Ball& ball, Field field) {
  switch (field) {
    case Field::X:
      return ball.position.x;
    case Field::Y:
      return ball.position.y;
    case Field::Radius:
      return ball.radius;
    case Field::VelocityX:
      return ball.velocity.x;
    case Field::VelocityY:
      return ball.velocity.y;
    case Field::Mass:
      return ball.mass;
    case Field::Layer:
      return ball.layer;
    case Field::Sensor:
      return ball.sensor ? 1 : 0;
    default:
      return std::numeric_limits<double>::quiet_NaN();
  }
}

}  // namespace

/// Adds a ball to the counts of its kind, or with -1 takes it out.
void World::count(const Ball& ball, u32 change) {
  scene.population[ball.layer] += change;
  if (ball.isIntangible()) scene.intangibleBalls += change;
}

void World::addBall(u32 id) {
  makeRoomFor(id);
  scene.balls.push({{.id = id}});
  const u32 index = scene.indices[id] = scene.balls.size() - 1;
  Ball& ball = scene.balls[index];
  ball.placedAt = scene.moves + 1;
  ball.misplaced = true;
  ++placements_;
  count(ball, 1);
  scene.disturb(ball);
  queries.ballChanged(index);
}

void World::writeBall(u32 index, Field field, double value) {
  Ball& ball = scene.balls[index];
  value = flushed(value);
  const bool places = field == Field::X || field == Field::Y || field == Field::Radius;
  // Writing what is already there wakes nothing, so a loop may do it every frame.
  if (value == readBall(ball, field) && (!places || scene.moves == 0)) return;
  count(ball, -1);
  if (field == Field::X) ball.position.x = value;
  if (field == Field::Y) ball.position.y = value;
  if (field == Field::Radius) ball.radius = value;
  if (field == Field::VelocityX) ball.velocity.x = value;
  if (field == Field::VelocityY) ball.velocity.y = value;
  if (field == Field::Mass) ball.mass = value;
  if (field == Field::Bullet) ball.bullet = value != 0;
  writeBody(ball, field, value);
  count(ball, 1);
  scene.disturb(ball);
  if (field == Field::VelocityX || field == Field::VelocityY) return;

  ball.misplaced = true;
  ball.trappedFor = 0;
  if (places) {
    placements_ += ball.placedAt == 0 ? 1 : 0;
    ball.placedAt = scene.moves + 1;
  }
  queries.ballChanged(index);
}

void World::removeBall(u32 index) {
  Ball& ball = scene.balls[index];
  scene.disturb(ball);
  count(ball, -1);
  sensors_.forget(ball.id);
  scene.indices[scene.balls.back().id] = index;
  scene.indices[ball.id] = kNone;
  scene.balls.removeAt(index);
  queries.balls.removeAt(index);
}

void World::moveAndSlide(u32 index, Vec motion) {
  // A copy, so that the ball changes only by being written.
  Ball ball = scene.balls[index];
  if (isWatched_) sensors_.sensePendingMoves(ball);
  ball.mass = 0;
  eject(scene, ball);
  const Vec to = slide(ball.solid(), motion, [&](const Circle& circle, Vec rest) {
    const Hit hit = firstHit(scene, ball, circle.centre, rest, [](const Obstacle&) { return true; });
    if (isWatched_)
      sensors_.senseMove(scene.balls[index], circle.centre, circle.centre + rest * lesser(hit.fraction, 1.0));
    return hit;
  });
  writeBall(index, Field::X, kAcceptedNumbers.nearestTo(to).x);
  writeBall(index, Field::Y, kAcceptedNumbers.nearestTo(to).y);
}

bool World::load(const double* columns) {
  const std::size_t size = scene.balls.size();
  const auto rowOf = [&](std::size_t index) {
    const double* at = columns + index;
    return std::tuple{Vec{at[0], at[size]}, at[2 * size], Vec{at[3 * size], at[4 * size]}};
  };
  written_.clear();
  for (u32 index = 0; index < size; ++index) {
    const Ball& ball = scene.balls[index];
    const auto [position, radius, velocity] = rowOf(index);
    if (both((position == ball.position) & (velocity == ball.velocity)) && radius == ball.radius) continue;
    if (!kAcceptedNumbers.holds(position, 0) || !kAcceptedNumbers.holds(velocity, 0) ||
        !(radius >= 0 && radius <= 0x1p53))
      return false;
    written_.push(index);
  }
  for (const u32 index : written_) {
    Ball& ball = scene.balls[index];
    const auto [position, radius, velocity] = rowOf(index);
    const bool moved = !same(position, ball.position) || radius != ball.radius;
    ball.misplaced |= moved;
    placements_ += moved ? 1 : 0;
    ball.position = position;
    ball.radius = flushed(radius);
    ball.velocity = velocity;
    scene.disturb(ball);
    queries.balls.invalidate();
  }
  return true;
}

void World::save(double* columns) const {
  const std::size_t size = scene.balls.size();
  for (const Ball& ball : scene.balls) {
    columns[0] = ball.position.x;
    columns[size] = ball.position.y;
    columns[2 * size] = ball.radius;
    columns[3 * size] = ball.velocity.x;
    columns[4 * size] = ball.velocity.y;
    ++columns;
  }
}

}  // namespace circlide
