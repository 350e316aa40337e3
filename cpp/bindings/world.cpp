#include "world/world.hpp"

#include <emscripten/bind.h>

#include <memory>

#include "bindings/errors.hpp"
#include "bindings/exchange.hpp"

// These adapt the methods that take or give bulk data. cpp/world/world.hpp says what each finds on the tape.

namespace circlide::bindings {
namespace {

std::unique_ptr<World> makeWorld(bool spins) { return std::make_unique<World>(spins); }

void configure(World& world) {
  Tape tape = inputTape();
  world.configure(tape);
}

u32 columnAddress(World& world, bool isRigid, u32 column) {
  return static_cast<u32>(numberOf((isRigid ? world.scene.rigidTable : world.scene.ballTable).columns[column].data()));
}

/// Returns the number of events, and answers their address.
u32 step(World& world, double seconds) {
  world.step(seconds);
  answer({numberOf(world.events.list.data())});
  return world.events.list.size();
}

/// It is given the ball's circle, since a write to a column may be newer than the core's. Answers the new position.
void moveAndSlide(World& world, u32 row, double x, double y, double radius, double dx, double dy) {
  const auto known = [&](Field field) { return world.scene.ballTable.at(field, row); };
  if (x != known(Field::X)) world.writeBall(row, Field::X, x);
  if (y != known(Field::Y)) world.writeBall(row, Field::Y, y);
  if (radius != known(Field::Radius)) world.writeBall(row, Field::Radius, radius);
  world.moveAndSlide(row, flushed(Vec{dx, dy}));
  answer({known(Field::X), known(Field::Y)});
}

void answerHull(const Hull& hull) { answer({hull.centre.x, hull.centre.y, hull.radius, hull.area, hull.gyration}); }

/// Returns how many there are, and answers the address of their numbers.
u32 listConcaveParts(World& world) {
  Tape tape = inputTape();
  findConcaveParts(tape, world.queries.found);
  answer({numberOf(world.queries.found.data())});
  return world.queries.found.size();
}

/// These two answer its centre of mass, the radius that holds it, its area and its gyration.
void addRigidBody(World& world, u32 id, double angle, bool isSplit) {
  Tape tape = inputTape();
  world.addRigidBody(id, tape, flushed(angle), isSplit);
  answerHull(world.scene.hulls.back());
}

void reshapeRigidBody(World& world, u32 index, double angle, bool isSplit) {
  Tape tape = inputTape();
  world.reshapeRigidBody(index, tape, flushed(angle), isSplit);
  answerHull(world.scene.hulls[index]);
}

/// Returns the number of bytes, and answers their address.
u32 snapshot(World& world) {
  const Array<u8>& bytes = world.snapshot();
  answer({numberOf(bytes.data())});
  return bytes.size();
}

/// The tape holds the bytes.
void restore(World& world) { world.restore(reinterpret_cast<const u8*>(tapeNumbers())); }

/// Returns the length of the list, and answers its address.
u32 listRest(World& world) {
  world.listRest(world.queries.found);
  answer({numberOf(world.queries.found.data())});
  return world.queries.found.size();
}

void resume(World& world) {
  Tape tape = inputTape();
  world.resume(tape);
}

/// The tape holds a filter, for its layers.
void setField(World& world, u32 index, double x, double y, double strength, double radius, Falloff falloff) {
  Tape tape = inputTape();
  world.setField(index, {flushed(Vec{x, y}), flushed(strength), radius, falloff, Filter::read(tape).layers});
}

/// `b` is -1 for a point.
void addJoint(World& world, JointKind kind, u32 a, i32 b, double ax, double ay, double bx, double by) {
  world.addJoint(kind, a, static_cast<u32>(b), flushed(Vec{ax, ay}), flushed(Vec{bx, by}));
}

/// The tape holds the fields of an Articulation, in order.
void articulate(World& world, u32 index, bool collide) {
  Tape tape = inputTape();
  Articulation given{tape.vec()};
  for (double* field : {&given.angle, &given.low, &given.high, &given.frequency, &given.dampingRatio, &given.motorSpeed,
                        &given.maxMotor})
    *field = tape.number();
  world.articulate(index, given, collide);
}

/// Answers the force and the torque on b.
void readLoad(World& world, u32 index) {
  const Joint& joint = world.scene.joints.all[index];
  answer({joint.force.x, joint.force.y, joint.torque});
}

void writeLoad(World& world, u32 index, double x, double y, float torque) {
  world.scene.joints.all[index].force = flushed(Vec{x, y});
  world.scene.joints.all[index].torque = torque;
}

void applyLoad(World& world, u32 id, double x, double y, double torque) {
  world.applyLoad(id, {flushed(Vec{x, y}), flushed(torque)});
}

bool isAsleep(World& world, u32 id) { return world.scene.bodyWith(id).asleep; }

/// Returns how many there are, and answers their address.
u32 listTouches(World& world, u32 id) {
  const Array<Touches::Listed>& list = world.touches.listOf(id);
  answer({numberOf(list.data())});
  return list.size();
}

void anchorJoint(World& world, u32 index, double ax, double ay, double bx, double by) {
  world.anchorJoint(index, flushed(Vec{ax, ay}), flushed(Vec{bx, by}));
}

/// Answers the cosine and the sine, which unlike JavaScript's are the same in every engine.
void answerTurn(double angle) {
  const Vec turn = turnOf(angle);
  answer({turn.x, turn.y});
}

void addObstacle(World& world, u32 id) {
  Tape tape = inputTape();
  world.addObstacle(id, tape);
}

void replaceShape(World& world, u32 index) {
  Tape tape = inputTape();
  world.replaceShape(index, tape);
}

void moveObstacle(World& world, u32 index, double dx, double dy, bool carry) {
  world.moveObstacle(index, flushed(Vec{dx, dy}), carry);
}

void setPivot(World& world, u32 index, double x, double y) { world.setPivot(index, flushed(Vec{x, y})); }

/// Answers an obstacle's pivot as its shape was given, how far that has moved, the cosine and sine of its angle, and
/// the angle. Drawing asks for this in every frame.
void readPose(World& world, u32 index) {
  const auto [anchor, shift, turn, angle] = world.scene.obstacles[index].placed;
  answer({anchor.x, anchor.y, shift.x, shift.y, turn.x, turn.y, angle});
}

// For a query, the tape begins with the filter.

u32 pick(World& world, double x, double y) {
  Tape tape = inputTape();
  return world.queries.pick(flushed(Vec{x, y}), Filter::read(tape));
}

u32 nearest(World& world, double x, double y) {
  Tape tape = inputTape();
  return world.queries.nearest(flushed(Vec{x, y}), Filter::read(tape));
}

/// Answers the normal, the point and the fraction.
u32 raycast(World& world, double fromX, double fromY, double toX, double toY) {
  Tape tape = inputTape();
  Hit hit;
  const u32 id = world.queries.raycast(flushed(Vec{fromX, fromY}), flushed(Vec{toX, toY}), Filter::read(tape), hit);
  answer({hit.normal.x, hit.normal.y, hit.point.x, hit.point.y, hit.fraction});
  return id;
}

/// The shape follows the filter. Returns the number of ids, and answers their address.
u32 overlapping(World& world) {
  Tape tape = inputTape();
  const Filter filter = Filter::read(tape);
  world.queries.overlapping(tape, filter);
  answer({numberOf(world.queries.found.data())});
  return world.queries.found.size();
}

}  // namespace

EMSCRIPTEN_BINDINGS(world) {
  emscripten::enum_<Field>("Field")
      .value("x", Field::X)
      .value("y", Field::Y)
      .value("radius", Field::Radius)
      .value("vx", Field::VelocityX)
      .value("vy", Field::VelocityY)
      .value("angle", Field::Angle)
      .value("angularVelocity", Field::AngularVelocity)
      .value("mass", Field::Mass)
      .value("gravityScale", Field::GravityScale)
      .value("rollingFriction", Field::RollingFriction)
      .value("fixedRotation", Field::FixedRotation)
      .value("bullet", Field::Bullet)
      .value("damping", Field::Damping)
      .value("angularDamping", Field::AngularDamping)
      .value("restitution", Field::Restitution)
      .value("friction", Field::Friction)
      .value("layer", Field::Layer)
      .value("sensor", Field::Sensor)
      .value("hollow", Field::Hollow)
      .value("oneWay", Field::OneWay);

  emscripten::enum_<JointKind>("JointKind")
      .value("spring", JointKind::Spring)
      .value("grab", JointKind::Grab)
      .value("hinge", JointKind::Hinge)
      .value("weld", JointKind::Hinge)
      .value("slider", JointKind::Slider)
      .value("wheel", JointKind::Wheel);

  emscripten::enum_<Falloff>("Falloff")
      .value("none", Falloff::None)
      .value("linear", Falloff::Linear)
      .value("inverseSquare", Falloff::InverseSquare);

  emscripten::class_<World>("World")
      .constructor(guarded<makeWorld>)
      .function("configure", configure)
      .function("ignore(layerA, layerB)", guarded<&World::ignore>)
      .function("watch(watched)", guarded<&World::watch>)
      .function("isResting", &World::isResting)
      .function("columnAddress(isRigid, column)", columnAddress)
      .function("loadRow(isRigid, row)", &World::loadRow)
      .function("step(seconds)", guarded<step>)
      .function("snapshot", guarded<snapshot>)
      .function("restore", guarded<restore>)
      .function("listRest", guarded<listRest>)
      .function("resume", guarded<resume>)
      .function("addBall(id)", guarded<&World::addBall>)
      .function("writeBall(row, field, value)", guarded<&World::writeBall>)
      .function("moveAndSlide(row, x, y, radius, dx, dy)", guarded<moveAndSlide>)
      .function("removeBall(row)", guarded<&World::removeBall>)
      .function("listConcaveParts", guarded<listConcaveParts>)
      .function("addRigidBody(id, angle, isSplit)", guarded<addRigidBody>)
      .function("writeRigidBody(index, field, value)", guarded<&World::writeRigidBody>)
      .function("reshapeRigidBody(index, angle, isSplit)", guarded<reshapeRigidBody>)
      .function("removeRigidBody(index)", guarded<&World::removeRigidBody>)
      .function("setField(index, x, y, strength, radius, falloff)", guarded<setField>)
      .function("removeField(index)", &World::removeField)
      .function("applyLoad(id, x, y, torque)", guarded<applyLoad>)
      .function("isAsleep(id)", isAsleep)
      .function("listTouches(id)", guarded<listTouches>)
      .function("addJoint(kind, a, b, ax, ay, bx, by)", guarded<addJoint>)
      .function("articulate(index, collide)", articulate)
      .function("readLoad(index)", readLoad)
      .function("writeLoad(index, x, y, torque)", writeLoad)
      .function("tuneSpring(index, length, frequency, dampingRatio, slack, collide)", &World::tuneSpring)
      .function("anchorJoint(index, ax, ay, bx, by)", anchorJoint)
      .function("removeJoint(index)", &World::removeJoint)
      .function("addObstacle(id)", guarded<addObstacle>)
      .function("writeObstacle(index, field, value)", guarded<&World::writeObstacle>)
      .function("replaceShape(index)", guarded<replaceShape>)
      .function("moveObstacle(index, dx, dy, carry)", guarded<moveObstacle>)
      .function("turnObstacle(index, angle, carry)", guarded<&World::turnObstacle>)
      .function("passOver(index)", &World::passOver)
      .function("setPivot(index, x, y)", guarded<setPivot>)
      .function("centrePivot(index)", guarded<&World::centrePivot>)
      .function("readPose(index)", readPose)
      .function("removeObstacle(index)", guarded<&World::removeObstacle>)
      .function("pick(x, y)", guarded<pick>)
      .function("nearest(x, y)", guarded<nearest>)
      .function("raycast(fromX, fromY, toX, toY)", guarded<raycast>)
      .function("overlapping", guarded<overlapping>);

  emscripten::function("massOfArea(radius)", massOfArea);
  emscripten::function("answerTurn(angle)", answerTurn);
}

}  // namespace circlide::bindings
