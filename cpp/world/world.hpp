#pragma once

#include "world/crowds.hpp"
#include "world/events.hpp"
#include "world/moved_obstacles.hpp"
#include "world/queries.hpp"
#include "world/slice.hpp"

namespace circlide {

/// What can be written on a body. The first five are the columns.
enum class Field : u8 { X, Y, Radius, VelocityX, VelocityY, Mass, Bullet, Restitution, Friction, Layer, Sensor };

inline constexpr u32 kColumns = 5;

/// Balls and obstacles are addressed by index, and a removal moves the last one into the hole. A call that fails leaves
/// the world as it was, except that after a failed `step` the caller must `load` the balls again.
class World {
 public:
  World() = default;
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  void addBall(u32 id);
  void writeBall(u32 index, Field field, double value);
  void removeBall(u32 index);
  void moveAndSlide(u32 index, Vec motion);

  /// The tape holds the shape.
  void addObstacle(u32 id, Tape& tape);
  void writeObstacle(u32 index, Field field, double value);
  void replaceShape(u32 index, Tape& tape);
  void moveObstacle(u32 index, Vec motion, bool carry);
  void removeObstacle(u32 index);

  void ignore(u32 layerA, u32 layerB);
  /// The tape holds gravity, damping, 1 if there are bounds, and their x, y, width and height.
  void configure(Tape& tape);
  void watch(bool watched);

  /// Takes the columns, one after another. Returns false, and takes nothing, if a value is not accepted.
  bool load(const double* columns);
  void save(double* columns) const;
  void step(double seconds);

  Scene scene;
  Queries queries{scene};
  Events events;

 private:
  [[nodiscard]] bool isOutside(const Ball& ball) const;
  void ejectAll();
  [[nodiscard]] u32 slicesFor(double seconds) const;

  PairFinder finder_;
  Slice slice_{scene, finder_};
  MovedObstacles movedObstacles_;
  Crowds crowds_;
  /// How many balls the user has added or moved since the last step.
  u32 placements_ = 0;
};

}  // namespace circlide
