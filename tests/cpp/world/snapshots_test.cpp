#include <catch2/catch_test_macros.hpp>

#include "support/worlds.hpp"

namespace circlide {

TEST_CASE("a restored world takes the same steps, also after its bodies have changed") {
  Random random(3);
  TestWorld test{World(true)};
  World& world = test.world;
  test.configure({0, 1000}, 0, 300);
  for (int index = 0; index < 60; ++index) {
    test.addBall({random.point(300), 6}, Vec{}, false, 0.4);
    if (index % 6 == 0) test.tryRigidBody(randomShape(random, 300), Move{});
    if (index % 30 == 0) test.addObstacle(randomShape(random, 300));
  }
  const auto play = [&] {
    for (int step = 0; step < 15; ++step) world.step(1.0 / 60);
    return test.columns();
  };
  play();
  const Array<u8>& taken = world.snapshot();
  const std::vector<u8> bytes(taken.begin(), taken.end());
  const Numbers expected = play();

  world.removeBall(0);
  test.addObstacle(randomShape(random, 300));
  CHECK(play() != expected);
  world.restore(bytes.data());
  CHECK(play() == expected);
}

}  // namespace circlide
