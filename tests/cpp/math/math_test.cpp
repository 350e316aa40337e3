#include <catch2/catch_test_macros.hpp>
#include <set>

#include "containers/box_index.hpp"
#include "containers/coverage.hpp"
#include "math/exact.hpp"
#include "math/functions.hpp"
#include "support/builders.hpp"
#include "support/failure.hpp"

namespace circlide {

TEST_CASE("pointGap has the sign that 128-bit integers give") {
  Random random(1);
  for (int trial = 0; trial < 20000; ++trial) {
    // A Pythagorean triple near 2^51, nudged by at most one.
    const __int128 m = random.below(1U << 24) + (1U << 24);
    const __int128 n = random.below(1U << 24);
    const __int128 dx = m * m - n * n + random.below(3) - 1;
    const __int128 dy = 2 * m * n + random.below(3) - 1;
    const __int128 reach = m * m + n * n;
    const __int128 excess = dx * dx + dy * dy - reach * reach;
    const double gap =
        pointGap({}, Vec{static_cast<double>(dx), static_cast<double>(dy)}, static_cast<double>(reach - 5), 5);
    REQUIRE((gap > 0) == (excess > 0));
    REQUIRE((gap < 0) == (excess < 0));
  }
}

TEST_CASE("the elementary functions agree with the C library's") {
  Random random(2);
  for (int trial = 0; trial < 2000; ++trial) {
    const double angle = std::ldexp(random.between(-1, 1), static_cast<int>(random.below(40)));
    REQUIRE(length(turnOf(angle) - Vec{std::cos(angle), std::sin(angle)}) < 1e-14);
    const double x = std::ldexp(random.between(0.5, 1), 6 - static_cast<int>(random.below(40)));
    REQUIRE(std::abs(decayOver(x).left - std::exp(-x)) < 1e-14);
    REQUIRE(std::abs(decayOver(x).mean + std::expm1(-x) / x) < 1e-14);
    const double difference = std::abs(wrapped(angle * 1e9, 0.7) - std::fmod(angle * 1e9, 0.7));
    REQUIRE(std::abs(std::remainder(difference, 0.7)) < 1e-15);
  }
}

TEST_CASE("a BoxIndex finds what brute force finds while its boxes change") {
  Random random(3);
  BoxIndex index;
  for (int change = 0; change < 3000; ++change) {
    const u32 item = random.below(index.size() + index.size() / 2 + 1);
    index.makeRoom();
    if (item < index.size() && change % 4 == 0) {
      index.removeAt(item);
    } else {
      index.set(min(item, index.size()), Box::at(random.point(300)).grown(random.between(0, 20)));
    }
    Search search = Search::near(Box::at(random.point(300)), 15);
    std::multiset<u32> found;
    std::multiset<u32> expected;
    index.walk(search, [&](u32 visited) { found.insert(visited); });
    for (u32 other = 0; other < index.size(); ++other) {
      if (index.box(other).squaredDistance(search.box) <= 15 * 15) expected.insert(other);
    }
    REQUIRE(found == expected);
  }
}

TEST_CASE("a Coverage misses no box within reach, and rules out most places that have none") {
  Random random(4);
  for (const double scale : {1e-3, 1.0, 1e12}) {
    BoxIndex boxes;
    Coverage coverage;
    coverage.draw(boxes);
    REQUIRE_FALSE(coverage.mayReach({}, 1e15));
    for (u32 item = 0; item < 20; ++item) {
      const Vec corner = random.point(1000 * scale);
      boxes.set(item, item == 7 ? Box{} : Box::spanning(corner, corner + random.point(item * 3 * scale)));
    }
    coverage.draw(boxes);
    u32 falseAlarms = 0;
    for (int query = 0; query < 5000; ++query) {
      const Vec point = (random.point(1200) - 100) * scale;
      const double reach = random.between(0, query % 10 == 0 ? 200 : 5) * scale;
      bool reaches = false;
      for (u32 item = 0; item < 20; ++item) reaches |= boxes.box(item).meets(Box::at(point).grown(reach));
      if (reaches) REQUIRE(coverage.mayReach(point, reach));
      falseAlarms += !reaches && coverage.mayReach(point, reach) ? 1 : 0;
    }
    REQUIRE(falseAlarms < 500);
  }
}

TEST_CASE("an Array that cannot grow keeps its contents") {
  Array<double> values;
  values.push(7);
  REQUIRE_THROWS_AS(values.resize(1U << 30), Failed);
  REQUIRE(values.size() == 1);
  REQUIRE(values[0] == 7);
}

}  // namespace circlide
