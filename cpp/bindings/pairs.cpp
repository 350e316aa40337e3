#include "bindings/pairs.hpp"

#include <emscripten/bind.h>

#include "bindings/errors.hpp"
#include "bindings/exchange.hpp"

namespace circlide::bindings {

PairFinder finder;

namespace {

/// The circles, or those that they are paired against.
enum class CircleSet : u8 { Circles, Others };

Circles& circlesIn(CircleSet set) { return set == CircleSet::Circles ? finder.circles : finder.others; }

/// Answers the addresses of x, y and radius.
void reserveCircles(CircleSet set, u32 count) {
  Circles& circles = circlesIn(set);
  circles.resize(count);
  answer({numberOf(circles.x()), numberOf(circles.y()), numberOf(circles.radius())});
}

/// Returns false if a number is not accepted.
bool surveyCircles(CircleSet set) { return circlesIn(set).survey(); }

enum class Against : u8 { Themselves, Others, Shapes };

/// Shapes are on the tape, after their number. Returns the number of pairs; answers the addresses of a, b and the gaps.
u32 findPairs(Against against, double margin, bool withGaps) {
  margin = flushed(margin);
  if (against == Against::Shapes) {
    Tape tape = inputTape();
    finder.findAgainstShapes(tape, tape.count(), margin, withGaps);
  } else {
    against == Against::Others ? finder.findAgainstOthers(margin) : finder.findWithin(margin);
    if (withGaps) finder.measureGaps(against == Against::Others ? finder.others : finder.circles);
  }
  answer({numberOf(finder.pairs.a.data()), numberOf(finder.pairs.b.data()), numberOf(finder.gaps.data())});
  return finder.pairs.count;
}

}  // namespace

EMSCRIPTEN_BINDINGS(pairs) {
  emscripten::enum_<CircleSet>("CircleSet").value("circles", CircleSet::Circles).value("others", CircleSet::Others);
  emscripten::enum_<Against>("Against")
      .value("themselves", Against::Themselves)
      .value("others", Against::Others)
      .value("shapes", Against::Shapes);
  emscripten::function("reserveCircles(set, count)", guarded<reserveCircles>);
  emscripten::function("surveyCircles(set)", surveyCircles);
  emscripten::function("findPairs(against, margin, withGaps)", guarded<findPairs>);
}

}  // namespace circlide::bindings
