#include "broad/loose_grid.hpp"

#include <bit>

namespace circlide {
namespace {

/// The level of the first circle, and the width of its cells in its radii.
constexpr u32 kFirstLevel = 3;
constexpr double kCellRadii = 3;

u32 lowBits(double whole) { return static_cast<u32>(static_cast<std::int64_t>(clamp(whole, -0x1p62, 0x1p62))); }

/// The cells of a row follow each other, and so share lines of the cache.
u32 hashOf(u32 column, u32 row, u32 level) {
  const u32 mixed = row * 0x85EBCA77U + level * 0xC2B2AE3DU;
  return column + (mixed ^ mixed >> 15);
}

}  // namespace

u32 LooseGrid::levelOf(double radius) const {
  const auto exponent = static_cast<i32>(std::bit_cast<u64>(radius * perRadius_) >> 52) - 1023;
  return static_cast<u32>(clamp<i32>((exponent + 1 + 2 * i32{kFirstLevel}) / 2, 0, kLevels - 1));
}

Vec LooseGrid::cellOf(Vec point, u32 level) const {
  const auto scale = std::bit_cast<double>(u64{1023 + 2 * kFirstLevel - 2 * level} << 52);
  return __builtin_elementwise_floor(point * (perRadius_ * scale * (1 / kCellRadii)));
}

void LooseGrid::set(u32 key, const Circle& circle) {
  entries_.reserve(size() + 1);
  places_.extend(key + 1, kNone);
  if (heads_.size() <= size()) {
    const u32 buckets = std::bit_ceil(2 * size() + 16);
    heads_.reset(buckets, 0xFF);
    for (u32 place = 0; place < size(); ++place) link(place);
  }
  if (has(key)) remove(key);

  if (entries_.empty()) perRadius_ = 1 / clamp(circle.radius, 1.0, 16.0);
  const u32 level = levelOf(circle.radius);
  const Vec cell = cellOf(circle.centre, level);
  places_[key] = size();
  entries_.push({circle, key, hashOf(lowBits(cell.x), lowBits(cell.y), level), kNone});
  link(places_[key]);
  extent_ = extent_.joined(circle.box());
  largest_[level] = (levels_ >> level & 1) != 0 ? max(largest_[level], circle.radius) : circle.radius;
  levels_ |= 1U << level;
}

void LooseGrid::remove(u32 key) {
  const u32 place = places_[key];
  linkTo(place) = entries_[place].next;
  if (place != size() - 1) linkTo(size() - 1) = places_[entries_.back().key] = place;
  entries_.removeAt(place);
  if (entries_.empty()) clear();
}

void LooseGrid::clear() {
  for (const Entry& entry : entries_) heads_[entry.cell & (heads_.size() - 1)] = kNone;
  entries_.clear();
  extent_ = {};
  levels_ = 0;
}

void LooseGrid::link(u32 place) {
  u32& head = heads_[entries_[place].cell & (heads_.size() - 1)];
  entries_[place].next = head;
  head = place;
}

u32& LooseGrid::linkTo(u32 place) {
  u32* link = &heads_[entries_[place].cell & (heads_.size() - 1)];
  while (*link != place) link = &entries_[*link].next;
  return *link;
}

void LooseGrid::forEachMeeting(const Circle& area, Callback<void(u32, const Circle&)> visit) const {
  const Box box = area.box();
  if (!box.meets(extent_)) return;
  const auto offer = [&](const Entry& entry) {
    const Vec between = entry.circle.centre - area.centre;
    const double reach = entry.circle.radius + area.radius;
    if (dot(between, between) <= reach * reach) visit(entry.key, entry.circle);
  };
  const auto windowAt = [&](u32 level) {
    return Box{cellOf(box.low - largest_[level], level), cellOf(box.high + largest_[level], level)};
  };

  double cells = 0;
  for (u32 left = levels_; left != 0; left &= left - 1) {
    const Vec across = windowAt(std::countr_zero(left)).size() + 1;
    cells += across.x * across.y;
  }
  if (cells > size()) {
    for (const Entry& entry : entries_) offer(entry);
    return;
  }
  for (u32 left = levels_; left != 0; left &= left - 1) {
    const u32 level = std::countr_zero(left);
    const Box window = windowAt(level);
    const u32 firstColumn = lowBits(window.low.x);
    const u32 endColumn = lowBits(window.high.x) + 1;
    for (u32 row = lowBits(window.low.y), endRow = lowBits(window.high.y) + 1; row != endRow; ++row) {
      for (u32 column = firstColumn; column != endColumn; ++column) {
        const u32 cell = hashOf(column, row, level);
        for (u32 place = heads_[cell & (heads_.size() - 1)]; place != kNone; place = entries_[place].next) {
          if (entries_[place].cell == cell) offer(entries_[place]);
        }
      }
    }
  }
}

}  // namespace circlide
