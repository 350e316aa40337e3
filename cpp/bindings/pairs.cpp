#include <emscripten/bind.h>

#include "bindings/circles.hpp"
#include "bindings/errors.hpp"
#include "bindings/exchange.hpp"

namespace circlide::bindings {
namespace {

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
  emscripten::enum_<Against>("Against")
      .value("themselves", Against::Themselves)
      .value("others", Against::Others)
      .value("shapes", Against::Shapes);
  emscripten::function("findPairs(against, margin, withGaps)", guarded<findPairs>);
}

}  // namespace circlide::bindings
