#include "bindings/pairs.hpp"

#include <emscripten/bind.h>

#include "bindings/exchange.hpp"

namespace circlide::bindings {

[[clang::no_destroy]] PairFinder finder;

namespace {

/// Which: 0 for the circles, 1 for those they are paired against. Answers the addresses of x, y and radius.
void reserveCircles(u32 which, u32 count) {
  Circles& circles = which == 0 ? finder.circles : finder.others;
  circles.resize(count);
  answer({numberOf(circles.x()), numberOf(circles.y()), numberOf(circles.radius())});
}

/// Returns 0 if a number is not accepted.
u32 surveyCircles(u32 which) { return (which == 0 ? finder.circles : finder.others).survey() ? 1 : 0; }

enum class Against : u8 { Themselves, Circles, Shapes };

/// Shapes are on the tape, after their number. Returns the number of pairs; answers the addresses of a, b and the gaps.
u32 findPairs(u32 mode, double margin, u32 withGaps) {
  margin = flushed(margin);
  const auto against = static_cast<Against>(mode);
  if (against == Against::Shapes) {
    Tape tape = inputTape();
    finder.findAgainstShapes(tape, tape.count(), margin, withGaps != 0);
  } else {
    against == Against::Circles ? finder.findAgainstOthers(margin) : finder.findWithin(margin);
    if (withGaps != 0) finder.measureGaps(against == Against::Circles ? finder.others : finder.circles);
  }
  answer({numberOf(finder.pairs.a.data()), numberOf(finder.pairs.b.data()), numberOf(finder.gaps.data())});
  return finder.pairs.count;
}

}  // namespace

EMSCRIPTEN_BINDINGS(pairs) {
  emscripten::function("reserveCircles", reserveCircles);
  emscripten::function("surveyCircles", surveyCircles);
  emscripten::function("findPairs", findPairs);
}

}  // namespace circlide::bindings
