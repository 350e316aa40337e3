#pragma once

#include "solve/solver.hpp"
#include "world/placement/crowds.hpp"
#include "world/queries/queries.hpp"
#include "world/queries/sensors.hpp"
#include "world/queries/touches.hpp"

namespace circlide {

/// Each kind of thing is addressed by its place in the users' list, which for a ball is called its row. A removal moves
/// the last one into the hole. A call that fails leaves the world as it was, except that after a failed `step` the
/// caller must load the rows again.
class World {
 public:
  explicit World(bool spins = false);

  // In edit/bodies.cpp.
  void addBall(u32 id);
  void writeBall(u32 row, Field field, double value) { write(indexOfBall(row), field, value); }
  void removeBall(u32 row);
  void moveAndSlide(u32 row, Vec motion);

  // In edit/rigid_bodies.cpp. The tape holds the shape, which was given turned by `angle`.
  void addRigidBody(u32 id, Tape& tape, double angle, bool isSplit = false);
  void writeRigidBody(u32 index, Field field, double value) { write(indexOfRigidBody(index), field, value); }
  /// Its centre and angle become those of the new shape.
  void reshapeRigidBody(u32 index, Tape& tape, double angle, bool isSplit = false);
  void removeRigidBody(u32 index);

  // In edit/tables.cpp.
  /// Takes up a row that the caller has written in a table, with numbers that are accepted.
  void loadRow(bool isRigid, u32 row);

  // In edit/obstacles.cpp. The tape holds the shape.
  void addObstacle(u32 id, Tape& tape);
  void writeObstacle(u32 index, Field field, double value);
  /// It is unturned afterwards, and turns about the middle of the shape.
  void replaceShape(u32 index, Tape& tape);
  void setPivot(u32 index, Vec pivot);
  void centrePivot(u32 index);
  void moveObstacle(u32 index, Vec motion, bool carry) { applyMove(index, {motion, 0}, carry); }
  void turnObstacle(u32 index, double angle, bool carry) { applyMove(index, {Vec{}, angle}, carry); }
  /// Call with a move that has `carry`; see `Obstacle::passesOver`.
  void passOver(u32 index) { scene.obstacles[index].passesOver = true; }
  void removeObstacle(u32 index);

  // In edit/forces.cpp. A joint names bodies by id, and must be removed before they are.
  /// With the next index, it adds one.
  void setField(u32 index, const ForceField& field);
  void removeField(u32 index);
  /// A force and a torque, which act through the next step.
  void applyLoad(u32 id, const Move& load);
  void addJoint(JointKind kind, u32 a, u32 b, Vec anchorA, Vec anchorB);
  void articulate(u32 index, const Articulation& articulation, bool collide);
  void tuneSpring(u32 index, double length, double frequency, double dampingRatio, bool slack, bool collide);
  void anchorJoint(u32 index, Vec anchorA, Vec anchorB);
  void removeJoint(u32 index);

  // In world.cpp.
  void ignore(u32 layerA, u32 layerB);
  /// The tape holds gravity and damping; 1 if bodies may sleep; the x, y, width and height of the bounds; and 1 for
  /// each wall that stands, in the order of their ids.
  void configure(Tape& tape);
  void watch(bool watched);
  /// Whether a step would change nothing.
  [[nodiscard]] bool isResting() const;

  // In persistence/snapshots.cpp. The bytes last until the next.
  const Array<u8>& snapshot();
  void restore(const u8* bytes);

  // In persistence/resume.cpp.
  /// Lists how many bodies rest, their ids, and then the ids of each pair that touches.
  void listRest(Array<u32>& ids);
  /// For a world that has been filled and configured, but never stepped. The tape holds how many pairs touch, their
  /// ids, how many bodies rest, and theirs.
  void resume(Tape& tape);

  // In step.cpp.
  void step(double seconds);

  Scene scene;
  Queries queries{scene};
  Touches touches{scene};
  Events events;

 private:
  /// The settings that the last step ran with.
  struct Settings {
    Vec gravity{};
    double damping = 0;
    Box bounds = Scene::kEverywhere;
  };

  void makeRoomFor(u32 id);
  static void writeBody(Body& body, Field field, double value);
  void count(const DynamicBody& body, u32 change);
  void makeRoomForBody(u32 id);
  void append(DynamicBody body);
  void write(u32 index, Field field, double value);
  void dropBody(u32 index);
  void publish(const DynamicBody& body) { scene.tableOf(body).publish(body); }

  void publishAll();
  [[nodiscard]] u32 indexOfBall(u32 row) const { return scene.indexOf(scene.rows[row]); }
  [[nodiscard]] u32 indexOfRigidBody(u32 index) const { return scene.indexOf(scene.hulls[index].id); }
  void applyMove(u32 index, const Move& move, bool carry);
  void obstacleEdited(u32 index);
  [[nodiscard]] bool settingsChanged() const;

  void takeUpChanges();
  void jump(double seconds);
  void placeBodies(double seconds);
  void simulate(double seconds);
  void finishBodies();
  void advance(double seconds);
  void retireDormantContacts();
  void report();
  [[nodiscard]] Vec exitPoint(const Contact& contact, Vec lastKnown) const;
  [[nodiscard]] u32 slicesFor(double seconds) const;

  Solver solver_{scene};
  Sensors sensors_{scene, queries};
  Crowds crowds_;
  Settings settings_;
  Array<u8> snapshot_;

  /// Whether sensors are looked for in this step.
  bool senses_ = false;
  /// How many bodies have been put somewhere since the last step, rather than getting there.
  u32 placements_ = 0;
};

}  // namespace circlide
