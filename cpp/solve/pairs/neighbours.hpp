#pragma once

#include "broad/pair_list.hpp"
#include "math/simd.hpp"

namespace circlide {

/// For each body, the other bodies of its pairs and the lanes of those, side by side in memory.
class Neighbours {
 public:
  /// `lanes` has the lane of each pair, or kNone to leave it out.
  void build(const PairList& pairs, const Array<u32>& lanes, u32 bodies);
  void add(u32 body, u32 other, u32 lane);

  /// Calls `visit(lane, other)`. The visitor may add, but is not shown what it adds.
  template <class Visit>
  void forEach(u32 body, Visit visit) const {
    const Range range = rangeOf(body);
    for (u32 at = range.first; at < range.end; ++at) visit(lanes_[at], others_[at]);
  }

  /// Calls `visit(others, lanes)`. The spare body fills the last four. The visitor may not add.
  template <class Visit>
  void forEachFour(u32 body, Visit visit) const {
    const Range range = rangeOf(body);
    for (u32 at = range.first; at < range.end; at += 4) {
      const i32x4 isIn = i32x4{0, 1, 2, 3} < static_cast<i32>(range.end - at);
      visit(load<u32x4>(others_.data() + at) & as<u32x4>(isIn), lanes_.data() + at);
    }
  }

  /// The body must have a pair.
  void prefetchOf(u32 body) const {
    prefetch(&others_[ranges_[body].first]);
    prefetch(&lanes_[ranges_[body].first]);
  }

 private:
  struct Range {
    u32 first;
    u32 end;
    /// How far it may grow where it is.
    u32 limit;
  };

  [[nodiscard]] Range rangeOf(u32 body) const { return body < ranges_.size() ? ranges_[body] : Range{}; }
  void resize(u32 entries);

  Array<Range> ranges_;
  Array<u32> others_;
  Array<u32> lanes_;
};

}  // namespace circlide
