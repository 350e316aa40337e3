// Adding, changing and removing balls.

#include <limits>

#include "scene/travel.hpp"
#include "world/eject.hpp"
#include "world/world.hpp"

namespace circlide {
namespace {

/// The value of a field, as `write` takes it.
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
    case Field::Angle:
      return ball.angle;
    case Field::AngularVelocity:
      return ball.angularVelocity;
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

void World::makeRoomForBall(u32 id) {
  makeRoomFor(id);
  scene.balls.reserve(scene.balls.size() + 1);
  scene.asleep.reserve(scene.balls.size() + 1);
}

/// There must be room for it, and a row in its table.
void World::append(Ball ball) {
  ball.placedAt = scene.moves + 1;
  ball.misplaced = true;
  scene.balls.push(ball);
  scene.asleep.push(false);
  scene.disorder += kMostDisorder;
  publish(ball);
  const u32 index = scene.indices[ball.id] = scene.balls.size() - 1;
  ++placements_;
  count(ball, 1);
  scene.disturb(scene.balls[index]);
  queries.ballChanged(index);
}

void World::addBall(u32 id) {
  makeRoomForBall(id);
  scene.rows.reserve(ballTable.size() + 1);
  ballTable.push({});
  Ball ball{{.id = id}};
  ball.row = scene.rows.size();
  scene.rows.push(id);
  append(ball);
}

void World::write(u32 index, Field field, double value) {
  Ball& ball = scene.balls[index];
  value = flushed(value);
  if (field == Field::Mass && value == 0 && ball.isRigid()) value = scene.hullOf(ball).area;
  const bool places =
      field == Field::X || field == Field::Y || field == Field::Radius || (field == Field::Angle && ball.isRigid());
  // Writing what is already there wakes nothing, so a loop may do it every frame.
  if (value == readBall(ball, field) && (!places || scene.moves == 0)) return;
  count(ball, -1);
  if (field == Field::X) ball.position.x = value;
  if (field == Field::Y) ball.position.y = value;
  if (field == Field::Radius) ball.radius = value;
  if (field == Field::VelocityX) ball.velocity.x = value;
  if (field == Field::VelocityY) ball.velocity.y = value;
  if (field == Field::Angle) ball.angle = value;
  if (field == Field::AngularVelocity) ball.angularVelocity = value;
  if (field == Field::Mass) ball.mass = value;
  if (field == Field::GravityScale) ball.gravityScale = static_cast<float>(value);
  if (field == Field::RollingFriction) ball.rollingFriction = static_cast<float>(value);
  if (field == Field::FixedRotation) ball.fixedRotation = value != 0;
  if (field == Field::Bullet) ball.bullet = value != 0;
  writeBody(ball, field, value);
  count(ball, 1);
  publish(ball);
  scene.disturb(ball);
  if (field == Field::VelocityX || field == Field::VelocityY || field == Field::AngularVelocity) return;

  ball.misplaced = true;
  ball.trappedFor = 0;
  if (places) {
    placements_ += ball.placedAt == 0 ? 1 : 0;
    ball.placedAt = scene.moves + 1;
  }
  queries.ballChanged(index);
}

void World::removeBall(u32 row) {
  const u32 index = indexOfBall(row);
  scene.ballWith(scene.rows.back()).row = row;
  scene.rows.removeAt(row);
  ballTable.removeAt(row);
  dropBall(index);
}

/// Moves the last of all into the hole.
void World::dropBall(u32 index) {
  Ball& ball = scene.balls[index];
  scene.disturb(ball);
  count(ball, -1);
  sensors_.forget(ball.id);
  scene.indices[scene.balls.back().id] = index;
  scene.indices[ball.id] = kNone;
  scene.balls.removeAt(index);
  scene.asleep.removeAt(index);
  queries.balls.removeAt(index);
}

void World::moveAndSlide(u32 row, Vec motion) {
  const u32 index = indexOfBall(row);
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
  write(index, Field::X, kAcceptedNumbers.nearestTo(to).x);
  write(index, Field::Y, kAcceptedNumbers.nearestTo(to).y);
}

}  // namespace circlide
