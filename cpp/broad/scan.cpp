#include "broad/scan.hpp"

#include <array>
#include <bit>

#include "math/simd.hpp"
#include "narrow/plain_pairs.hpp"

namespace circlide {
namespace {

/// For each set of lanes, the byte order that packs them to the front.
constexpr auto kPackings = [] {
  std::array<std::array<u8, 16>, 16> packings{};
  for (u32 lanes = 0; lanes < 16; ++lanes) {
    for (u32 byte = 0, packed = 0; byte < 16; ++byte) {
      if ((lanes >> (byte / 4) & 1) != 0) packings[lanes][packed++] = static_cast<u8>(byte);
    }
  }
  return packings;
}();

/// A circle up to this many cells in radius is compared in 16 bits.
constexpr double kMostProbeCells = 3;

/// Where the doubles behind the records are.
struct Truth {
  const Circles& probes;
  const Circles& targets;
  double margin;

  [[nodiscard]] bool hit(const Circle& probe, u32 target) const {
    return margin == 0 ? overlap(probe, targets[target]) : gapOf(probe, targets[target]) < margin;
  }

  /// Clears those of the `doubtful` lanes that are not hits after all.
  [[gnu::noinline]] u32 settle(u32 probe, const Record* records, u32 lanes, u32 doubtful) const {
    for (; doubtful != 0; doubtful &= doubtful - 1) {
      const int lane = std::countr_zero(doubtful);
      if (!hit(probes[probe], records[lane].id())) lanes ^= 1U << lane;
    }
    return lanes;
  }
};

/// One circle, in every lane.
struct Probe {
  u16x8 xy;
  /// Its radius, widened by the rounding.
  u32x4 reach;
  u32x4 id;
  u32x4 radiusMask = splat<u32x4>(Record::kRadiusMask);
};

/// Lanes of four records: those that may touch a probe, and those that certainly overlap it if the grid is not folded.
struct Verdict {
  u32 maybe;
  u32 sure;
  u32x4 idAndRadius;

  /// The given lanes, packed to the front.
  [[nodiscard]] u32x4 packed(u32 lanes) const { return swizzle(idAndRadius, load<u8x16>(&kPackings[lanes])); }
};

[[gnu::always_inline]] inline Verdict testFour(const Probe& probe, const Record* records, u32 count) {
  const auto low = load<u32x4>(records);
  const auto high = load<u32x4>(records + 2);
  const u32x4 idAndRadius = odds(low, high);
  const u32x4 reach = (idAndRadius & probe.radiusMask) + probe.reach;
  const i32x4 squared = sumOfSquares(as<i16x8>(as<u16x8>(evens(low, high)) - probe.xy));
  const u32x4 excess = as<u32x4>(squared) - as<u32x4>(sumOfSquares(as<i16x8>(reach)));
  // With R the sum of radii, reach = R + 3, and reach² - 16 reach = (R + 3)(R - 13) is below (R - 3)².
  return {signBits(as<i32x4>(excess)) & ((1U << lesser(count, 4U)) - 1), signBits(as<i32x4>(excess + (reach << 4))),
          idAndRadius};
}

/// Tests a probe against a run of any length, writing its id to `probeIds`. Returns how many hits there were.
[[gnu::noinline]] u32 testRun(const Probe& probe, const Record* records, u32 count, u32 trusted, const Truth& truth,
                              u32 mostHits, u32* probeIds, u32* targetIds) {
  u32 hits = 0;
  for (u32 at = 0; at < count && hits < mostHits; at += 4) {
    const Verdict verdict = testFour(probe, records + at, count - at);
    u32 lanes = verdict.maybe;
    const u32 doubtful = lanes & ~(verdict.sure & trusted);
    if (doubtful != 0) [[unlikely]] {
      lanes = truth.settle(probe.id[0], records + at, lanes, doubtful);
    }
    store(probeIds + hits, probe.id);
    store(targetIds + hits, verdict.packed(lanes) >> Record::kRadiusBits);
    hits += static_cast<u32>(std::popcount(lanes));
  }
  return hits;
}

/// Where work is bounded, each circle looks at its own stretch of a long run.
void shorten(u32& begin, u32& count, u32 mostHits, u32 id) {
  if (count / 8 <= mostHits) return;
  begin += (id * 0x9E3779B1U >> 8) % (count - 8 * mostHits);
  count = 8 * mostHits;
}

/// The part of a run that the first four lanes did not cover.
[[gnu::noinline]] void testRest(const Probe& probe, const Record* records, u32 begin, u32 end, u32 trusted,
                                const Truth& truth, u32 mostHits, PairList& pairs) {
  u32 count = end - begin;
  shorten(begin, count, mostHits, probe.id[0]);
  pairs.makeRoom(count + 4);
  pairs.count +=
      testRun(probe, records + begin, count, trusted, truth, mostHits, &pairs.a[pairs.count], &pairs.b[pairs.count]);
}

[[gnu::always_inline]] inline Probe probeOf(const Record& record) {
  const auto idAndRadius = splat<u32x4>(record.idAndRadius);
  return {as<u16x8>(splat<u32x4>(record.xy)),
          splat<u32x4>((record.idAndRadius & Record::kRadiusMask) + Grid::kRoundingUnits),
          idAndRadius >> Record::kRadiusBits};
}

/// A stretch of a grid's records, and what its quick scan left to be done.
struct Block {
  static constexpr u32 kSize = 256;

