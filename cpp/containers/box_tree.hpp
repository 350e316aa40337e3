#pragma once

#include "containers/array.hpp"
#include "containers/callback.hpp"
#include "math/vec.hpp"

namespace circlide {

/// What a walk through a tree looks for, nearest first. The visitor may lower `limit`; below 0 it ends the walk.
struct Search {
  /// Boxes within `distance` of `box`.
  static Search near(const Box& box, double distance = 0) { return {box, {}, distance, false}; }
  /// Boxes that `box` meets as it moves. `limit` is a fraction of the motion.
  static Search along(const Box& box, Vec motion) { return {box, motion, 1, true}; }

  /// How soon the search reaches `other`, in an order that `reaches` understands.
  [[nodiscard]] double rank(const Box& other) const { return moving ? fractionTo(other) : box.squaredDistance(other); }
  [[nodiscard]] double fractionTo(const Box& other) const;
  [[nodiscard]] bool reaches(double ranked) const {
    return limit >= 0 && ranked <= (moving ? limit : limit * limit) && ranked < kInfinity;
  }
  void stop() { limit = -1; }

  Box box;
  Vec motion{};
  double limit;
  bool moving;
};

/// A binary tree of boxes over items in the order given, which must already keep neighbours together, as the edges of
/// a ring do. Its nodes lie in a pool that several trees share, laid out as a heap.
struct BoxTree {
  static constexpr u32 kLeafItems = 4;
  /// So few items are quicker to visit than to index.
  static constexpr u32 kFewItems = 12;

  /// Appends the nodes for the items from `first` to `first + count`.
  static BoxTree build(Array<Box>& pool, u32 first, u32 count, Callback<Box(u32)> boxOf);

  /// Visits ranges of items. Ranges that rank alike come in the items' order.
  void walk(const Array<Box>& pool, Search& search, Callback<void(u32, u32)> visit) const;

  [[nodiscard]] u32 end() const { return first + count; }

  u32 first = 0;
  u32 count = 0;
  u32 firstNode = 0;
  u32 leaves = 0;
};

}  // namespace circlide
