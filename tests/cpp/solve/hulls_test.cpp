#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <cstdlib>

#include "narrow/convex_pair.hpp"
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
  REQUIRE(narrowPhase.manifolds().size() == 1);
  const Manifold& manifold = narrowPhase.manifolds()[0];
  REQUIRE(manifold.count == 2);
  CHECK_THAT(min(manifold.points[0].at.x, manifold.points[1].at.x), WithinAbs(-20, 1e-9));
  CHECK_THAT(max(manifold.points[0].at.x, manifold.points[1].at.x), WithinAbs(-5, 1e-9));
  CHECK_THAT(narrowPhase.clearance(), WithinAbs(0.25, 1e-9));
}

TEST_CASE("a tilted box meets a wall at its lowest corner") {
  const Hull hull = hullOf(rectOf(40, 10));
  const Vec corner = turned(Vec{20, 5}, turnOf(0.4));
  NarrowPhase narrowPhase;
  narrowPhase.begin(hull, poseAt(Vec{}, 0.4), 1, 1);
  narrowPhase.againstWall(Vec{0, -1}, corner.y);
  REQUIRE(narrowPhase.manifolds().size() == 1);
  REQUIRE(narrowPhase.manifolds()[0].count == 1);
  CHECK(length(narrowPhase.deepest().point - corner) < 1e-9);
}

TEST_CASE("polygons have the gap of the exact test, and points that lie at that gap") {
  Random random(31);
  const auto randomHull = [&] {
    std::vector<Vec> ring;
    const Vec half = random.point(30) + 3;
    for (double angle = 0; angle < 6 || ring.size() < 3; angle += random.between(0.3, 2))
      ring.push_back(turnOf(angle) * half);
    return hullOf(polygonOf({ring}));
  };
  for (int trial = 0; trial < 2000; ++trial) {
    const Hull a = randomHull();
    Hull b = randomHull();
    const Vec shift = random.point(80) - 40;
    for (Vertex& vertex : b.vertices) vertex.point += shift;
    const Manifold manifold = collide(a.polygonOf(0), b.polygonOf(0), 200);
    const Meeting exact = meet(a.fanOf(0), b.fanOf(0), shift, Detail::Gap);
    CAPTURE(trial);
    REQUIRE_THAT(manifold.gap(), WithinAbs(exact.gap, 3e-3));
    const double height = a.reachOf(0, manifold.normal) + exact.gap / 2;
    REQUIRE_THAT(dot(manifold.points[0].at, manifold.normal), WithinAbs(height, 3e-3));
  }
}

TEST_CASE("rounded boxes have the gap and the normal of the exact test, at any angle") {
  Random random(30);
  const auto anyBox = [&] {
    return RoundedBox{Vec{random.between(1, 30), 4.0 * random.below(4)}, 3.0 * random.below(3) + 0.01};
  };
  const auto cornersOf = [](const RoundedBox& box, const Pose& pose) {
    std::array<Corner, 4> corners;
    Vec normal{0, 1};
    for (Corner& corner : corners) {
      const Vec facing = pose.directionToWorld(normal);
      corner = {pose.shift + pose.directionToWorld(box.half * (normal + outward(normal))), box.radius, facing,
                quarterTurns(facing)};
      normal = -outward(normal);
    }
    return corners;
  };
  u32 near = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    const RoundedBox a = anyBox();
    const RoundedBox b = anyBox();
    // Sides that are exactly parallel or square make ties.
    const Vec turn = trial % 2 == 0 ? turnOf(random.between(0, 7)) : trial % 4 == 1 ? Vec{1, 0} : Vec{0, 1};
    const Pose pose{Vec{}, random.point(100) - 50, turn};
    const std::array ofA = cornersOf(a, {});
    const std::array ofB = cornersOf(b, pose);
    const Meeting exact = meet({ofA.data(), 4}, {ofB.data(), 4}, Vec{}, Detail::Gap);
    const Manifold manifold = collide(a, b, pose, 8);
    REQUIRE((manifold.count > 0) == (exact.gap <= 8));
    REQUIRE(manifold.gap() <= exact.gap + 2e-3);
    if (manifold.count == 0) continue;
    ++near;
    REQUIRE(manifold.gap() >= exact.gap - 1e-9);
    REQUIRE(length(manifold.normal - exact.normal) < 1e-6);
  }
  CHECK(near > 1000);
}

TEST_CASE("a tangle of bodies, joints, fields and grabs stays finite and in its box") {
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
    if (action == 5 && !scene.joints.all.empty()) world.removeJoint(0);
    if (action == 6) {
      const u32 a = anyId();
      const u32 b = anyId();
      const bool isPoint = a == b || random.below(2) == 0;
      const Vec anchor = random.point(isPoint ? 400 : 9);
      const bool isGrab = isPoint && random.below(2) == 0;
      world.addJoint(isGrab ? JointKind::Grab : JointKind::Spring, a, isPoint ? kNone : b, Vec{}, anchor);
      world.tuneSpring(scene.joints.all.size() - 1, isGrab ? 0 : 50.0 * random.below(3),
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
