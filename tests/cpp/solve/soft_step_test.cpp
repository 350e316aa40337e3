#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <set>

#include "support/slices.hpp"

namespace circlide {
namespace {

using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;

/// Bodies 1 and 2 have the masses 2 and 4, and the moments of inertia 8 and 16.
SolverBodies someBodies(u32 count = 3) {
  SolverBodies bodies;
  bodies.haveSpins = true;
  bodies.resize(count);
  for (u32 body = 0; body < count; ++body) {
    const float inverseMass = body == 1 ? 0.5F : 0.25F;
    bodies.states[body] = bodies.drives[body] = f32x4{};
    bodies.traits[body].inverseMass = inverseMass;
    bodies.spins[body] = {.inverseInertia = body == 0 ? 0 : inverseMass / 4};
  }
  return bodies;
}

}  // namespace

TEST_CASE("no body is twice in a batch, but for what cannot be moved") {
  Random random(31);
  const SolverBodies bodies = someBodies(80);
  ConstraintGraph<ConstraintBatch> graph;
  for (int added = 0; added < 400; ++added) {
    // Body 1 has more constraints than there are colours.
    const u32 a = random.below(4) == 0 ? 1 : 2 + random.below(38);
    const u32 b = random.below(4) == 0 ? 0 : 40 + random.below(40);
    const u32 slot = graph.add(bodies, a, b);
    REQUIRE(graph.batches[slot / 4].bodyA(slot % 4) == a);
    REQUIRE(graph.batches[slot / 4].bodyB(slot % 4) == b);
  }
  u32 used = 0;
  for (const ConstraintBatch& batch : graph.batches) {
    std::set<u32> seen;
    for (u32 lane = 0; lane < 4; ++lane) {
      used += batch.bodyA(lane) == 0 ? 0 : 1;
      for (const u32 body : {batch.bodyA(lane), batch.bodyB(lane)}) REQUIRE((body == 0 || seen.insert(body).second));
    }
  }
  CHECK(used == 400);
  CHECK(graph.batches.size() < 200);
}

TEST_CASE("one pass leaves each point of a manifold either unloaded and parting, or stopped, and keeps momentum") {
  Random random(32);
  u32 bothPush = 0;
  for (int trial = 0; trial < 300; ++trial) {
    SolverBodies bodies = someBodies();
    for (const u32 body : {1, 2}) {
      bodies.addPush(body, random.point(20) - 10);
      bodies.spins[body].velocity = static_cast<float>(random.between(-2, 2));
    }
    const Vec between{-7, -1};
    const auto momentum = [&] { return 2 * bodies.velocity(1) + 4 * bodies.velocity(2); };
    const auto angularMomentum = [&] {
      return 8 * bodies.spins[1].velocity + 16 * bodies.spins[2].velocity - 4 * cross(between, bodies.velocity(2));
    };
    const Vec before = momentum();
    const double angularBefore = angularMomentum();
    const Manifold manifold{Vec{1, 0}, {{{Vec{3, random.between(-4, -1)}, 0}, {Vec{3, random.between(1, 4)}, 0}}}, 2};
    ContactBatch batch{};
    batch.join(0, bodies, 1, 2);
    batch.prepare(0, manifold, between, {}, {}, 0);
    batch.apply(bodies, batch.solve(batch.gather(bodies), {}));

    for (u32 point = 0; point < 2; ++point) {
      const Vec arm = manifold.points[point].at;
      const double parting = (bodies.motion(2).at(arm + between) - bodies.motion(1).at(arm)).x;
      REQUIRE(batch.points[point].impulse[0] >= 0);
      REQUIRE(parting > -1e-4);
      REQUIRE((batch.points[point].impulse[0] == 0 || parting < 1e-4));
    }
    bothPush += min(batch.points[0].impulse, batch.points[1].impulse)[0] > 0 ? 1 : 0;
    REQUIRE(length(momentum() - before) < 1e-4);
    REQUIRE_THAT(angularMomentum(), WithinAbs(angularBefore, 1e-3));
  }
  CHECK(bothPush > 30);
}

TEST_CASE("a joint's impulse for a change of velocity makes that change, however long its arms") {
  const float arm = GENERATE(0.0F, 3.0F, 60.0F);
  SolverBodies bodies = someBodies();
  JointBatch batch{};
  batch.join(0, bodies, 1, 2);
  batch.turns = true;
  batch.armA.set(0, Vec{arm, 1});
  batch.armB.set(0, Vec{-2, arm});
  batch.apply(bodies, batch.atAnchors(batch.impulseFor({wide(3), wide(-4)}), f32x4{}));
  const Vec change = bodies.motion(2).at(batch.armB.at(0)) - bodies.motion(1).at(batch.armA.at(0));
  CHECK(length(change - Vec{3, -4}) < 1e-3);
}

TEST_CASE("a rod stretches by its load over its stiffness, at any frame rate") {
  const double rate = GENERATE(30, 60, 144);
  TestSlice test(Vec{0, 20000});
  test.scene.sleeps = false;
  const DynamicBody& ball = test.add({{500, 100}, 5});
  test.world.addJoint(JointKind::Spring, ball.id, kNone, Vec{}, Vec{500, 50});
  test.world.tuneSpring(0, 50, kInfinity, 0, false, true);
  for (int step = 0; step < rate; ++step) test.world.step(1 / rate);
  CHECK_THAT(ball.position.y - 100, WithinRel(20000 / kJointStiffness, 0.02));
  CHECK_THAT(length(test.scene.joints.all[0].force), WithinRel(20000 * massOfArea(5), 1e-3));
}

TEST_CASE("a hinge at its limit, and a slider at its, bear the weight and its moment") {
  const JointKind kind = GENERATE(JointKind::Hinge, JointKind::Slider);
  TestSlice test(Vec{0, 1000});
  test.scene.sleeps = false;
  test.tryRigidBody({1, tagOf(Tag::Rect), 400, 95, 100, 10, 0}, {});
  test.world.addJoint(kind, kWalls, kNone, Vec{-50, 0}, Vec{400, 100});
  test.world.articulate(0, {.axis = Vec{0, 1}, .low = -1, .high = 0.5}, false);
  test.run(120);
  const DynamicBody& plank = test.scene.bodyWith(kWalls);
  const double angle = kind == JointKind::Hinge ? 0.5 : 0;
  CHECK_THAT(plank.angle, WithinAbs(angle, 1e-3));
  CHECK_THAT(plank.position.y, WithinAbs(kind == JointKind::Hinge ? 100 + 50 * turnOf(angle).y : 100.5, 0.05));
  CHECK_THAT(double{test.scene.joints.all[0].force.y}, WithinRel(1e6, 1e-3));
  CHECK_THAT(test.scene.joints.all[0].torque, WithinRel(5e7 * turnOf(angle).x, 2e-3));
}

TEST_CASE("each contact of a stack bears the weight above it, and the floor does not give") {
  TestSlice test(Vec{0, 1000});
  test.scene.sleeps = false;
  for (int level = 1; level <= 5; ++level)
    test.tryRigidBody({1, tagOf(Tag::Rect), 480, 1000.0 - 20 * level, 40, 20, 0}, {});
  test.run(120);
  const Contacts& contacts = test.scene.contacts;
  for (u32 level = 0; level < 5; ++level) {
    // The bottom wall has the id before the first box's.
    Vec force{};
    const Load load = contacts.loadOf(contacts.find(kWalls + level - 1, kWalls + level));
    for (u32 point = load.firstPoint; point != kNone; point = contacts.point(point).next)
      force += widened(contacts.point(point).force);
    CHECK_THAT(std::abs(force.y), WithinRel(800.0 * 1000 * (5 - level), 1e-3));
  }
  CHECK_THAT(test.scene.bodyWith(kWalls).position.y - 990, WithinAbs(0, kSupportGap));
}

}  // namespace circlide
