#include <emscripten/bind.h>

#include "bindings/exchange.hpp"
#include "bindings/pairs.hpp"
#include "solve/collide_force.hpp"
#include "solve/separation.hpp"

namespace circlide::bindings {
namespace {

[[clang::no_destroy]] Separation separation(finder);
[[clang::no_destroy]] CollideForce force(finder);

/// Moves the circles that were last sent, where they lie. Returns the deepest overlap left.
double separate(u32 onlyMeasure) {
  Tape tape = inputTape();
  return separation.run(tape, onlyMeasure != 0);
}

/// Returns the address of the nodes, or -1 if the random numbers are NaN and are needed.
double collideNodes(double firstChance, double secondChance) {
  Tape tape = inputTape();
  return force.apply(tape, {firstChance, secondChance}) ? numberOf(force.nodes.data()) : -1;
}

}  // namespace

EMSCRIPTEN_BINDINGS(separate) {
  emscripten::function("separate", separate);
  emscripten::function("collideNodes", collideNodes);
}

}  // namespace circlide::bindings
