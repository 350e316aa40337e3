#include "broad/scan.hpp"

#include <array>
#include <bit>

#include "math/simd.hpp"
#include "narrow/plain_pairs.hpp"

namespace circlide {
namespace {

/// A circle up to this many cells in radius is compared in 16 bits.
constexpr double kMaxProbeCells = 3;

/// With more cell mates than this, most runs are longer than four.
constexpr double kDenseCrowding = 1.3;

/// Marks the id of a record that may touch a probe, but does not certainly overlap it.
constexpr u32 kDoubtful = 1U << 31;

/// Where the doubles behind the records are.
struct Truth {
  const Circles& probes;
  const Circles& targets;
  double margin;
  /// The lanes that are doubtful whatever their mark: in a folded grid, all.
  u32 untrusted;

  [[nodiscard]] bool hit(const Circle& probe, u32 target) const {
    return margin == 0 ? overlap(probe, targets[target]) : gapOf(probe, targets[target]) < margin;
  }

  [[nodiscard]] u32 doubtsAt(const u32* ids) const { return signBits(load<i32x4>(ids)) | untrusted; }

  /// Drops those of the doubtful pairs that are not hits after all, and returns how many pairs are left.
  [[gnu::noinline]] u32 settle(u32* probeIds, u32* targetIds, u32 count) const {
    // From the back, so that the last pair, which fills each hole, has already been settled.
    for (u32 four = (count + 3) & ~3U; four > 0;) {
      four -= 4;
      for (u32 lanes = doubtsAt(targetIds + four); lanes != 0;) {
        const u32 lane = std::bit_width(lanes) - 1;
        lanes ^= 1U << lane;
        const u32 pair = four + lane;
        targetIds[pair] &= ~kDoubtful;
        if (pair >= count || hit(probes[probeIds[pair]], targetIds[pair])) continue;
        probeIds[pair] = probeIds[--count];
        targetIds[pair] = targetIds[count];
      }
    }
    return count;
  }
};

/// The hottest loop reads these from memory, because V8 would rebuild a constant vector at each use.
struct Constants {
  u32x4 radiusMask = splat<u32x4>(Record::kRadiusMask);
  u32x4 doubtful = splat<u32x4>(kDoubtful);
  u32x4 rounding = splat<u32x4>(u32{Grid::kRoundingUnits});
};

/// One circle, in every lane.
struct Probe {
  u16x8 xy;
  /// Its radius, widened by the rounding.
  u32x4 reach;
  u32x4 id;
};

/// A bit for each of the first records of a run. Shifting by the count is quicker than limiting it, and a shift is
/// modulo 32.
u32 bitsFor(u32 count) { return ~(~0U << count % 32); }

/// Writes the ids of those of four records that have a bit in `wanted` and may touch a probe, and returns how many. It
/// overwrites four.
[[gnu::always_inline]] inline u32 testFour(const Probe& probe, const Record* records, u32 wanted,
                                           const Constants& constants, u32* ids) {
  const auto low = load<u32x4>(records);
  const auto high = load<u32x4>(records + 2);
  const u32x4 idAndRadius = odds(low, high);
  const u32x4 reach = (idAndRadius & constants.radiusMask) + probe.reach;
  const i32x4 squared = sumOfSquares(as<i16x8>(as<u16x8>(evens(low, high)) - probe.xy));
  const u32x4 excess = as<u32x4>(squared) - as<u32x4>(sumOfSquares(as<i16x8>(reach)));
  const u32 lanes = signBits(as<i32x4>(excess)) & wanted;
  // With R the sum of radii, reach = R + 3, and reach² - 16 reach = (R + 3)(R - 13) is below (R - 3)².
  const u32x4 doubts = constants.doubtful & ~(excess + (reach << 4));
  store(ids, packed(idAndRadius >> Record::kRadiusBits | doubts, lanes));
  return static_cast<u32>(std::popcount(lanes));
}

/// Adds the hits of a probe among the records from `begin` to `end`, with its id in `probeIds`.
[[gnu::noinline]] void testRun(const Probe& probe, const Record* records, u32 begin, u32 end, const Truth& truth,
                               u32 maxHits, PairList& pairs, Array<u32>& probeIds, Array<u32>& targetIds) {
  // Where work is bounded, each circle looks at its own stretch of a long run.
  if ((end - begin) / 8 > maxHits) {
    begin += (probe.id[0] * 0x9E3779B1U >> 8) % (end - begin - 8 * maxHits);
    end = begin + 8 * maxHits;
  }
  pairs.makeRoom(end - begin + 4);
  u32* a = &probeIds[pairs.count];
  u32* b = &targetIds[pairs.count];
  u32 hits = 0;
  for (u32 at = begin; at < end && hits < maxHits; at += 4) {
    store(a + hits, probe.id);
    u32 found = testFour(probe, records + at, bitsFor(min(end - at, 4U)), {}, b + hits);
    if ((truth.doubtsAt(b + hits) & ~(~0U << found)) != 0) [[unlikely]] {
      found = truth.settle(a + hits, b + hits, found);
    }
    hits += found;
  }
  pairs.count += hits;
}

[[gnu::always_inline]] inline Probe probeOf(const Record& record, const Constants& constants) {
  const auto idAndRadius = splat<u32x4>(record.idAndRadius);
  return {as<u16x8>(splat<u32x4>(record.xy)), (idAndRadius & constants.radiusMask) + constants.rounding,
          idAndRadius >> Record::kRadiusBits};
}

/// A stretch of a grid's records, and what its quick scan left to be done.
struct Block {
  static constexpr u32 kSize = 256;

