#include <emscripten/bind.h>
#include <emscripten/em_macros.h>

#include "bindings/errors.hpp"
#include "bindings/exchange.hpp"
#include "narrow/dispatch.hpp"
#include "narrow/plain_pairs.hpp"
#include "narrow/sweep.hpp"
#include "shapes/prepare.hpp"

namespace circlide::bindings {
namespace {

Shape first;
Shape second;

/// The tape holds x, y and radius of two circles. Returns the gap; answers dx, dy, the distance and the sum of radii.
double measureCircles() {
  Tape tape = inputTape();
  const Circle a = tape.circle();
  const Circle b = tape.circle();
  const Vec between = b.centre - a.centre;
  answer({between.x, between.y, length(between), a.radius + b.radius});
  return gapOf(a, b);
}

/// The tape holds two shapes. Returns the gap; answers the normal and the point.
double meetShapes(Detail detail) {
  Tape tape = inputTape();
  const Meeting meeting = meet(tape, first, second, detail);
  if (detail == Detail::Contact) {
    answer({meeting.normal.x, meeting.normal.y, meeting.point.x, meeting.point.y});
  }
  return meeting.gap;
}

/// The tape holds x, y and radius, a motion and a shape. Returns the fraction; answers the normal and the point.
double sweepCircle() {
  Tape tape = inputTape();
  const Circle circle = tape.circle();
  const Vec motion = tape.vec();
  prepare(first, tape);
  const Hit hit = sweep(circle, motion, first);
  answer({hit.normal.x, hit.normal.y, hit.point.x, hit.point.y});
  return hit.fraction;
}

}  // namespace

/// A plain export, since a call through Embind would cost half as much again as the whole test.
extern "C" EMSCRIPTEN_KEEPALIVE int circlesOverlap(double ax, double ay, double aRadius, double bx, double by,
                                                   double bRadius) {
  return overlap({flushed(Vec{ax, ay}), flushed(aRadius)}, {flushed(Vec{bx, by}), flushed(bRadius)}) ? 1 : 0;
}

EMSCRIPTEN_BINDINGS(two_shapes) {
  emscripten::enum_<Detail>("Detail")
      .value("sign", Detail::Sign)
      .value("gap", Detail::Gap)
      .value("contact", Detail::Contact);
  emscripten::function("measureCircles", measureCircles);
  emscripten::function("meetShapes(detail)", guarded<meetShapes>);
  emscripten::function("sweepCircle", guarded<sweepCircle>);
}

}  // namespace circlide::bindings
