#include <catch2/catch_test_macros.hpp>
#include <map>
#include <set>

#include "scene/order.hpp"
#include "support/slices.hpp"
#include "support/worlds.hpp"
#include "world/kinematic/heaps.hpp"
#include "world/kinematic/trajectories.hpp"

namespace circlide {

TEST_CASE("a LooseGrid finds what brute force finds while its circles come and go") {
  Random random(22);
  const auto circle = [&] {
    return Circle{random.point(600) - 300, std::ldexp(random.between(0, 1), static_cast<int>(random.below(8)))};
  };
  LooseGrid grid;
  std::map<u32, Circle> model;
  for (int change = 0; change < 2000; ++change) {
    const u32 key = random.below(400);
    REQUIRE(grid.has(key) == model.contains(key));
    if (model.contains(key) && change % 2 == 0) {
      grid.remove(key);
      model.erase(key);
    } else {
      grid.set(key, model[key] = circle());
    }
    const Circle area = circle();
    std::multiset<u32> found;
    std::multiset<u32> expected;
    grid.forEachMeeting(area, [&](u32 visited, const Circle&) { found.insert(visited); });
    for (const auto& [other, known] : model) {
      if (length(known.centre - area.centre) <= known.radius + area.radius) expected.insert(other);
    }
    REQUIRE(found == expected);
  }
}

TEST_CASE("contacts enter once, and exit when a step does not see them, as a plain set says") {
  Random random(23);
  Contacts contacts;
  contacts.watch(true, [](const Contact&) { return Touch{}; });
  std::set<std::pair<double, double>> touching;
  for (int step = 0; step < 100; ++step) {
    contacts.beginSlice();
    std::set<std::pair<double, double>> seen;
    for (u32 left = random.below(200); left > 0; --left) {
      const Body a{.id = random.below(15)};
      const Body b{.id = a.id + 1 + random.below(15)};
      contacts.meet(b, a, {{}, {1, 0}}, 0);
      if (random.below(4) == 0) continue;
      contacts.see(contacts.find(a.id, b.id), a.id, {{}, {-1, 0}}, true);
      seen.emplace(a.id, b.id);
    }
    Array<Event> events;
    contacts.conclude(events, [](const Contact&, Vec known) { return known; });
    for (const Event& event : events) {
      const std::pair pair{event.first, event.second};
      REQUIRE((event.entering != 0 ? touching.insert(pair).second : touching.erase(pair) == 1));
      REQUIRE(same(event.normal, Vec{-1, 0}));
    }
    REQUIRE(touching == seen);
  }
}

TEST_CASE("contacts that are looked up together are those that are found one by one") {
  Random random(24);
  Contacts contacts;
  for (int added = 0; added < 1000; ++added) contacts.findOrAdd(random.below(40), 40 + random.below(40));
  std::vector<Contacts::Lookup> lookups(500);
  for (Contacts::Lookup& lookup : lookups) {
    for (u32 lane = 0; lane < 4; ++lane) {
      lookup.first[lane] = random.below(40);
      lookup.second[lane] = 40 + random.below(40);
    }
  }
  contacts.forEach(
      [&](const Contact& contact) { contacts.forceAt(contact.place) = narrowed(Vec{1.0 + contact.place, -1}); });
  contacts.findAll(lookups);
  for (const Contacts::Lookup& lookup : lookups) {
    for (u32 lane = 0; lane < 4; ++lane) {
      const u32 place = contacts.find(lookup.first[lane], lookup.second[lane]);
      REQUIRE(lookup.places[lane] == place);
      REQUIRE(same(lookup.force.at(lane), place == kNone ? Vec{} : Vec{1.0 + place, -1}));
    }
  }
}

TEST_CASE("sorting the balls brings neighbours together, and changes nothing that users see") {
  Random random(25);
  TestWorld test;
  for (int added = 0; added < 1000; ++added) test.addBall({random.point(300) - 150, 3}, random.point(10));
  Scene& scene = test.world.scene;
  for (u32 row = 0; row < 1000; row += 3) scene.putToSleep(test.ballAt(row), {});
  const auto tourLength = [&] {
    double sum = 0;
    for (u32 index = 1; index < 1000; ++index)
      sum += length(scene.bodies[index].position - scene.bodies[index - 1].position);
    return sum;
  };
  const double before = tourLength();
  sortBodies(scene);
  REQUIRE(tourLength() < before / 5);
  REQUIRE(test.isSound());
  for (u32 row = 0; row < 1000; ++row) {
    REQUIRE(test.ballAt(row).row == row);
    REQUIRE(scene.isAwake(scene.rows[row]) == (row % 3 != 0));
  }
}

TEST_CASE("a heap is what rests on a carrier, and not what leans beside it or hangs under it") {
  TestSlice test(Vec{0, 1000});
  test.addObstacle({1, tagOf(Tag::Rect), 400, 970, 100, 20, 0});
  for (const Vec at : {Vec{450, 965}, Vec{450, 955}, Vec{450, 995}, Vec{515, 985}})
    test.add({at, at.x > 500 ? 15.0 : 5.0});
  test.run(60);
  test.world.moveObstacle(0, {0, -200}, true);
  REQUIRE(planJumps(test.scene, 1.0 / 60));
  const Heaps heaps(test.scene);
  for (u32 ball = 0; ball < 4; ++ball) REQUIRE((heaps.carrierOf(ball) != nullptr) == (ball < 2));
}

TEST_CASE("a move is steady motion up to the cap, and a jump beyond it") {
  TestSlice test;
  test.addObstacle({1, tagOf(Tag::Circle), 0, 0, 5});
  test.world.moveObstacle(0, Vec{30, 40}, false);
  test.world.turnObstacle(0, 0.5, false);
  const Trajectory& trajectory = test.scene.obstacles[0].trajectories[0];
  REQUIRE(planJumps(test.scene, 0.02));
  REQUIRE(length(trajectory.rate.shift - Vec{24, 32}) < 1e-12);
  REQUIRE(trajectory.rate.angle == 0);
  planMotion(test.scene, 0.02);
  REQUIRE(length(trajectory.rate.shift - Vec{300, 400}) < 1e-9);
  REQUIRE(length(trajectory.at(0.02).pivot() - Vec{30, 40}) < 1e-9);
  REQUIRE(std::abs(trajectory.at(0.02).angle - 0.5) < 1e-12);
}

}  // namespace circlide
