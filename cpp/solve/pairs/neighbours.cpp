#include "solve/pairs/neighbours.hpp"

namespace circlide {

void Neighbours::resize(u32 entries) {
  // `forEachFour` reads past the end.
  others_.reserve(entries + 3);
  others_.resize(entries);
  lanes_.resize(entries);
}

void Neighbours::build(const PairList& pairs, const Array<u32>& lanes, u32 bodies) {
  ranges_.reset(bodies);
  others_.clear();
  lanes_.clear();
  resize(2 * pairs.count);
  Range* ranges = ranges_.data();
  const u32* firsts = pairs.a.data();
  const u32* seconds = pairs.b.data();
  const u32 count = pairs.count;
  for (u32 pair = 0; pair < count; ++pair) {
    ++ranges[firsts[pair]].limit;
    ++ranges[seconds[pair]].limit;
  }
  u32 entries = 0;
  for (Range& range : ranges_) {
    range = {entries, entries, entries + range.limit};
    entries = range.limit;
  }
  u32* otherAt = others_.data();
  u32* laneAt = lanes_.data();
  for (u32 pair = 0; pair < count; ++pair) {
    const u32 a = firsts[pair];
    const u32 b = seconds[pair];
    const u32 lane = lanes[pair];
    if (lane == kNone) continue;
    const u32 ofA = ranges[a].end++;
    const u32 ofB = ranges[b].end++;
    otherAt[ofA] = b;
    otherAt[ofB] = a;
    laneAt[ofA] = laneAt[ofB] = lane;
  }
}

void Neighbours::add(u32 body, u32 other, u32 lane) {
  ranges_.extend(body + 1, {});
  Range& range = ranges_[body];
  if (range.end == range.limit) {
    const u32 count = range.end - range.first;
    const u32 first = others_.size();
    resize(first + count + count / 2 + 4);
    for (u32 at = 0; at < count; ++at) {
      others_[first + at] = others_[range.first + at];
      lanes_[first + at] = lanes_[range.first + at];
    }
    range = {first, first + count, others_.size()};
  }
  others_[range.end] = other;
  lanes_[range.end++] = lane;
}

}  // namespace circlide
