#include "broad/pair_finder.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <set>
#include <utility>

#include "broad/scan.hpp"
#include "narrow/plain_pairs.hpp"
#include "support/builders.hpp"

namespace circlide {
namespace {

void fill(Circles& circles, u32 count, Random& random, double islandSpacing, double octaves) {
  circles.resize(count);
  for (u32 index = 0; index < count; ++index) {
    const Vec island = Vec{random.below(3) - 1.0, random.below(2) * 1.0} * islandSpacing;
    const double radius =
        random.below(20) == 0 ? 0 : 3 * std::exp2(octaves * (std::pow(random.between(0, 1), 5) - 0.3));
    circles.set(index, {island + random.point(120), radius});
  }
  REQUIRE(circles.survey());
}

}  // namespace

TEST_CASE("the pair finder equals brute force") {
  const double islandSpacing = GENERATE(0.0, 1e6, 4e15);
  const double octaves = GENERATE(1.0, 12.0);
  const double margin = GENERATE(0.0, 2.5);
  const u32 count = GENERATE(0U, 1U, 5U, 500U);
  Random random(6);
  PairFinder finder;
  fill(finder.circles, count, random, islandSpacing, octaves);
  fill(finder.others, 90, random, islandSpacing, octaves);
  for (const bool within : {true, false}) {
    within ? finder.findWithin(margin) : finder.findAgainstOthers(margin);
    const Circles& targets = within ? finder.circles : finder.others;
    std::multiset<std::pair<u32, u32>> found;
    std::multiset<std::pair<u32, u32>> expected;
    for (u32 pair = 0; pair < finder.pairs.count; ++pair) found.emplace(finder.pairs.a[pair], finder.pairs.b[pair]);
    for (u32 a = 0; a < count; ++a) {
      for (u32 b = within ? a + 1 : 0; b < targets.size(); ++b) {
        if (gapOf(finder.circles[a], targets[b]) < margin) expected.emplace(a, b);
      }
    }
    REQUIRE(found == expected);
  }
}

TEST_CASE("a scan round one circle misses nothing that brute force finds") {
  const double islandSpacing = GENERATE(0.0, 1e6);
  const double octaves = GENERATE(1.0, 12.0);
  Random random(7);
  Circles circles;
  Circles probes;
  fill(circles, 500, random, islandSpacing, octaves);
  fill(probes, 90, random, islandSpacing, octaves);
  SizeClasses grids;
  grids.build(circles, 0);
  for (u32 probe = 0; probe < probes.size(); ++probe) {
    std::set<u32> found;
    scanAround(grids, probes[probe], [&](u32 id) {
      found.insert(id);
      return true;
    });
    for (u32 id = 0; id < circles.size(); ++id) {
      if (gapOf(probes[probe], circles[id]) < 0) REQUIRE(found.contains(id));
    }
  }
}

}  // namespace circlide
