#include "broad/pair_finder.hpp"

#include "broad/scan.hpp"
#include "math/simd.hpp"
#include "narrow/plain_pairs.hpp"
#include "narrow/shape_circle.hpp"
#include "shapes/prepare.hpp"

namespace circlide {

void PairFinder::findWithin(double margin, u32 maxHits) {
  pairs.count = 0;
  classes_.build(circles, margin / 2);
  for (const Grid& grid : classes_.grids) scanWithin(classes_, grid, maxHits, pairs);
  for (const Grid& grid : classes_.grids) {
    for (const Grid* other = &grid + 1; other != classes_.grids.end(); ++other) {
      scanBetween(classes_, grid, classes_, *other, maxHits, pairs);
    }
  }
  pairs.checkLimit();
  pairs.makeRoom(4);
  u32* firsts = pairs.a.data();
  u32* seconds = pairs.b.data();
  for (u32 pair = 0, count = pairs.count; pair < count; pair += 4) {
    const auto a = load<u32x4>(firsts + pair);
    const auto b = load<u32x4>(seconds + pair);
    store(firsts + pair, min(a, b));
    store(seconds + pair, max(a, b));
  }
}

void PairFinder::findAgainstOthers(double margin) {
  pairs.count = 0;
  classes_.build(circles, margin / 2);
  otherClasses_.build(others, margin / 2);
  for (const Grid& grid : classes_.grids) {
    for (const Grid& other : otherClasses_.grids) scanBetween(classes_, grid, otherClasses_, other, kNone, pairs);
  }
  pairs.checkLimit();
}

void PairFinder::findAgainstShapes(Tape& tape, u32 count, double margin, bool withGaps) {
  pairs.count = 0;
  gaps.clear();
  classes_.build(circles, margin / 2);
  for (u32 index = 0; index < count; ++index) {
    prepare(shape_, tape);
    if (shape_.parts.empty()) continue;
    const Box box = shape_.searchBox();
    // The circles are gathered first, with no branch, so that the cache can miss many of them at once.
    near_.clear();
    classes_.forEachNear(box, [&](u32 id) {
      near_.push(id);
      return true;
    });
    u32 kept = 0;
    for (const u32 id : near_) {
      const Circle circle = circles[id];
      near_[kept] = id;
      kept += box.meets(Circle{circle.centre, (circle.radius + margin) * (1 + kFilter)}.box()) ? 1 : 0;
    }
    near_.resize(kept);
    for (const u32 id : near_) {
      // The depth of an overlap can be costly, or even refused, so it is found only when it is asked for.
      double gap = meet(shape_, circles[id], withGaps ? Detail::Gap : Detail::Sign, margin).gap;
      if (!withGaps && gap >= 0 && margin > 0) gap = meet(shape_, circles[id], Detail::Gap, margin).gap;
      if (gap >= margin) continue;
      pairs.add(id, index);
      if (withGaps) gaps.push(gap);
    }
  }
  pairs.checkLimit();
}

void PairFinder::measureGaps(const Circles& targets) {
  gaps.resize(pairs.count);
  for (u32 pair = 0; pair < pairs.count; ++pair) gaps[pair] = gapOf(circles[pairs.a[pair]], targets[pairs.b[pair]]);
}

}  // namespace circlide