  Constants constants;
  /// The records with a longer run.
  std::array<u32, kSize> unfinished;
  u32 unfinishedCount;
};

/// Each circle meets the rest of its cell and the next one, and then the three cells below: the first few of each run.
/// The loop has no branch and no call, either of which would cost more than the tests themselves. Returns the number
/// of pairs, unsettled.
template <u32 Few>
[[gnu::noinline]] u32 scanBlock(const Record* records, const u32* starts, const u32* keys, u32 toRowBelow, u32 keyMask,
                                u32 begin, u32 end, u32* a, u32* b, Block& block) {
  const Constants constants = block.constants;
  u32 count = 0;
  u32 unfinished = 0;
  for (u32 index = begin; index < end; ++index) {
    const Probe probe = probeOf(records[index], constants);
    const u32 besideCount = starts[keys[index] + 2] - (index + 1);
    const u32* below = starts + ((keys[index] + toRowBelow) & keyMask);
    const u32 firstUnder = below[0];
    const u32 underCount = below[3] - firstUnder;
    block.unfinished[unfinished] = index;
    unfinished += max(besideCount, underCount) > Few ? 1 : 0;
    const auto test = [&](u32 first, u32 wanted) {
      store(a + count, probe.id);
      count += testFour(probe, records + first, wanted, constants, b + count);
    };
#pragma unroll
    for (u32 done = 0; done < Few; done += 4) {
      test(index + 1 + done, bitsFor(besideCount) >> done);
      test(firstUnder + done, bitsFor(underCount) >> done);
    }
  }
  block.unfinishedCount = unfinished;
  return count;
}

/// A rough count of the work in probing `target` with every circle of `probes`.
double probingCost(const Grid& probes, const Grid& target, double margin) {
  const double across = 2 * (probes.extent.largest + target.extent.largest + margin) / target.cell + 1;
  const Vec most = target.extent.centres.size() * (1 / target.cell);
  const double rows = min(across, most.y + 1);
  const double cells = rows * min(across, most.x + 1);
  const double records = min(cells * (target.crowding + 0.25), static_cast<double>(target.size));
  return probes.size * (8 + min(4 * rows, 2.0 * target.cells) + records);
}

/// Finds where a grid may have circles within the margin of one. It calls `scanRun(probe, begin, end)` for each row of
/// records; or, if the circle is too large for a probe, `searchBox(box, cells)` with its radius in cells.
template <class ScanRun, class SearchBox>
void searchAround(const SizeClasses& set, const Grid& grid, const Circle& circle, u32 id, ScanRun scanRun,
                  SearchBox searchBox) {
  const double reach = (circle.radius + grid.extent.largest + 2 * set.halfMargin) * (1 + kFilter);
  const Box box = Circle{circle.centre, reach}.box();
  if (!box.meets(grid.extent.centres)) return;
  const double cells = (circle.radius + set.halfMargin) / grid.cell;
  // Far from the origin, the box's allowance for rounding can span many cells.
  if (cells > kMaxProbeCells || largestAxis(box.size()) > (2 * kMaxProbeCells + 2) * grid.cell)
    return searchBox(box, cells);
  const Grid::Window window = grid.windowOf(box);
  const Grid::Place place = grid.placeOf(circle.centre);
  const Probe probe{as<u16x8>(splat<u32x4>((place.x & 0xFFFF) | place.y << 16)),
                    splat<u32x4>(static_cast<u32>(std::rint(cells * Grid::kCellUnits)) + Grid::kRoundingUnits),
                    splat<u32x4>(id)};
  const u32* starts = &set.store.starts[grid.firstStart];
  for (u32 row = window.row; row < window.row + window.rows; ++row) {
    const u32 key = grid.keyOf(window.column, row);
    const u32 end = starts[key + window.columns];
    if (starts[key] < end) scanRun(probe, starts[key], end);
  }
}

void probeWithAll(const SizeClasses& probeSet, const Grid& probes, const SizeClasses& targetSet, const Grid& target,
                  u32 maxHits, PairList& pairs, Array<u32>& probeIds, Array<u32>& targetIds) {
  const Truth truth{*probeSet.circles, *targetSet.circles, 2 * probeSet.halfMargin, target.folded ? 15U : 0};
  const Record* records = &targetSet.store.records[target.firstRecord];
  for (u32 index = 0; index < probes.size; ++index) {
    const u32 id = probeSet.store.records[probes.firstRecord + index].id();
    const Circle circle = truth.probes[id];
    const auto scanRun = [&](const Probe& probe, u32 begin, u32 end) {
      testRun(probe, records, begin, end, truth, maxHits, pairs, probeIds, targetIds);
    };
    searchAround(targetSet, target, circle, id, scanRun, [&](const Box& box, double cells) {
      double hitsLeft = maxHits == kNone ? kInfinity : maxHits * (1 + cells * cells);
      target.forEachIn(targetSet.store, truth.targets, box, [&](u32 other) {
        pairs.makeRoom(1);
        probeIds[pairs.count] = id;
        targetIds[pairs.count] = other;
        const u32 hits = truth.hit(circle, other) ? 1 : 0;
        pairs.count += hits;
        return (hitsLeft -= hits) > 0;
      });
    });
  }
}

}  // namespace

void scanWithin(SizeClasses& set, const Grid& grid, u32 maxHits, PairList& pairs) {
  if (grid.extent.largest + set.halfMargin == 0) return;  // points only touch
  const Truth truth{*set.circles, *set.circles, 2 * set.halfMargin, grid.folded ? 15U : 0};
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
    four = max(four, pick<0, 0, 1, 2>(four, four));
    four = max(carried, max(four, pick<0, 1, 0, 1>(four, four)));
    store(keys + index, four);
    carried = pick<3, 3, 3, 3>(four, four);
  }

