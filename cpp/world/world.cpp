// Adding, changing and removing bodies. step.cpp has the order of a step.

#include "world/world.hpp"

#include <utility>

#include "shapes/outline.hpp"
#include "shapes/prepare.hpp"
#include "world/eject.hpp"
#include "world/travel.hpp"

namespace circlide {
namespace {

void writeBody(Body& body, Field field, double value) {
  if (field == Field::Restitution) body.restitution = static_cast<float>(value);
  if (field == Field::Friction) body.friction = static_cast<float>(value);
  if (field == Field::Layer) body.layer = static_cast<u8>(value);
  if (field == Field::Sensor) body.sensor = value != 0;
  if (field == Field::Bullet) body.bullet = value != 0;
}

std::unique_ptr<Shape> readShape(Tape& tape) {
  auto shape = std::make_unique<Shape>();
  prepare(*shape, tape);
  refuseTangles(*shape);
  return shape;
}

}  // namespace

void World::addBall(u32 id) {
  const u32 index = scene.balls.size();
  scene.balls.reserve(index + 1);
  scene.histories.reserve(index + 1);
  queries.makeRoom();
  scene.balls.push({{.id = id}, {}, {}});
  scene.histories.push({});
  writeBall(index, Field::Mass, 0);
  queries.ballChanged(index);
}

void World::writeBall(u32 index, Field field, double value) {
  value = flushed(value);
  Ball& ball = scene.balls[index];
  BallHistory& history = scene.histories[index];
  if (field == Field::X) ball.position.x = value;
  if (field == Field::Y) ball.position.y = value;
  if (field == Field::Radius) ball.radius = value;
  if (field == Field::VelocityX) ball.velocity.x = value;
  if (field == Field::VelocityY) ball.velocity.y = value;
  if (field == Field::Mass) {
    history.mass = value;
    history.burden = 0;
    ball.lightness = value < kInfinity ? 1 : 0;  // a slice finds the real figure
  }
  writeBody(ball, field, value);
  if (field > Field::Radius) return;
  placements_ += field == Field::X ? 1 : 0;
  ball.fresh = true;
  history.placedAfter = scene.moves;
  history.trappedFor = 0;
  queries.ballChanged(index);
}

void World::removeBall(u32 index) {
  scene.balls.removeAt(index);
  scene.histories.removeAt(index);
  queries.ballRemoved(index);
}

void World::moveAndSlide(u32 index, Vec motion) {
  eject(scene, index);
  const Ball& ball = scene.balls[index];
  const Vec to = slide(scene, ball, ball.solid(), motion);
  writeBall(index, Field::X, clamped(to.x, -0x1p53, 0x1p53));
  writeBall(index, Field::Y, clamped(to.y, -0x1p53, 0x1p53));
}

void World::addObstacle(u32 id, Tape& tape) {
  scene.obstacleIndex.makeRoom();
  scene.obstacles.push_back({{.id = id}, readShape(tape)});
  scene.obstacleIndex.set(scene.obstacles.size() - 1, scene.obstacles.back().shape->searchBox());
}

void World::writeObstacle(u32 index, Field field, double value) { writeBody(scene.obstacles[index], field, value); }

void World::replaceShape(u32 index, Tape& tape) {
  scene.obstacles[index].shape = readShape(tape);
  scene.obstacleIndex.set(index, scene.obstacles[index].shape->searchBox());
  scene.obstacles[index].fresh = true;
}

void World::moveObstacle(u32 index, Vec motion, bool carry) {
  Obstacle& obstacle = scene.obstacles[index];
  obstacle.shape->moveBy(motion);
  obstacle.moved += motion;
  if (carry) obstacle.carried += motion;
  obstacle.lastMove = ++scene.moves;
  obstacle.fresh = true;
  scene.obstacleIndex.set(index, obstacle.shape->searchBox());
}

void World::removeObstacle(u32 index) {
  std::swap(scene.obstacles[index], scene.obstacles.back());
  scene.obstacles.pop_back();
  scene.obstacleIndex.removeAt(index);
}

void World::ignore(u32 layerA, u32 layerB) {
  if (scene.ignored.empty()) scene.ignored.reset(kMostLayers * kMostLayers / 8);
  for (const u32 bit : {layerA * kMostLayers + layerB, layerB * kMostLayers + layerA}) {
    scene.ignored[bit / 8] |= 1U << bit % 8;
  }
}

void World::configure(Tape& tape) {
  scene.gravity = tape.vec();
  scene.damping = tape.number();
  scene.hasBounds = tape.count() != 0;
  const Vec corner = tape.vec();
  scene.bounds = Box::spanning(corner, corner + tape.vec());
}

void World::watch(bool watched) {
  if (watched && !scene.isWatched) events.prime(scene, finder_);
  scene.isWatched = watched;
}

}  // namespace circlide
