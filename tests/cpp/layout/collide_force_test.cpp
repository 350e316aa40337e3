#include "layout/collide_force.hpp"

#include <catch2/catch_test_macros.hpp>
#include <vector>

namespace circlide {
namespace {

using Nodes = std::vector<CollideForce::Node>;

constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();

bool collide(Nodes& nodes, double strength, double iterations, Vec chance = {kUnknown, kUnknown}) {
  std::vector<double> numbers{strength, iterations, static_cast<double>(nodes.size())};
  for (const auto& [velocity, position, radius] : nodes) {
    numbers.insert(numbers.end(), {velocity.x, velocity.y, position.x, position.y, radius, 0});
  }
  PairFinder finder;
  CollideForce force(finder);
  Tape tape(numbers.data());
  const bool finished = force.apply(tape, chance);
  nodes.assign(force.nodes.begin(), force.nodes.end());
  return finished;
}

TEST_CASE("The force shares an overlap in inverse proportion to area") {
  // They head for places 5 apart and need 15, so they part by (6, 8), shared 1 to 4.
  Nodes nodes{{{}, {0, 0}, 10}, {{-100, 0}, {103, 4}, 5}};
  REQUIRE(collide(nodes, 1, 1));
  CHECK(length(nodes[0].velocity - Vec{-1.2, -1.6}) < 1e-12);
  CHECK(length(nodes[1].velocity - Vec{-95.2, 6.4}) < 1e-12);
}

TEST_CASE("Each iteration of the force removes its strength's share of the overlap") {
  Nodes nodes{{{}, {0, 0}, 6.5}, {{}, {3, 4}, 6.5}};
  REQUIRE(collide(nodes, 0.5, 3));
  CHECK(std::abs(length(nodes[1].velocity - nodes[0].velocity) - 7) < 1e-12);
}

TEST_CASE("The force asks for random numbers when nodes coincide, and parts them that way") {
  Nodes nodes(2, {{}, {1, 1}, 5});
  Nodes again = nodes;
  CHECK_FALSE(collide(nodes, 1, 1));
  REQUIRE(collide(again, 1, 1, Vec{0.8, 0.1}));
  CHECK(length(again[0].velocity - Vec{3, -4}) < 1e-5);
}

TEST_CASE("The force keeps the momentum of a deep crowd, and moves every node of it") {
  Nodes nodes(3000, {{}, {0, 0}, 5});
  REQUIRE(collide(nodes, 1, 2, Vec{0.5, 0.5}));
  Vec momentum{};
  double slowest = kInfinity;
  for (const CollideForce::Node& node : nodes) {
    momentum += node.velocity;
    slowest = min(slowest, length(node.velocity));
  }
  CHECK(length(momentum) < 1e-8);
  CHECK(slowest > 0);
}

}  // namespace
}  // namespace circlide
