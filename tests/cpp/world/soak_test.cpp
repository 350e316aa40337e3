#include <catch2/catch_test_macros.hpp>
#include <set>
#include <utility>

#include "support/worlds.hpp"

namespace circlide {
namespace {

constexpr double kSide = 400;

/// px/s. The wildest of these calls give a tenth of it.
constexpr double kExplodedSpeed = 1e7;

/// A ball of radius 0 that was given no mass. JavaScript refuses to articulate one.
bool isSpeck(const DynamicBody& body) { return body.radius == 0 && body.mass == 0; }

/// A world that takes random calls of every kind. The ids of removed bodies are used again, as JavaScript does.
struct Soaked : TestWorld {
  Soaked() : TestWorld{World(true)} {
    configure({0, 1000}, 0, kSide);
    world.watch(true);
  }

  /// The same random numbers give the same calls. Returns the seconds that it simulated.
  double play(Random random) {
    double seconds = 0;
    for (int call = 0; call < 60; ++call) {
      changeBodies(random);
      changeObstacles(random);
      changeForces(random);
      for (u32 steps = random.below(4) * random.below(4); steps > 0; --steps) {
        seconds += step(random.below(8) == 0 ? random.between(0, 0.03) : 1.0 / 60);
      }
    }
    return seconds;
  }

  void changeBodies(Random& random) {
    const u32 row = random.below(60);
    const u32 hull = random.below(12);
    const Vec velocity = random.point(600) - 300;
    const u32 action = random.below(12);
    takeFreeId();
    if (action < 6 && row >= world.scene.rows.size()) {
      addBall({random.point(kSide), 5.0 * random.below(4)}, velocity, random.below(8) == 0, 0.4 * random.below(2));
    } else if (action == 0) {
      release(world.scene.rows[row]);
      world.removeBall(row);
    } else if (action == 1) {
      world.moveAndSlide(row, velocity / 8);
    } else if (action == 2) {
      world.scene.ballTable.at(Field::X, row) = random.between(0, kSide);
      world.loadRow(false, row);
    } else if (action < 6) {
      world.writeBall(row, Field::VelocityY, 3 * velocity.y);
      world.writeBall(row, Field::Mass, random.below(2) * random.between(1, 900));
      world.writeBall(row, Field::Sensor, random.below(10) == 0 ? 1 : 0);
      world.writeBall(row, Field::Layer, 1 + random.below(3));
      world.writeBall(row, Field::Damping, random.between(-9, 3));
    } else if (action < 9 && hull >= world.scene.hulls.size()) {
      tryRigidBody(randomShape(random, kSide), {velocity, random.between(-9, 9)});
    } else if (action == 6) {
      release(world.scene.hulls[hull].id);
      world.removeRigidBody(hull);
    } else if (action < 9) {
      world.writeRigidBody(hull, Field::Angle, random.between(-3, 3));
      world.writeRigidBody(hull, Field::FixedRotation, random.below(6) == 0 ? 1 : 0);
    }
  }

  void changeObstacles(Random& random) {
    const u32 index = random.below(4);
    const u32 action = random.below(16);
    takeFreeId();
    if (index >= world.scene.obstacles.size()) {
      addObstacle(randomShape(random, kSide));
    } else if (action == 0) {
      release(world.scene.obstacles[index].id);
      world.removeObstacle(index);
    } else if (action == 1) {
      world.moveObstacle(index, random.point(40) - 20, random.below(2) == 0);
    } else if (action == 2) {
      world.turnObstacle(index, random.between(-0.3, 0.3), random.below(2) == 0);
    } else if (action == 3) {
      world.writeObstacle(index, Field::AngularVelocity, random.below(3));
      world.writeObstacle(index, Field::Sensor, random.below(5) == 0 ? 1 : 0);
      world.writeObstacle(index, Field::OneWay, random.below(3) == 0 ? 1 : 0);
    }
  }

