#include "layout/separation.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <numbers>
#include <random>
#include <vector>

#include "narrow/plain_pairs.hpp"

namespace circlide {
namespace {

using Numbers = std::vector<double>;

Numbers rect(double x, double y, double width, double height) {
  return {1, static_cast<double>(Tag::Rect), x, y, width, height, 0};
}

struct Setting {
  double margin = 0;
  Room::Axis x = Room::Axis::Double;
  Room::Axis y = Room::Axis::Double;
  Numbers bounds{0};
  Numbers obstacles{0};

  [[nodiscard]] Numbers numbers() const {
    Numbers all{margin, static_cast<double>(x), static_cast<double>(y)};
    all.insert(all.end(), bounds.begin(), bounds.end());
    all.insert(all.end(), obstacles.begin(), obstacles.end());
    return all;
  }
};

struct Outcome {
  double overlap;
  u32 rounds;
};

Outcome separate(std::vector<Circle>& circles, const Setting& setting = {}) {
  PairFinder finder;
  Separation separation(finder);
  finder.circles.resize(static_cast<u32>(circles.size()));
  for (u32 id = 0; id < circles.size(); ++id) finder.circles.set(id, circles[id]);
  const Numbers numbers = setting.numbers();
  Tape tape(numbers.data());
  const double overlap = separation.run(tape);
  for (u32 id = 0; id < circles.size(); ++id) circles[id].centre = finder.circles[id].centre;
  return {overlap, separation.rounds()};
}

double deepestOverlap(const std::vector<Circle>& circles, double margin = 0) {
  double deepest = 0;
  for (u32 a = 0; a < circles.size(); ++a) {
    for (u32 b = 0; b < a; ++b) deepest = max(deepest, margin - gapOf(circles[a], circles[b]));
  }
  return deepest;
}

std::vector<Circle> scattered(u32 count, double side) {
  std::mt19937 random(count);
  const auto next = [&] { return static_cast<double>(random()) / 0x1p32; };
  std::vector<Circle> circles(count);
  for (Circle& circle : circles) circle = {{side * next(), side * next()}, 2 + 4 * next()};
  return circles;
}

TEST_CASE("Separation takes no step when nothing overlaps") {
  std::vector<Circle> circles{{{0, 0}, 2}, {{3, 4}, 3}};
  const Outcome outcome = separate(circles);
  CHECK(outcome.overlap == 0);
  CHECK(outcome.rounds == 1);
  CHECK(same(circles[1].centre, Vec{3, 4}));
}

TEST_CASE("Separation spreads a heap in a number of rounds that goes with its width") {
  const u32 count = GENERATE(16U, 100U, 900U);
  std::vector<Circle> circles(count, Circle{{7, 7}, 5});
  const Outcome outcome = separate(circles);
  CHECK(outcome.overlap == 0);
  CHECK(deepestOverlap(circles) == 0);
  CHECK(outcome.rounds < 6 * std::sqrt(count));
}

TEST_CASE("Separation keeps to the margin, the bounds, the obstacles and the kind of number") {
  const Room::Axis x = GENERATE(Room::Axis::Locked, Room::Axis::Double, Room::Axis::Float);
  std::vector<Circle> circles = scattered(100, 120);
  const std::vector<Circle> starts = circles;
  CHECK(separate(circles, {0.5, x, Room::Axis::Float, rect(-6, -100, 132, 320), rect(30, 30, 60, 60)}).overlap == 0);
  CHECK(deepestOverlap(circles, 0.5) == 0);
  for (u32 id = 0; id < circles.size(); ++id) {
    const auto [centre, radius] = circles[id];
    CHECK(same(Box{{-6, -100}, {126, 220}}.grown(-radius).nearestTo(centre), centre));
    CHECK(length(Box{{30, 30}, {90, 90}}.nearestTo(centre) - centre) >= radius + 0.5 - 1e-12);
    CHECK(centre.y == static_cast<float>(centre.y));
    if (x == Room::Axis::Locked) CHECK(centre.x == starts[id].centre.x);
  }
}

TEST_CASE("Separation gives up soon when the circles have more area than the bounds") {
  std::vector<Circle> circles = scattered(200, 80);
  const Outcome outcome = separate(circles, {.bounds = rect(0, 0, 80, 80)});
  CHECK(outcome.overlap > 0);
  CHECK(outcome.overlap == deepestOverlap(circles));
  CHECK(outcome.rounds < 300);
}

TEST_CASE("Separation gives up as soon on equal circles that are denser than a honeycomb") {
  std::vector<Circle> circles(2000, Circle{{0, 0}, 1});
  const double side = std::sqrt(2000 * std::numbers::pi / 0.92);
  const Outcome outcome = separate(circles, {.bounds = rect(0, 0, side, side)});
  CHECK(outcome.overlap == deepestOverlap(circles));
  CHECK(outcome.overlap < 1);
  CHECK(outcome.rounds < 500);
}

TEST_CASE("Clusters take in every circle once, and have nearly the area of their members") {
  const std::vector<Circle> circles = scattered(1000, 100);
  Clusters clusters;
  for (u32 id = 0; id < circles.size(); ++id) clusters.members.push({circles[id], id, true});
  clusters.gather();
  std::vector<u32> seen(circles.size());
  for (const Clusters::Cluster& cluster : clusters.all) {
    double squares = 0;
    for (const auto& [circle, id, overlaps] : clusters.membersOf(cluster)) {
      ++seen[id];
      squares += circle.radius * circle.radius;
    }
    CHECK(std::abs(cluster.circle.radius * cluster.circle.radius / squares - 0.95) < 0.051);
  }
  CHECK(seen == std::vector<u32>(circles.size(), 1));
  CHECK(clusters.crowded == circles.size());
}

TEST_CASE("Separation lets circles hop out of a compartment that is too small") {
  std::vector<Circle> circles(30, Circle{{15, 15}, 5});
  CHECK(separate(circles, {.bounds = rect(0, 0, 300, 30), .obstacles = rect(30, 0, 40, 30)}).overlap == 0);
  CHECK(deepestOverlap(circles) == 0);
}

TEST_CASE("A swarm gives each circle the nearest free place on its line") {
  const Numbers numbers = Setting{.x = Room::Axis::Locked, .bounds = rect(-50, -12, 100, 100)}.numbers();
  Tape tape(numbers.data());
  Room room;
  room.read(tape);
  Circles circles;
  circles.resize(4);
  circles.set(0, {{6, 0}, 5});
  circles.set(1, {{0, 0}, 5});
  circles.set(2, {{14, 0}, 5});
  circles.set(3, {{14, 10}, 1});
  CHECK(Swarm(room).arrange(circles));
  // The leftmost stays. The next is 6 across, so 8 along, and the bounds leave only the way down. The third is clear.
  CHECK(same(circles[1].centre, Vec{0, 0}));
  CHECK(length(circles[0].centre - Vec{6, 8}) < 1e-9);
  CHECK(same(circles[2].centre, Vec{14, 0}));
  CHECK(same(circles[3].centre, Vec{14, 10}));
}

TEST_CASE("A swarm repacks a line on which the nearest free places leave no room") {
  const Numbers numbers = Setting{.x = Room::Axis::Locked, .bounds = rect(-5, 0, 10, 21)}.numbers();
  Tape tape(numbers.data());
  Room room;
  room.read(tape);
  Circles circles;
  circles.resize(2);
  for (const u32 id : {0U, 1U}) circles.set(id, {{0, 10.5}, 5});
  Swarm swarm(room);
  CHECK_FALSE(swarm.arrange(circles));
  CHECK(swarm.repack(circles));
  CHECK(gapOf(circles[0], circles[1]) >= 0);
  for (const u32 id : {0U, 1U}) CHECK(room.shortfall(circles[id]) <= 0);
}

}  // namespace
}  // namespace circlide
