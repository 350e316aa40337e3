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
  u32x4 radius;
  u32x4 id;
};

/// Tests a probe against up to four records and writes the hits, without a branch unless one is too close to call.
/// Returns how many. With `Ordered` the lower id goes to `a`, and otherwise the probe's.
template <bool Ordered>
[[gnu::always_inline]] inline u32 testFour(const Probe& probe, const Record* records, u32 count, u32 trusted,
                                           const Truth& truth, u32* a, u32* b) {
  const auto low = load<u32x4>(records);
  const auto high = load<u32x4>(records + 2);
  const u32x4 idAndRadius = odds(low, high);
  const u32x4 reach = (idAndRadius & Record::kRadiusMask) + probe.radius;
  const i32x4 squared = sumOfSquares(as<i16x8>(as<u16x8>(evens(low, high)) - probe.xy));
  const i32x4 outer = sumOfSquares(as<i16x8>(reach + Grid::kRoundingUnits));
  // (reach - 3)² = (reach + 3)² - 12 reach; 16 is cheaper, and the 9 makes it negative for a reach below 3.
  const i32x4 excess = as<i32x4>(as<u32x4>(squared) - as<u32x4>(outer));
  u32 lanes = signBits(excess) & ((1U << count) - 1);
  const u32 sure = signBits(as<i32x4>(as<u32x4>(excess) + (reach << 4) + 9)) & trusted;
  if ((lanes & ~sure) != 0) [[unlikely]] {
    lanes = truth.settle(probe.id[0], records, lanes, lanes & ~sure);
  }
  const u32x4 ids = swizzle(idAndRadius, load<u8x16>(&kPackings[lanes])) >> Record::kRadiusBits;
  store(a, Ordered ? lowest(probe.id, ids) : probe.id);
  store(b, Ordered ? highest(probe.id, ids) : ids);
  return static_cast<u32>(std::popcount(lanes));
}

/// Tests a probe against a run of any length, writing its id to `probeIds`. Returns how many hits there were.
[[gnu::noinline]] u32 testRun(Probe probe, const Record* records, u32 count, u32 trusted, const Truth& truth,
                              u32 mostHits, u32* probeIds, u32* targetIds) {
  u32 hits = 0;
  for (u32 at = 0; at < count && hits < mostHits; at += 4) {
    hits +=
        testFour<false>(probe, records + at, lesser(count - at, 4U), trusted, truth, probeIds + hits, targetIds + hits);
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
[[gnu::noinline]] void testRest(Probe probe, const Record* records, u32 begin, u32 end, u32 trusted, const Truth& truth,
                                u32 mostHits, PairList& pairs) {
  u32 count = end - begin;
  shorten(begin, count, mostHits, probe.id[0]);
  pairs.makeRoom(count + 4);
  u32* a = &pairs.a[pairs.count];
  u32* b = &pairs.b[pairs.count];
  const u32 hits = testRun(probe, records + begin, count, trusted, truth, mostHits, a, b);
  for (u32 at = 0; at < hits; at += 4) {
    const auto ids = load<u32x4>(b + at);
    store(a + at, lowest(probe.id, ids));
    store(b + at, highest(probe.id, ids));
  }
  pairs.count += hits;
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
                      splat<u32x4>(static_cast<u32>(std::rint(cells * Grid::kCellUnits))), splat<u32x4>(id)};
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
  const u32 trusted = grid.folded ? 0 : 15;
  const u32 size = grid.size;
  const u32 toRowBelow = grid.stride - 1;
  const u32 keyMask = grid.keyMask;

  // The first record of each cell learns its key, and a running maximum carries it to the others. That is quicker than
  // a loop over the cells, whose lengths no branch predictor can learn.
  set.store.keys.reset(size + 1);
  u32* keyAt = set.store.keys.data();
  for (u32 key = 0, cells = grid.cells; key < cells; ++key) keyAt[starts[key]] = key;

  constexpr u32 kBlock = 256;
  struct Rest {
    u32 index;
    u32 key;
  };
  std::array<Rest, kBlock> rests;  // NOLINT(cppcoreguidelines-pro-type-member-init): written before it is read
  const auto probeAt = [records](u32 index) {
    const auto idAndRadius = splat<u32x4>(records[index].idAndRadius);
    return Probe{as<u16x8>(splat<u32x4>(records[index].xy)), idAndRadius & Record::kRadiusMask,
                 idAndRadius >> Record::kRadiusBits};
  };
  u32 key = 0;
  for (u32 block = 0; block < size; block += kBlock) {
    pairs.makeRoom(8 * kBlock + 4);
    u32* a = pairs.a.data();
    u32* b = pairs.b.data();
    u32 count = pairs.count;
    u32 restCount = 0;
    // Each circle meets the rest of its cell and the next one, and then the three cells below.
    for (u32 index = block, end = lesser(block + kBlock, size); index < end; ++index) {
      key = greater(key, keyAt[index]);
      const Probe probe = probeAt(index);
      const u32 beside = starts[key + 2] - (index + 1);
      const u32* below = starts + ((key + toRowBelow) & keyMask);
      const u32 under = below[3] - below[0];
      count += testFour<true>(probe, records + index + 1, lesser(beside, 4U), trusted, truth, a + count, b + count);
      count += testFour<true>(probe, records + below[0], lesser(under, 4U), trusted, truth, a + count, b + count);
      rests[restCount] = {index, key};
      restCount += greater(beside, under) > 4 ? 1 : 0;
    }
    pairs.count = count;
    for (u32 rest = 0; rest < restCount; ++rest) {
      const auto [index, restKey] = rests[rest];
      const u32* below = starts + ((restKey + toRowBelow) & keyMask);
      const u32 besideEnd = starts[restKey + 2];
      if (index + 5 < besideEnd) {
        testRest(probeAt(index), records, index + 5, besideEnd, trusted, truth, mostHits, pairs);
      }
      if (below[0] + 4 < below[3]) {
        testRest(probeAt(index), records, below[0] + 4, below[3], trusted, truth, mostHits, pairs);
      }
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