  void changeForces(Random& random) {
    const Array<DynamicBody>& balls = world.scene.bodies;
    const u32 spring = random.below(6);
    const u32 action = random.below(24);
    if (action == 0) {
      world.setField(0, {random.point(kSide), random.between(-900, 900), 120, static_cast<Falloff>(random.below(3))});
    } else if (action == 1 && !world.scene.fields.empty()) {
      world.removeField(0);
    } else if (action == 2) {
      configure({0, 500.0 * random.below(3)}, random.below(2), kSide);
      world.ignore(2, 3);
    } else if (action < 6 && spring < world.scene.joints.all.size()) {
      world.removeJoint(spring);
    } else if (action < 6 && !balls.empty()) {
      const u32 a = balls[random.below(balls.size())].id;
      const u32 other = balls[random.below(balls.size())].id;
      const u32 b = action == 3 && other != a ? other : kNone;
      world.addJoint(action == 5 ? JointKind::Grab : JointKind::Spring, a, b, Vec{3.0 * random.below(2), 0},
                     b == kNone ? random.point(kSide) : Vec{});
      const double frequency = random.below(4) == 0 ? kInfinity : random.between(1, 30);
      if (action == 5) return;
      world.tuneSpring(world.scene.joints.all.size() - 1, 40.0 * random.below(3), frequency, 0.5, random.below(5) == 0,
                       random.below(2) == 0);
    } else if (action < 9 && !balls.empty() && world.scene.joints.all.size() < 9) {
      addArticulation(random, static_cast<JointKind>(action - 4));
    } else if (action == 9 && !balls.empty()) {
      const u32 id = balls[random.below(balls.size())].id;
      const Move load{random.point(2e5) - 1e5, random.between(-1e6, 1e6)};
      // It would rightly spin a point at up to 1e13 rad/s, which could not be told from an explosion.
      if (world.scene.bodyWith(id).radius > 0) world.applyLoad(id, load);
      for (const Touches::Listed& touch : world.touches.listOf(id)) REQUIRE(std::abs(length(touch.normal) - 1) < 1e-6);
    }
  }

  void addArticulation(Random& random, JointKind kind) {
    const Array<DynamicBody>& bodies = world.scene.bodies;
    const DynamicBody& a = bodies[random.below(bodies.size())];
    const DynamicBody& b = bodies[random.below(bodies.size())];
    if (isSpeck(a) || isSpeck(b)) return;
    const Vec anchor = a.id == b.id ? a.position : poseOf(b).toLocal(a.position);
    world.addJoint(kind, a.id, a.id == b.id ? kNone : b.id, Vec{}, anchor);
    const double low = random.below(2) == 0 ? -kInfinity : random.between(-2, 1);
    world.articulate(world.scene.joints.all.size() - 1,
                     {scatteredDirection(a.id), a.angle - b.angle, low, 1, 4.0 * random.below(3), 0.5,
                      random.between(-9, 9), 1e6 * random.below(2)},
                     random.below(2) == 0);
  }

  double step(double seconds) {
    const u32 bodies = world.scene.bodies.size();
    world.step(seconds);
    REQUIRE(isSound());
    REQUIRE(world.scene.bodies.size() == bodies);
    REQUIRE(std::ranges::all_of(world.scene.bodies,
                                [&](const DynamicBody& ball) { return world.scene.bounds.holds(ball.position, -1); }));
    REQUIRE(std::ranges::all_of(
        world.scene.bodies, [](const DynamicBody& body) { return isSpeck(body) || body.topSpeed() < kExplodedSpeed; }));
    REQUIRE(std::ranges::all_of(world.events.list, [&](const Event& event) {
      const std::pair pair{event.first, event.second};
      return event.entering != 0 ? known.touching.insert(pair).second : known.touching.erase(pair) == 1;
    }));
    known.removedIds.clear();
    return seconds;
  }

  void takeFreeId() {
    const auto isTaken = [&](u32 id) {
      return world.scene.indexOf(id) != kNone || known.removedIds.contains(id) ||
             std::ranges::any_of(world.scene.obstacles, [&](const Obstacle& obstacle) { return obstacle.id == id; });
    };
    for (nextId = kWalls; isTaken(nextId);) ++nextId;
  }

  void release(u32 id) {
    for (u32 index = world.scene.joints.all.size(); index-- > 0;) {
      if (world.scene.joints.all[index].a == id || world.scene.joints.all[index].b == id) world.removeJoint(index);
    }
    known.removedIds.insert(id);
  }

  /// What the caller keeps, and so must roll back itself.
  struct {
    std::set<std::pair<double, double>> touching;
    std::set<u32> removedIds;
  } known;
};

void soak(double seconds) {
  Soaked test;
  for (u32 round = 1; seconds > 0; ++round) {
    CAPTURE(round);
    const Array<u8>& taken = test.world.snapshot();
    const std::vector<u8> snapshot(taken.begin(), taken.end());
    const auto known = test.known;
    seconds -= test.play(Random(round));
    if (round % 4 != 1) continue;

    const Numbers expected = test.columns();
    test.world.restore(snapshot.data());
    test.known = known;
    test.play(Random(round));
    REQUIRE(test.columns() == expected);
  }
}

}  // namespace

TEST_CASE("a world stays sound through random calls and rollbacks") { soak(10); }

TEST_CASE("a world stays sound for an hour", "[.soak]") { soak(3600); }

}  // namespace circlide
