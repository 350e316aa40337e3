#pragma once

#include "containers/archive.hpp"
#include "containers/box_tree.hpp"

namespace circlide {

/// Finds boxes that come in any order and may change. A changed box waits in a short list beside the tree, which is
/// rebuilt only when that list grows long.
class BoxIndex {
 public:
  /// Replaces every box. The last arrangement is kept while it still makes a tight tree.
  void assign(u32 count, Callback<Box(u32)> boxOf);
  /// Makes sure that one more box can be added.
  void makeRoom() { boxes_.reserve(size() + 1); }
  /// Replaces one box, or with `item == size()` adds one. After `makeRoom` it needs no memory.
  void set(u32 item, const Box& box);
  /// Moves the last box into the hole.
  void removeAt(u32 item);

  /// Visits the items that the search reaches. The visitor must not change the index.
  void walk(Search& search, Callback<void(u32)> visit);

  [[nodiscard]] u32 size() const { return boxes_.size(); }
  [[nodiscard]] const Box& box(u32 item) const { return boxes_[item]; }
  /// How often the items have been arranged afresh.
  [[nodiscard]] u32 arrangements() const { return arrangements_; }

  void archive(Archive& copy) {
    copy(boxes_, order_, nodes_, tree_, loose_, isLoose_, freshSpread_, maxLoose_, arrangements_, ready_);
  }

 private:
  void arrange();
  void split(u32 begin, u32 end, u32 span);
  double fit();

  struct Placed {
    Vec centre{};
    u32 item;
  };

  Array<Box> boxes_;
  Array<Placed> order_;
  Array<Box> nodes_;
  BoxTree tree_;
  Array<u32> loose_;
  Array<u8> isLoose_;
  double freshSpread_ = 0;
  u32 maxLoose_ = 0;
  u32 arrangements_ = 0;
  /// False while the tree does not match the boxes, also when memory ran out halfway.
  bool ready_ = false;
};

}  // namespace circlide
