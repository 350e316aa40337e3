#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <set>
#include <utility>

#include "narrow/plain_pairs.hpp"
#include "support/worlds.hpp"

namespace circlide {

TEST_CASE("random calls agree with a plain model") {
  Random random(GENERATE(7U, 8U));
  TestWorld test;
  World& world = test.world;
  test.configure({0, 500}, 0, 300);
  world.watch(true);
  std::vector<std::pair<u32, Circle>> model;
  std::set<std::pair<double, double>> touching;
  const auto speed = [&] {
    return std::ldexp(random.between(-1, 1), static_cast<int>(random.below(4) * random.below(14)));
  };
  const auto readBack = [&] {
    for (u32 index = 0; index < model.size(); ++index) model[index].second = test.ballAt(index).circle();
  };

  for (int call = 0; call < 1200; ++call) {
    const u32 action = random.below(12);
    const u32 ball = random.below(static_cast<u32>(model.size()) + 1);
    const u32 obstacle = random.below(16);
    if (action < 3 || ball == model.size()) {
      model.emplace_back(test.nextId, Circle{random.point(300), 3.0 * random.below(4)});
      test.addBall(model.back().second, {speed(), speed()}, random.below(4) == 0, 0.3 * random.below(2));
    } else if (action == 3) {
      world.removeBall(ball);
      model[ball] = model.back();
      model.pop_back();
    } else if (action == 4) {
      world.writeBall(ball, Field::X, model[ball].second.centre.x = random.between(0, 300));
      world.writeBall(ball, Field::Sensor, random.below(4) == 0 ? 1 : 0);
      world.writeBall(ball, Field::Mass, std::ldexp(1, static_cast<int>(random.below(60)) - 30));
    } else if (action == 5) {
      world.moveAndSlide(ball, {speed(), speed()});
      readBack();
    } else if (action < 8 && obstacle >= world.scene.obstacles.size()) {
      test.addObstacle(randomShape(random, 300));
    } else if (action == 6) {
      world.moveObstacle(obstacle, random.point(60) - Vec{30, 30}, random.below(2) == 0);
    } else if (action == 7) {
      world.removeObstacle(obstacle);
    } else if (action == 8) {
      world.scene.ballTable.at(Field::Y, ball) = model[ball].second.centre.y = random.between(0, 300);
      world.loadRow(false, ball);
    } else if (action == 9) {
      world.step(random.below(4) * random.between(0, 0.02));
      REQUIRE(test.isSound());
      readBack();
      for (const auto& [id, circle] : model) REQUIRE(world.scene.bounds.holds(circle.centre, circle.radius - 1e-9));
      for (const Event& event : world.events.list) {
        const std::pair pair{event.first, event.second};
        REQUIRE((event.entering != 0 ? touching.insert(pair).second : touching.erase(pair) == 1));
      }
    }

    const Circle area{random.point(300), 30};
    const Numbers numbers{1, tagOf(Tag::Circle), area.centre.x, area.centre.y, area.radius};
    Tape tape(numbers.data());
    world.queries.overlapping(tape, {});
    const std::multiset<u32> found(world.queries.found.begin(), world.queries.found.end());
    REQUIRE(world.scene.bodies.size() == model.size());
    for (const auto& [id, circle] : model) REQUIRE(found.count(id) == (overlap(area, circle) ? 1U : 0U));
  }
}

TEST_CASE("moving one ball between queries does not rebuild the index") {
  Random random(9);
  TestWorld test;
  for (int ball = 0; ball < 1000; ++ball) test.addBall({random.point(500), 2}, {});
  for (int move = 0; move < 200; ++move) {
    test.world.writeBall(7, Field::X, 600.0 + move);
    REQUIRE(test.world.queries.pick(test.world.scene.bodies[7].position, {}) == kWalls + 7);
  }
  REQUIRE(test.world.queries.indexArrangements() == 1);
}

}  // namespace circlide
