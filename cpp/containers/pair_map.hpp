#pragma once

#include "containers/archive.hpp"
#include "containers/array.hpp"

namespace circlide {

/// A hash table from ordered pairs of numbers to values, which lists its entries in the order they were added.
template <class Value>
class PairMap {
 public:
  struct Entry {
    u32 first;
    u32 second;
    u32 next;
    Value value;
  };

  /// Empties it, and makes room for `most` entries.
  void reset(u32 most) {
    u32 bits = 4;
    while (1U << bits < most + most / 2) ++bits;
    entries.reserve(most);
    heads_.reset(1U << bits, 0xFF);
    entries.clear();
    shift_ = 32 - bits;
  }

  void add(u32 first, u32 second, const Value& value) {
    u32& head = heads_[bucketOf(first, second)];
    entries.push({first, second, head, value});
    head = entries.size() - 1;
  }

  [[nodiscard]] bool has(u32 first, u32 second) const { return placeOf(first, second) != kNone; }
  [[nodiscard]] Value* find(u32 first, u32 second) {
    const u32 place = placeOf(first, second);
    return place == kNone ? nullptr : &entries[place].value;
  }

  void archive(Archive& copy) { copy(entries, heads_, shift_); }

  Array<Entry> entries;

 private:
  [[nodiscard]] u32 placeOf(u32 first, u32 second) const {
    u32 at = entries.empty() ? kNone : heads_[bucketOf(first, second)];
    while (at != kNone && (entries[at].first != first || entries[at].second != second)) at = entries[at].next;
    return at;
  }
  [[nodiscard]] u32 bucketOf(u32 first, u32 second) const {
    return (first * 0x9E3779B1U + second * 0x85EBCA77U) >> shift_;
  }

  Array<u32> heads_;
  u32 shift_ = 0;
};

}  // namespace circlide