  const u32 few = grid.crowding > kDenseCrowding ? 8 : 4;
  const auto scan = few == 8 ? scanBlock<8> : scanBlock<4>;
  Block block;
  for (u32 begin = 0; begin < size; begin += Block::kSize) {
    pairs.makeRoom(2 * few * Block::kSize + 4);
    u32* a = &pairs.a[pairs.count];
    u32* b = &pairs.b[pairs.count];
    const u32 end = min(begin + Block::kSize, size);
    pairs.count += truth.settle(a, b, scan(records, starts, keys, toRowBelow, grid.keyMask, begin, end, a, b, block));

    for (u32 at = 0; at < block.unfinishedCount; ++at) {
      const u32 index = block.unfinished[at];
      const Probe probe = probeOf(records[index], block.constants);
      const auto finish = [&](u32 first, u32 runEnd) {
        if (runEnd - first <= few) return;
        testRun(probe, records, first + min((runEnd - first) % 32, few), runEnd, truth, maxHits, pairs, pairs.a,
                pairs.b);
      };
      const u32* below = starts + ((keys[index] + toRowBelow) & grid.keyMask);
      finish(index + 1, starts[keys[index] + 2]);
      finish(below[0], below[3]);
    }
  }
}

void scanAround(const SizeClasses& set, const Circle& circle, Callback<bool(u32)> visit) {
  bool goesOn = true;
  for (const Grid& grid : set.grids) {
    const Record* records = &set.store.records[grid.firstRecord];
    const auto scanRun = [&](const Probe& probe, u32 begin, u32 end) {
      std::array<u32, 32> ids;
      while (begin < end && goesOn) {
        u32 hits = 0;
        for (; begin < end && hits + 4 <= ids.size(); begin += 4) {
          hits += testFour(probe, records + begin, bitsFor(min(end - begin, 4U)), {}, &ids[hits]);
        }
        for (u32 hit = 0; hit < hits && goesOn; ++hit) goesOn = visit(ids[hit] & ~kDoubtful);
      }
    };
    searchAround(set, grid, circle, 0, scanRun, [&](const Box& box, double) {
      grid.forEachIn(set.store, *set.circles, box, [&](u32 id) { return goesOn = goesOn && visit(id); });
    });
  }
}

void scanBetween(const SizeClasses& firstSet, const Grid& first, const SizeClasses& secondSet, const Grid& second,
                 u32 maxHits, PairList& pairs) {
  const double margin = 2 * firstSet.halfMargin;
  if (first.extent.largest + second.extent.largest + margin == 0) return;
  if (probingCost(first, second, margin) <= probingCost(second, first, margin)) {
    probeWithAll(firstSet, first, secondSet, second, maxHits, pairs, pairs.a, pairs.b);
  } else {
    probeWithAll(secondSet, second, firstSet, first, maxHits, pairs, pairs.b, pairs.a);
  }
}

}  // namespace circlide
