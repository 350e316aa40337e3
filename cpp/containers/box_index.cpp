#include "containers/box_index.hpp"

#include <utility>

namespace circlide {

void BoxIndex::assign(u32 count, Callback<Box(u32)> boxOf) {
  const bool reusable = ready_ && count == order_.size();
  ready_ = false;
  boxes_.resize(count);
  for (u32 item = 0; item < count; ++item) boxes_[item] = boxOf(item);
  if (reusable) ready_ = fit() <= 1.5 * freshSpread_;
}

void BoxIndex::set(u32 item, const Box& box) {
  if (item == size()) boxes_.push(box);
  boxes_[item] = box;
  if (!ready_ || isLoose_[item] != 0) return;
  ready_ = loose_.size() < maxLoose_;
  if (!ready_) return;
  isLoose_[item] = 1;
  loose_.push(item);
}

void BoxIndex::removeAt(u32 item) {
  const Box last = boxes_.pop();
  if (item < size()) set(item, last);
}

void BoxIndex::walk(Search& search, Callback<void(u32)> visit) {
  const auto offer = [&](u32 item) {
    if (item < size() && search.reaches(search.rank(boxes_[item]))) visit(item);
  };
  if (size() <= BoxTree::kFewItems) {
    for (u32 item = 0; item < size(); ++item) offer(item);
    return;
  }
  if (!ready_) arrange();
  tree_.walk(nodes_, search, [&](u32 begin, u32 end) {
    for (u32 at = begin; at < end; ++at) {
      if (isLoose_[order_[at].item] == 0) offer(order_[at].item);
    }
  });
  for (const u32 item : loose_) offer(item);
}

void BoxIndex::arrange() {
  order_.resize(size());
  for (u32 item = 0; item < size(); ++item) {
    const Box& box = boxes_[item];
    order_[item] = {box.low.x <= box.high.x ? box.centre() : Vec{}, item};
  }
  u32 span = BoxTree::kLeafItems;
  while (span < size()) span *= 2;
  split(0, size(), span);
  freshSpread_ = fit();
  ++arrangements_;
  ready_ = true;
}

/// Puts the lowest `span / 2` centres along the longer axis first, where the tree's left child expects them.
void BoxIndex::split(u32 begin, u32 end, u32 span) {
  if (end - begin <= BoxTree::kLeafItems) return;
  const u32 middle = min(begin + span / 2, end);
  Box centres;
  for (u32 at = begin; at < end; ++at) centres = centres.joined(Box::at(order_[at].centre));
  const int axis = centres.size().x >= centres.size().y ? 0 : 1;

  // Hoare's selection. The pivot's place is scrambled, so that no regular layout makes it quadratic.
  Placed* items = order_.data();
  const auto target = static_cast<i32>(middle);
  u32 scramble = end;
  for (i32 low = static_cast<i32>(begin), high = static_cast<i32>(end) - 1; low < high && target <= high;) {
    scramble = scramble * 1664525 + 1013904223;
    const double pivot = items[low + static_cast<i32>(scramble >> 8) % (high - low + 1)].centre[axis];
    i32 up = low;
    i32 down = high;
    while (up <= down) {
      while (items[up].centre[axis] < pivot) ++up;
      while (items[down].centre[axis] > pivot) --down;
      if (up <= down) std::swap(items[up++], items[down--]);
    }
    if (down < target) low = up;
    if (target < up) high = down;
  }
  split(begin, middle, span / 2);
  split(middle, end, span / 2);
}

/// Fits the tree to the boxes, and returns the summed size of its nodes: the smaller, the quicker a walk.
double BoxIndex::fit() {
  nodes_.clear();
  loose_.clear();
  maxLoose_ = 32 + size() / 32;
  loose_.reserve(maxLoose_);
  isLoose_.reset(size() + maxLoose_ + 1);
  tree_ = BoxTree::build(nodes_, 0, size(), [&](u32 at) { return boxes_[order_[at].item]; });
  double spread = 0;
  for (u32 node = 1; node < nodes_.size(); ++node) spread += max(nodes_[node].size().x + nodes_[node].size().y, 0.0);
  return spread;
}

}  // namespace circlide
