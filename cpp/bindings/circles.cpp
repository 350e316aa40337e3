#include "bindings/circles.hpp"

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

}  // namespace

EMSCRIPTEN_BINDINGS(circles) {
  emscripten::enum_<CircleSet>("CircleSet").value("circles", CircleSet::Circles).value("others", CircleSet::Others);
  emscripten::function("reserveCircles(set, count)", guarded<reserveCircles>);
  emscripten::function("surveyCircles(set)", surveyCircles);
}

}  // namespace circlide::bindings