  u32x4 radiusMask = splat<u32x4>(Record::kRadiusMask);
  /// The records with a run of more than four.
  std::array<u32, kSize> unfinished;
  u32 unfinishedCount;
  /// Where the pairs of each record that had a doubtful one begin and end.
  std::array<std::array<u32, 2>, kSize> doubts;
  u32 doubtCount;
};

/// Each circle meets the rest of its cell and the next one, and then the three cells below: the first four of each run.
/// The loop has no branch and no call, either of which would cost more than the tests themselves.
[[gnu::noinline]] u32 scanBlock(const Record* records, const u32* starts, const u32* keys, u32 toRowBelow, u32 keyMask,
                                u32 begin, u32 end, u32* a, u32* b, u32 count, Block& block) {
  // Read from memory, because V8 would rebuild a constant vector at each use.
  const u32x4 radiusMask = block.radiusMask;
  u32 unfinished = 0;
  u32 doubts = 0;
  for (u32 index = begin; index < end; ++index) {
    Probe probe = probeOf(records[index]);
    probe.radiusMask = radiusMask;
    const u32 besideCount = starts[keys[index] + 2] - (index + 1);
    const u32* below = starts + ((keys[index] + toRowBelow) & keyMask);
    const u32 underCount = below[3] - below[0];
    const Verdict beside = testFour(probe, records + index + 1, besideCount);
    const Verdict under = testFour(probe, records + below[0], underCount);
    block.unfinished[unfinished] = index;
    unfinished += greater(besideCount, underCount) > 4 ? 1 : 0;

    block.doubts[doubts][0] = count;
    store(a + count, probe.id);
    store(a + count + 4, probe.id);
    store(b + count, beside.packed(beside.maybe) >> Record::kRadiusBits);
    count += static_cast<u32>(std::popcount(beside.maybe));
    store(b + count, under.packed(under.maybe) >> Record::kRadiusBits);
    count += static_cast<u32>(std::popcount(under.maybe));
    block.doubts[doubts][1] = count;
    doubts += ((beside.maybe & ~beside.sure) | (under.maybe & ~under.sure)) != 0 ? 1 : 0;
  }
  block.unfinishedCount = unfinished;
  block.doubtCount = doubts;
  return count;
}

/// A rough count of the work in probing `target` with every circle of `probes`.
double probingCost(const Grid& probes, const Grid& target, double margin) {
  const double across = 2 * (probes.extent.largest + target.extent.largest + margin) / target.cell + 1;
  const Vec most = target.extent.centres.size() * (1 / target.cell);
  const double rows = lesser(across, most.y + 1);
  const double cells = rows * lesser(across, most.x + 1);
  const double records = lesser(cells * (target.crowding + 0.25), static_cast<double>(target.size));
  return probes.size * (8 + lesser(4 * rows, 2.0 * target.cells) + records);
}

void probeWithAll(const SizeClasses& probeSet, const Grid& probes, const SizeClasses& targetSet, const Grid& target,
                  u32 mostHits, PairList& pairs, Array<u32>& probeIds, Array<u32>& targetIds) {
  const Truth truth{*probeSet.circles, *targetSet.circles, 2 * probeSet.halfMargin};
  const Record* records = &targetSet.store.records[target.firstRecord];
  const u32* starts = &targetSet.store.starts[target.firstStart];
  for (u32 index = 0; index < probes.size; ++index) {
    const u32 id = probeSet.store.records[probes.firstRecord + index].id();
    const Circle circle = truth.probes[id];
    const double reach = (circle.radius + target.extent.largest + truth.margin) * (1 + kFilter);
    const Box box = Circle{circle.centre, reach}.box();
    if (!box.meets(target.extent.centres)) continue;
    const double cells = (circle.radius + probeSet.halfMargin) / target.cell;
    const Grid::Window window = target.windowOf(box);
    // Far from the origin, the box's allowance for rounding can span many cells.
    if (cells > kMostProbeCells || largestAxis(box.size()) > (2 * kMostProbeCells + 2) * target.cell) {
      double hitsLeft = mostHits == kNone ? kInfinity : mostHits * (1 + cells * cells);
      target.forEachIn(targetSet.store, truth.targets, box, [&](u32 other) {
        pairs.makeRoom(1);
        probeIds[pairs.count] = id;
        targetIds[pairs.count] = other;
        const u32 hits = truth.hit(circle, other) ? 1 : 0;
        pairs.count += hits;
        return (hitsLeft -= hits) > 0;
      });
      continue;
    }
    const Grid::Place place = target.placeOf(circle.centre);
    const Probe probe{as<u16x8>(splat<u32x4>((place.x & 0xFFFF) | place.y << 16)),
                      splat<u32x4>(static_cast<u32>(std::rint(cells * Grid::kCellUnits)) + Grid::kRoundingUnits),
                      splat<u32x4>(id)};
    for (u32 row = window.row; row < window.row + window.rows; ++row) {
      const u32 key = target.keyOf(window.column, row);
      u32 begin = starts[key];
      u32 count = starts[key + window.columns] - begin;
      if (count == 0) continue;
      shorten(begin, count, mostHits, id);
      pairs.makeRoom(count + 4);
      pairs.count += testRun(probe, records + begin, count, target.folded ? 0 : 15, truth, mostHits,
                             &probeIds[pairs.count], &targetIds[pairs.count]);
    }
  }
}

}  // namespace

void scanWithin(SizeClasses& set, const Grid& grid, u32 mostHits, PairList& pairs) {
  if (grid.extent.largest + set.halfMargin == 0) return;  // points only touch
  const Truth truth{*set.circles, *set.circles, 2 * set.halfMargin};
  const Record* records = &set.store.records[grid.firstRecord];
  const u32* starts = &set.store.starts[grid.firstStart];
  const u32 size = grid.size;
  const u32 toRowBelow = grid.stride - 1;

  // The first record of each cell learns its key, and a running maximum carries it to the others. That is quicker than
  // a loop over the cells, whose lengths no branch predictor can learn.
  set.store.keys.reset(size + 4);
  u32* keys = set.store.keys.data();
  for (u32 key = 0, cells = grid.cells; key < cells; ++key) keys[starts[key]] = key;
  u32x4 carried{};
  for (u32 index = 0; index < size; index += 4) {
    auto four = load<u32x4>(keys + index);
    four = highest(four, pick<0, 0, 1, 2>(four, four));
    four = highest(carried, highest(four, pick<0, 1, 0, 1>(four, four)));
    store(keys + index, four);
    carried = pick<3, 3, 3, 3>(four, four);
  }

  Block block;
  for (u32 begin = 0; begin < size; begin += Block::kSize) {
    pairs.makeRoom(8 * Block::kSize + 4);
    u32* a = pairs.a.data();
    u32* b = pairs.b.data();
    const u32 before = pairs.count;
    u32 count = scanBlock(records, starts, keys, toRowBelow, grid.keyMask, begin, lesser(begin + Block::kSize, size), a,
                          b, before, block);
    if (grid.folded) {
      block.doubts[0] = {before, count};
      block.doubtCount = 1;
    }
    // From the back, so that the last pair, which fills each hole, has already been confirmed.
    while (block.doubtCount > 0) {
      for (auto [first, pair] = block.doubts[--block.doubtCount]; pair-- > first;) {
        if (truth.hit(truth.probes[a[pair]], b[pair])) continue;
        a[pair] = a[--count];
        b[pair] = b[count];
      }
    }
    pairs.count = count;

    const u32 trusted = grid.folded ? 0 : 15;
    for (u32 at = 0; at < block.unfinishedCount; ++at) {
      const u32 index = block.unfinished[at];
      const Probe probe = probeOf(records[index]);
      const u32* below = starts + ((keys[index] + toRowBelow) & grid.keyMask);
      const u32 besideEnd = starts[keys[index] + 2];
      if (index + 5 < besideEnd) testRest(probe, records, index + 5, besideEnd, trusted, truth, mostHits, pairs);
      if (below[0] + 4 < below[3]) testRest(probe, records, below[0] + 4, below[3], trusted, truth, mostHits, pairs);
    }
  }
}

void scanBetween(const SizeClasses& firstSet, const Grid& first, const SizeClasses& secondSet, const Grid& second,
                 u32 mostHits, PairList& pairs) {
  const double margin = 2 * firstSet.halfMargin;
  if (first.extent.largest + second.extent.largest + margin == 0) return;
  if (probingCost(first, second, margin) <= probingCost(second, first, margin)) {
    probeWithAll(firstSet, first, secondSet, second, mostHits, pairs, pairs.a, pairs.b);
  } else {
    probeWithAll(secondSet, second, firstSet, first, mostHits, pairs, pairs.b, pairs.a);
  }
}

}  // namespace circlide
