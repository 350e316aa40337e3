#include <catch2/catch_test_macros.hpp>

#include "support/worlds.hpp"

namespace circlide {

// The scene of tests/node/support/pinned-scene.js.
TEST_CASE("the pinned scene gives the pinned hash") {
  constexpr u64 kPinned =
#include "../node/cases/pinned-hash.json"
      ;
  Random random(1);
  const auto next = [&](u32 below) { return static_cast<double>(random.below(below)); };
  TestWorld test;
  test.configure({0, 1000}, 0.125, 400);
  test.addObstacle({1, tagOf(Tag::Rect), 40, 300, 120, 20, 0.25});
  test.addObstacle({1, tagOf(Tag::Ellipse), 290, 280, 60, 25, 2});
  test.addObstacle(polygonOf({{Vec{150, 180}, Vec{200, 230}, Vec{250, 180}, Vec{200, 260}}}));
  for (u32 index = 0; index < 400; ++index) {
    const Circle circle{index < 20 ? Vec{200, 50} : Vec{next(400), next(200)}, 2 + next(5)};
    const Vec velocity{next(400) - 200, next(400) - 200};
    const bool bullet = index % 100 == 99;
    test.addBall(circle, {bullet ? 50000 : velocity.x, velocity.y}, bullet, 0.25);
  }
  for (u32 step = 0; step < 120; ++step) {
    test.world.moveObstacle(0, {0.5, -0.25}, step % 2 == 0);
    if (step % 10 == 0) test.world.removeBall(step);
    test.world.step((1 + next(3)) / 128);
  }
  u32 hash = 0x811C9DC5;
  const Numbers columns = test.columns();
  // Positions, velocities and radii.
  for (const double value : std::span(columns).first(size_t{5} * test.world.scene.bodies.size())) {
    for (const int shift : {0, 32}) hash = (hash ^ static_cast<u32>(as<u64>(value) >> shift)) * 0x01000193;
  }
  REQUIRE(hash == kPinned);
}

}  // namespace circlide
