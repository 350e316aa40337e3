#include <catch2/catch_test_macros.hpp>

#include "narrow/dispatch.hpp"
#include "narrow/shape_circle.hpp"
#include "narrow/sweep.hpp"
#include "support/builders.hpp"

namespace circlide {

TEST_CASE("a contact's push leaves two shapes touching, and swapping them flips it") {
  Random random(4);
  Shape a;
  Shape b;
  int overlaps = 0;
  for (int trial = 0; trial < 400; ++trial) {
    prepare(a, randomShape(random, 60));
    prepare(b, randomShape(random, 60));
    const Meeting meeting = meet(a, b, Detail::Contact);
    REQUIRE(same(meet(b, a, Detail::Gap).normal, -meeting.normal));
    REQUIRE((meet(a, b, Detail::Sign).gap < 0) == (meeting.gap < 0));
    // A circle's push is to the nearest outline, and may leave it wedged.
    if (meeting.gap >= 0 || a.parts[0].kind == PartKind::Circle || b.parts[0].kind == PartKind::Circle) continue;
    ++overlaps;
    b.moveBy(meeting.normal * -meeting.gap);
    REQUIRE(std::abs(meet(a, b, Detail::Gap).gap) < 1e-5);
  }
  REQUIRE(overlaps > 50);
}

TEST_CASE("a sweep stops where the gap first reaches 0") {
  Random random(5);
  Shape shape;
  int hits = 0;
  for (int trial = 0; trial < 400; ++trial) {
    prepare(shape, randomShape(random, 60));
    const Circle circle{{-90, random.between(0, 100)}, random.between(0.5, 9)};
    const Vec motion{300, random.between(-50, 50)};
    const auto gapAt = [&](double fraction) {
      return meet(shape, {circle.centre + motion * fraction, circle.radius}, Detail::Gap).gap;
    };
    const Hit hit = sweep(circle, motion, shape);
    for (int step = 0; step < 40; ++step) REQUIRE(gapAt(min(hit.fraction, 1.0) * step / 40) > 0);
    if (hit.found()) REQUIRE(std::abs(gapAt(hit.fraction)) < 1e-8);
    hits += hit.found() ? 1 : 0;
  }
  REQUIRE(hits > 100);
}

}  // namespace circlide
