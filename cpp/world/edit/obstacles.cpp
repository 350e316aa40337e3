// Adding, changing and removing obstacles.

#include <utility>

#include "shapes/outline.hpp"
#include "shapes/prepare.hpp"
#include "world/world.hpp"

namespace circlide {
namespace {

std::unique_ptr<Shape> readShape(Tape& tape) {
  auto shape = std::make_unique<Shape>();
  prepare(*shape, tape);
  refuseTangles(*shape);
  return shape;
}

}  // namespace

void World::obstacleEdited(u32 index) {
  Obstacle& obstacle = scene.obstacles[index];
  obstacle.settle();
  scene.obstacleIndex.set(index, obstacle.boxAt(obstacle.placed));
  queries.obstacleChanged(index);
}

void World::addObstacle(u32 id, Tape& tape) {
  makeRoomFor(id);
  scene.obstacleIndex.makeRoom();
  scene.obstacles.push_back({{.id = id}, {readShape(tape)}});
  scene.obstacles.back().shapedAt = scene.moves;
  scene.disturb(scene.obstacles.back(), false);
  centrePivot(scene.obstacles.size() - 1);
}

void World::writeObstacle(u32 index, Field field, double value) {
  Obstacle& obstacle = scene.obstacles[index];
  value = flushed(value);
  if (field == Field::VelocityX) {
    obstacle.velocity.shift.x = value;
  } else if (field == Field::VelocityY) {
    obstacle.velocity.shift.y = value;
  } else if (field == Field::AngularVelocity) {
    obstacle.velocity.angle = value;
  } else {
    if (field == Field::Hollow) obstacle.hollow = value != 0;
    if (field == Field::OneWay) obstacle.oneWay = value != 0;
    if (field == Field::OneWay) obstacle.passages.clear();
    // A saved one had turned by this much before it was given its shape.
    if (field == Field::Angle) obstacle.up = turned(Vec{0, -1}, turnOf(value));
    writeBody(obstacle, field, value);
    scene.disturb(obstacle, !std::exchange(obstacle.changed, true));
    queries.obstacleChanged(index);
  }
}

void World::replaceShape(u32 index, Tape& tape) {
  Obstacle& obstacle = scene.obstacles[index];
  std::unique_ptr<Shape> former = std::exchange(obstacle.shape, readShape(tape));
  if (obstacle.hollow && !obstacle.former.shape)
    obstacle.former = {std::move(former), obstacle.asCarrier().start, ++scene.moves};
  obstacle.placed = {obstacle.placed.pivot()};
  obstacle.up = Vec{0, -1};
  scene.disturb(obstacle, true);
  obstacle.changed = true;
  obstacle.shapedAt = scene.moves;
  centrePivot(index);
}

void World::setPivot(u32 index, Vec pivot) {
  scene.obstacles[index].setPivot(pivot);
  obstacleEdited(index);
}

void World::centrePivot(u32 index) {
  const Obstacle& obstacle = scene.obstacles[index];
  const Box box = tightBoxOf(*obstacle.shape);
  setPivot(index, obstacle.placed.toWorld(box.low.x <= box.high.x ? box.centre() : Vec{}));
}

void World::applyMove(u32 index, const Move& move, bool carry) {
  Obstacle& obstacle = scene.obstacles[index];
  Move& pending = carry ? obstacle.carried : obstacle.pushed;
  pending = pending + move;
  obstacle.placed = obstacle.placed.after(move);
  obstacle.movedAt = ++scene.moves;
  scene.disturb(obstacle, true);
  obstacleEdited(index);
}

void World::removeObstacle(u32 index) {
  Obstacle& obstacle = scene.obstacles[index];
  if (!obstacle.carried.isNone() && !obstacle.sensor) scene.departed.push(obstacle.asCarrier());
  scene.disturb(obstacle, true);
  sensors_.forget(obstacle.id);
  std::swap(obstacle, scene.obstacles.back());
  scene.obstacles.pop_back();
  scene.obstacleIndex.removeAt(index);
  queries.obstacles.removeAt(index);
}

}  // namespace circlide
