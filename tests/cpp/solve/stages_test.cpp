#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <set>

#include "narrow/plain_pairs.hpp"
#include "solve/contacts/ball_contacts.hpp"
#include "solve/contacts/record.hpp"
#include "solve/contacts/supports.hpp"
#include "solve/integrate.hpp"
#include "solve/pairs/renewal.hpp"
#include "solve/sleep.hpp"
#include "support/slices.hpp"

namespace circlide {
namespace {

constexpr Vec kGravity{0, 1000};

bool isNear(Vec a, Vec b, double tolerance) { return length(a - b) <= tolerance; }

/// Ten balls of radius 5, one on another, on the floor.
void addColumn(TestSlice& test) {
  for (int level = 0; level < 10; ++level) test.add({{500, 995.0 - 10 * level}, 5});
}

}  // namespace

TEST_CASE("batches hold each pair once, and no body twice") {
  Random random(20);
  std::set<std::pair<u32, u32>> wanted;
  // Body 1 has more pairs than there are colours.
  while (wanted.size() < 400) {
    const u32 a = random.below(4) == 0 ? 1 : 1 + random.below(60);
    wanted.emplace(a, a + 1 + random.below(60));
  }
  PairList pairs;
  for (const auto& [a, b] : wanted) pairs.add(a, b);
  Batches batches;
  batches.arrange(pairs, 130);
  for (u32 a = 1; a < 30; ++a) {
    batches.append(a, 200 + a % 3);
    wanted.emplace(a, 200 + a % 3);
  }

  std::multiset<std::pair<u32, u32>> held;
  for (u32 batch = 0; batch < batches.all.size(); ++batch) {
    std::set<u32> bodies;
    for (u32 lane = 4 * batch; lane < 4 * batch + 4 && batches.bodyA(lane) != 0; ++lane) {
      held.emplace(batches.bodyA(lane), batches.bodyB(lane));
      REQUIRE((bodies.insert(batches.bodyA(lane)).second && bodies.insert(batches.bodyB(lane)).second));
    }
  }
  REQUIRE(held == std::multiset(wanted.begin(), wanted.end()));
  for (u32 body = 1; body < 203; ++body) {
    std::set<u32> listed;
    std::set<u32> expected;
    batches.forEachOf(body, [&](u32, u32 other) { listed.insert(other); });
    for (const auto& [a, b] : wanted) {
      if (a == body || b == body) expected.insert(a ^ b ^ body);
    }
    REQUIRE(listed == expected);
  }
}

TEST_CASE("neighbours include every pair that brute force sees meet, also after a change of course") {
  Random random(21);
  TestSlice test;
  for (int ball = 0; ball < 200; ++ball)
    test.add({random.point(300) + 100, random.between(2, 6)}, random.point(800) - 400);
  test.begin(1.0 / 60);
  const Vec velocity = Vec{9, -7} * 60;
  const u32 struck = test.slice.bodyAt[0];
  test.slice.bodies.strike(struck, velocity - test.slice.bodies.velocity(struck));
  renewProxy(test.slice, struck, {}, velocity * test.slice.substep.seconds);
  test.scene.bodies[0].velocity = velocity;
  u32 meetings = 0;
  for (u32 a = 0; a < 200; ++a) {
    for (u32 b = a + 1; b < 200; ++b) {
      const DynamicBody& first = test.scene.bodies[a];
      const DynamicBody& second = test.scene.bodies[b];
      if (!sweep(first.circle(), (first.velocity - second.velocity) / 60, second.circle()).found()) continue;
      ++meetings;
      REQUIRE(test.arePaired(a, b));
    }
  }
  REQUIRE(meetings > 30);
}

TEST_CASE("balls that move together are not paired, however far they go") {
  TestSlice test;
  for (int ball = 0; ball < 100; ++ball)
    test.add({Vec{10, 10} * Vec{10.0 + ball % 10, 10 + std::floor(ball / 10.0)}, 3}, {600, 400});
  test.begin(1.0 / 60);
  REQUIRE(test.slice.pairs.count == 0);
}

TEST_CASE("no two balls of a fast, stirred stream ever come to overlap without a pair") {
  Random random(26);
  TestSlice test(kGravity);
  for (int ball = 0; ball < 400; ++ball) {
    const Vec place{100.0 + 9 * (ball % 20), 700 + 9 * std::floor(ball / 20.0)};
    test.add({place, random.between(2, 4)}, Vec{300, 900} + random.point(400) - 200, 0.8);
  }
  u32 touches = 0;
  for (int step = 0; step < 20; ++step) {
    test.begin(1.0 / 60);
    while (test.slice.substepsDone < test.slice.substeps) {
      test.solver.substep(0);
      const auto circleOf = [&](u32 ball) {
        return Circle{test.slice.bodies.position(test.slice.bodyAt[ball]), test.scene.bodies[ball].radius};
      };
      for (u32 a = 0; a < 400; ++a) {
        for (u32 b = 0; b < a; ++b) {
          if (gapOf(circleOf(a), circleOf(b)) > 0.1) continue;
          ++touches;
          REQUIRE(test.arePaired(a, b));
        }
      }
    }
    recordContacts(test.slice);
    storeBodies(test.slice);
  }
  REQUIRE(touches > 1000);
}

TEST_CASE("a body has only the fields that reach it") {
  TestSlice test;
  for (u32 index = 0; index < 30; ++index) {
    test.add({{20.0 + 30 * index, 500}, 3});
    test.world.setField(index, {.point = {25.0 + 30 * index, 500}, .strength = 100, .radius = 10});
  }
  test.begin(1.0 / 60);
  REQUIRE(test.slice.fieldLists.size() == 30);
  REQUIRE(test.slice.nearFields.size() == 30);
}

TEST_CASE("balls that ignore each other are not searched, but meet others") {
  TestSlice test;
  test.world.ignore(1, 1);
  for (int ball = 0; ball < 50; ++ball) test.add({{500, 500}, 5});
  test.begin(1.0 / 60);
  REQUIRE(test.slice.groups[0].members.empty());
  REQUIRE(test.slice.batches.all.empty());
  test.add({{509, 500}, 5});
  test.world.writeBall(50, Field::Layer, 2);
  test.begin(1.0 / 60);
  REQUIRE(test.slice.pairs.count == 50);
}

TEST_CASE("integration follows a parabola") {
  TestSlice test(kGravity);
  test.add({{100, 100}, 5}, {60, -120});
  test.begin(1.0 / 60);
  for (u32 substep = 1; substep <= test.slice.substeps; ++substep) {
    integrateVelocities(test.slice);
    integratePositions(test.slice);
    const double time = substep * test.slice.substep.seconds;
    REQUIRE(isNear(test.slice.bodies.offset(1), Vec{60, -120} * time + kGravity * (time * time / 2), 1e-6));
  }
}

TEST_CASE("a pass over the contacts stops a pair that leans together, and keeps momentum") {
  TestSlice test(kGravity);
  test.add({{100, 100}, 3}, {0.9, 0});
  test.add({{109.0001, 100}, 6});
  test.begin(1.0 / 60);
  solveBallContacts(test.slice);
  const double first = test.slice.bodies.velocity(test.slice.bodyAt[0]).x;
  const double second = test.slice.bodies.velocity(test.slice.bodyAt[1]).x;
  REQUIRE(test.slice.closing.empty());
  REQUIRE(std::abs(first + 4 * second - 0.9) < 1e-6);
  REQUIRE(std::abs((first - second) * test.slice.substep.seconds - 0.0001) < 1e-5);
}

TEST_CASE("in a column each contact bears the weight above it, and gives in proportion") {
  TestSlice test(kGravity);
  test.scene.sleeps = false;
  addColumn(test);
  test.run(120);
  for (u32 level = 0; level < 9; ++level) {
    const double above = 9 - level;
    const f32x2 force = test.scene.contacts.forceAt(test.scene.contacts.find(kWalls + level, kWalls + level + 1));
    REQUIRE(isNear(widened(force) / massOfArea(5), -kGravity * above, 5));
    const double gap = gapOf(test.scene.bodies[level].circle(), test.scene.bodies[level + 1].circle());
    REQUIRE(std::abs(gap + 2 * above * 1000 / kStiffness) < 2e-3);
  }
  REQUIRE(isNear(widened(test.scene.bodies[0].support), -kGravity * 10, 5));
}

TEST_CASE("a support leaves g (sin θ - μ cos θ) of gravity, or holds the ball") {
  const double friction = GENERATE(0, 0.2, 0.9);
  const Vec slope = turnOf(0.5);
  TestSlice test(kGravity);
  test.addObstacle({1, tagOf(Tag::Capsule), 100, 100, 100 + 500 * slope.x, 100 + 500 * slope.y, 0});
  test.add({Vec{100, 100} + slope * 50 + outward(slope) * 5, 5}, {}, 0, friction);
  test.begin(1.0 / 60);
  integrateVelocities(test.slice);
  solveSupports(test.slice);
  const Vec before = test.slice.bodies.velocity(1);
  integratePositions(test.slice);
  integrateVelocities(test.slice);
  solveSupports(test.slice);
  const Vec expected = slope * max(1000 * (slope.y - friction * slope.x), 0.0);
  REQUIRE(isNear((test.slice.bodies.velocity(1) - before) / test.slice.substep.seconds, expected, 0.5));
}

TEST_CASE("two supports hold a ball in a corner") {
  TestSlice test(Vec{300, 1000});
  test.add({{995, 995}, 5});
  test.begin(1.0 / 60);
  integrateVelocities(test.slice);
  solveSupports(test.slice);
  REQUIRE(isNear(test.slice.bodies.velocity(1), {}, 1e-6));
  REQUIRE(test.slice.surfaceLists[0].bearing == 2);
}

TEST_CASE("impacts within one substep come in the order of time") {
  // The first goes 12 px in the substep. It hands its speed on after 1 px, that after 2 more, and the wall is 3
  // further.
  TestSlice test;
  test.add({{969, 500}, 5}, {2880, 0}, 1);
  test.add({{980, 500}, 5}, {}, 1);
  test.add({{992, 500}, 5}, {}, 1);
  test.begin(1.0 / 240);
  REQUIRE(test.slice.substeps == 1);
  test.solver.substep(0);
  const auto placeOf = [&](u32 ball) { return test.slice.bodies.position(test.slice.bodyAt[ball]).x; };
  REQUIRE(std::abs(placeOf(0) - 969) < 1e-4);
  REQUIRE(std::abs(placeOf(1) - 980) < 1e-4);
  REQUIRE(std::abs(placeOf(2) - 992) < 1e-4);
  REQUIRE(isNear(test.slice.bodies.velocity(test.slice.bodyAt[0]), Vec{-2880, 0}, 1e-3));
}

TEST_CASE("a bounce under gravity keeps energy, whenever in the substep it falls") {
  const double height = GENERATE(0.02, 0.3, 0.7, 1.1);
  TestSlice test(kGravity);
  const DynamicBody& ball = test.add({{500, 995 - height}, 5}, {0, 300}, 1);
  test.solver.advance(0, 1.0 / 240);
  REQUIRE(ball.velocity.y < 0);
  REQUIRE(std::abs(ball.velocity.y * ball.velocity.y / 2 + 1000 * (995 - ball.position.y - height) - 45000) < 0.1);
}

TEST_CASE("projection parts two balls about their centre of mass, with no speed") {
  TestSlice test;
  test.add({{500, 500}, 3});
  test.add({{503, 504}, 6});
  test.begin(1.0 / 60);
  Projection(test.slice).removeOverlap();
  const SolverBodies& bodies = test.slice.bodies;
  REQUIRE(isNear(bodies.offset(test.slice.bodyAt[0]), Vec{0.6, 0.8} * -3.2, 1e-5));
  REQUIRE(isNear(bodies.offset(test.slice.bodyAt[1]), Vec{0.6, 0.8} * 0.8, 1e-5));
  REQUIRE((isZero(bodies.velocity(1)) && isZero(bodies.velocity(2))));
}

TEST_CASE("recording keeps the contacts that are close, and tells which have met") {
  TestSlice test;
  for (const double x : {100.0, 110.0, 120.3, 131.0}) test.add({{x, 500}, 5});
  test.begin(0);
  recordContacts(test.slice);
  Contacts& contacts = test.scene.contacts;
  REQUIRE(contacts.haveMet(contacts.find(kWalls, kWalls + 1)));
  REQUIRE_FALSE(contacts.haveMet(contacts.find(kWalls + 1, kWalls + 2)));
  REQUIRE(contacts.find(kWalls + 2, kWalls + 3) == kNone);
}

TEST_CASE("a sleeping column wakes only as deep as a new weight matters") {
  TestSlice test(kGravity);
  addColumn(test);
  test.run(90);
  REQUIRE(test.scene.sleepers.size() == 10);
  test.add({test.scene.bodies[9].position - Vec{0, 8}, 3});
  test.run(10);
  REQUIRE_FALSE(test.scene.bodies[9].asleep);
  REQUIRE(test.scene.bodies[0].asleep);

  test.world.removeBall(0);
  test.run(2);
  REQUIRE(test.scene.sleepers.size() == 0);
}

}  // namespace circlide
