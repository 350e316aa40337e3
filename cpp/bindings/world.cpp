#include "world/world.hpp"

#include <emscripten/bind.h>

#include "bindings/exchange.hpp"
#include "math/owned.hpp"

// A world crosses to JavaScript as its address. cpp/world/world.hpp says what each call finds on the tape.

namespace circlide::bindings {
namespace {

World& worldAt(u32 address) {
  return *reinterpret_cast<World*>(address);  // NOLINT(performance-no-int-to-ptr)
}

u32 createWorld() { return addressOf(create<World>()); }
void destroyWorld(u32 world) { destroy(&worldAt(world)); }

void addBody(u32 world, u32 isBall, u32 id) {
  Tape tape = inputTape();
  isBall != 0 ? worldAt(world).addBall(id, tape) : worldAt(world).addObstacle(id, tape);
}

/// The tape holds the value.
void writeBody(u32 world, u32 isBall, u32 index, u32 field) {
  const double value = inputTape().number();
  isBall != 0 ? worldAt(world).writeBall(index, static_cast<Field>(field), value)
              : worldAt(world).writeObstacle(index, static_cast<Field>(field), value);
}

void removeBody(u32 world, u32 isBall, u32 index) {
  isBall != 0 ? worldAt(world).removeBall(index) : worldAt(world).removeObstacle(index);
}

/// The tape holds the settings and the motion. Answers the new position.
void moveAndSlide(u32 world, u32 index) {
  Tape tape = inputTape();
  worldAt(world).configure(tape);
  worldAt(world).moveAndSlide(index, tape.vec());
  const Vec position = worldAt(world).scene.balls[index].position;
  answer({position.x, position.y});
}

void replaceShape(u32 world, u32 index) {
  Tape tape = inputTape();
  worldAt(world).replaceShape(index, tape);
}

/// The tape holds the motion.
void moveObstacle(u32 world, u32 index, u32 carry) {
  worldAt(world).moveObstacle(index, inputTape().vec(), carry != 0);
}

void ignoreLayers(u32 world, u32 layerA, u32 layerB) { worldAt(world).ignore(layerA, layerB); }
void watchWorld(u32 world, u32 watched) { worldAt(world).watch(watched != 0); }

/// The tape holds the settings, the seconds and the columns, which are replaced. Returns the number of events and
/// answers their address; or returns kNone if a column has a bad value, and then gives the columns as they last were.
/// With negative seconds it only loads the columns.
u32 stepWorld(u32 address) {
  constexpr u32 kBeforeColumns = 9;
  World& world = worldAt(address);
  Tape tape = inputTape();
  world.configure(tape);
  const double seconds = tape.number();
  const bool accepted = world.load(tapeNumbers() + kBeforeColumns);
  if (accepted && seconds >= 0) world.step(seconds);
  world.save(tapeNumbers() + kBeforeColumns);
  answer({numberOf(world.events.list.data())});
  return accepted ? world.events.list.size() : kNone;
}

enum class Question : u8 { Pick, Nearest, Raycast, Overlapping };

/// The tape holds the filter and the arguments. Returns an id, and for a ray answers the normal, the point and the
/// fraction. For Overlapping it returns the number of ids and answers their address.
u32 askWorld(u32 world, u32 which) {
  Queries& queries = worldAt(world).queries;
  Tape tape = inputTape();
  const Filter filter = Filter::read(tape);
  const auto question = static_cast<Question>(which);
  if (question == Question::Overlapping) {
    queries.overlapping(tape, filter);
    answer({numberOf(queries.found.data())});
    return queries.found.size();
  }
  const Vec point = tape.vec();
  if (question == Question::Pick) return queries.pick(point, filter);
  if (question == Question::Nearest) return queries.nearest(point, filter);
  Hit hit;
  const u32 id = queries.raycast(point, tape.vec(), filter, hit);
  answer({hit.normal.x, hit.normal.y, hit.point.x, hit.point.y, hit.fraction});
  return id;
}

/// The tape holds a radius.
double areaMass() { return massOfArea(inputTape().number()); }

}  // namespace

EMSCRIPTEN_BINDINGS(world) {
  emscripten::function("createWorld", createWorld);
  emscripten::function("destroyWorld", destroyWorld);
  emscripten::function("addBody", addBody);
  emscripten::function("writeBody", writeBody);
  emscripten::function("removeBody", removeBody);
  emscripten::function("moveAndSlide", moveAndSlide);
  emscripten::function("replaceShape", replaceShape);
  emscripten::function("moveObstacle", moveObstacle);
  emscripten::function("ignoreLayers", ignoreLayers);
  emscripten::function("watchWorld", watchWorld);
  emscripten::function("stepWorld", stepWorld);
  emscripten::function("askWorld", askWorld);
  emscripten::function("areaMass", areaMass);
}

}  // namespace circlide::bindings
