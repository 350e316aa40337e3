#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <cstdlib>

#include "shapes/mass.hpp"
#include "support/slices.hpp"

namespace circlide {
namespace {

using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;

Hull hullOf(const Numbers& numbers) {
  Tape tape(numbers.data());
  return {0, tape, 0};
}

Numbers rectOf(double width, double height) { return {1, tagOf(Tag::Rect), 0, 0, width, height, 0}; }

Pose poseAt(Vec centre, double angle = 0) { return {Vec{}, centre, turnOf(angle), angle}; }

}  // namespace

TEST_CASE("mass properties agree with a count of points") {
  const Numbers numbers{2, tagOf(Tag::Rect), 5, 10, 40, 12, 0.5, tagOf(Tag::Ellipse), 40, 30, 18, 9, 2};
  Shape shape;
  prepare(shape, numbers);
  double area = 0;
  double squares = 0;
  Vec sum{};
  for (int cell = 0; cell < 350 * 350; ++cell) {
    const auto [row, column] = std::div(cell, 350);
    const Vec point = Vec{column + 0.5, row + 0.5} / 5 - 5;
    if (!shape.contains(point)) continue;
    area += 0.04;
    sum += point * 0.04;
    squares += dot(point, point) * 0.04;
  }
  const MassProperties mass = massOf(shape);
  CHECK_THAT(mass.area, WithinRel(area, 0.002));
  CHECK(length(mass.centre - sum / area) < 0.03);
  CHECK_THAT(mass.inertia, WithinRel(squares - dot(sum, sum) / area, 0.004));
}

TEST_CASE("a side that lies on another touches at both ends of what they share") {
  const Hull upper = hullOf(rectOf(40, 10));
  const Hull lower = hullOf(rectOf(60, 10));
  NarrowPhase narrowPhase;
  narrowPhase.begin(upper, poseAt(Vec{35, -10.25}), 1, 1);
  narrowPhase.against(lower, poseAt(Vec{}));
  REQUIRE(narrowPhase.size() == 2);
  CHECK_THAT(min(narrowPhase.point(0).at.x, narrowPhase.point(1).at.x), WithinAbs(-20, 1e-9));
  CHECK_THAT(max(narrowPhase.point(0).at.x, narrowPhase.point(1).at.x), WithinAbs(-5, 1e-9));
  CHECK_THAT(narrowPhase.clearance(), WithinAbs(0.25, 1e-9));
}

TEST_CASE("a tilted box meets a wall at its lowest corner") {
  const Hull hull = hullOf(rectOf(40, 10));
  const Vec corner = turned(Vec{20, 5}, turnOf(0.4));
  NarrowPhase narrowPhase;
  narrowPhase.begin(hull, poseAt(Vec{}, 0.4), 1, 1);
  narrowPhase.againstWall(Vec{0, -1}, corner.y);
  REQUIRE(narrowPhase.size() == 1);
  CHECK(length(narrowPhase.point(0).at - corner) < 1e-9);
}

TEST_CASE("an impulse along a row keeps momentum and angular momentum") {
  SolverBodies bodies;
  bodies.haveSpins = true;
  bodies.resize(3);
  bodies.traits[1].inverseMass = 0.5;
  bodies.traits[2].inverseMass = 0.25;
  bodies.spins[1].inverseInertia = 0.125;
  bodies.spins[2].inverseInertia = 0.0625;
  const Vec between{7, 1};
  const Vec arm{3, 2};
  Couple couple(bodies, 1, 2, {}, {});
  const Row row = couple.rowAlong(Vec{0.6, 0.8}, arm, arm - between);
  couple.apply(row, 5 * row.mass);
  CHECK_THAT(couple.along(row), WithinAbs(5, 1e-12));
  CHECK(length(2 * couple.a.shift + 4 * couple.b.shift) < 1e-12);
  CHECK_THAT(8 * couple.a.angle + 16 * couple.b.angle + 4 * cross(between, couple.b.shift), WithinAbs(0, 1e-12));
}

TEST_CASE("a tangle of bodies, springs, fields and grabs stays finite and in its box") {
  Random random(GENERATE(1U, 2U));
  TestWorld test{World(true)};
  World& world = test.world;
  Scene& scene = world.scene;
  test.configure({0, 1000}, 0, 400);
  world.watch(true);
  const auto anyId = [&] { return scene.bodies[random.below(scene.bodies.size())].id; };
  const auto wild = [&] { return std::ldexp(random.between(-1, 1), static_cast<int>(random.below(16))); };
  test.addBall({random.point(400), 8}, {});

  for (int call = 0; call < 260; ++call) {
    const u32 action = random.below(10);
    if (action == 0) test.addBall({random.point(400), 3.0 * random.below(4)}, Vec{wild(), wild()}, false, 0.4);
    if (action == 1 && scene.obstacles.size() < 4) test.addObstacle(randomShape(random, 400));
    if (action == 2) world.setField(0, {random.point(400), wild(), 200, Falloff::Linear});
    if (action == 3 || action == 4) test.tryRigidBody(randomShape(random, 400), Move{Vec{wild(), wild()}, wild() / 64});
    if (action == 5 && !scene.springs.all.empty()) world.removeSpring(0);
    if (action == 6) {
      const u32 a = anyId();
      const u32 b = anyId();
      const bool isPoint = a == b || random.below(2) == 0;
      world.addSpring(a, isPoint ? kNone : b, Vec{}, random.point(isPoint ? 400 : 9), isPoint && random.below(2) == 0);
      world.tuneSpring(scene.springs.all.size() - 1, scene.springs.all.back().isGrab ? 0 : 50.0 * random.below(3),
                       random.below(2) == 0 ? kInfinity : 4, 0.7, false, true);
    }
    if (action < 7) continue;
    world.step(random.between(0, 0.02));
    REQUIRE(test.isSound());
    REQUIRE(std::ranges::all_of(scene.bodies,
                                [&](const DynamicBody& ball) { return scene.bounds.holds(ball.position, -1); }));
  }
  CHECK(scene.hulls.size() > 10);
}

}  // namespace circlide
