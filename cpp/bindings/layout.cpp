#include <emscripten/bind.h>

#include "bindings/circles.hpp"
#include "bindings/errors.hpp"
#include "bindings/exchange.hpp"
#include "layout/collide_force.hpp"
#include "layout/separation.hpp"

namespace circlide::bindings {
namespace {

Separation separation(finder);
CollideForce force(finder);

/// Moves the circles that were last sent, where they lie. Returns the deepest overlap left.
double separate(bool onlyMeasure) {
  Tape tape = inputTape();
  return separation.run(tape, onlyMeasure);
}

/// Returns the address of the nodes, or -1 if the random numbers are NaN and are needed.
double collideNodes(double firstChance, double secondChance) {
  Tape tape = inputTape();
  return force.apply(tape, {firstChance, secondChance}) ? numberOf(force.nodes.data()) : -1;
}

}  // namespace

EMSCRIPTEN_BINDINGS(layout) {
  emscripten::enum_<Room::Axis>("Axis")
      .value("locked", Room::Axis::Locked)
      .value("double", Room::Axis::Double)
      .value("float", Room::Axis::Float);
  emscripten::function("separate(onlyMeasure)", guarded<separate>);
  emscripten::function("collideNodes(firstChance, secondChance)", guarded<collideNodes>);
}

}  // namespace circlide::bindings
