#include "solve/pairs/batches.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace circlide {
namespace {

constexpr u32 kColours = 32;

/// Pairs come in the order of the grid, and are coloured so many at a time. The bodies of such a tile stay in the
/// fastest cache while its colours are solved.
constexpr u32 kTile = 2048;

/// How many of the latest batches `append` looks through for a free lane.
constexpr u32 kOpenBatches = 8;

}  // namespace

[[gnu::always_inline]] inline void Batches::put(u32 lane, u32 a, u32 b) {
  of(lane).a[lane % 4] = a * sizeof(f32x4);
  of(lane).b[lane % 4] = b * sizeof(f32x4);
}

void Batches::arrange(const PairList& pairs, u32 bodies) {
  all.clear();
  runs.clear();
  // A tile seldom leaves more than a few lanes empty.
  all.reserve(pairs.count / 4 + pairs.count / 128);
  unlisted_ = &pairs;
  lanes_.resize(pairs.count);
  coloursUsed_.reset(bodies);
  Array<u32> leftOver;
  for (u32 begin = 0; begin < pairs.count; begin += kTile) {
    arrangeTile(pairs, begin, min(pairs.count - begin, kTile), leftOver);
  }
  contacts.reset(4 * all.size(), 0xFF);
  firstAppended_ = all.size();
  for (const u32 pair : leftOver) append(pairs.a[pair], pairs.b[pair]);
}

/// Greedy colouring. A pair that finds every colour taken is left over.
void Batches::arrangeTile(const PairList& pairs, u32 begin, u32 count, Array<u32>& leftOver) {
  u32* used = coloursUsed_.data();
  const u32* firsts = &pairs.a[begin];
  const u32* seconds = &pairs.b[begin];
  std::array<u8, kTile> colours;
  std::array<u32, kColours + 1> next{};
  for (u32 pair = 0; pair < count; ++pair) {
    const u32 a = firsts[pair];
    const u32 b = seconds[pair];
    const u32 taken = used[a] | used[b];
    const u32 bit = ~taken & (taken + 1);
    used[a] |= bit;
    used[b] |= bit;
    const u32 colour = std::countr_zero(bit);
    colours[pair] = static_cast<u8>(colour);
    ++next[colour];
  }
  for (u32 colour = 0; colour < kColours && next[colour] > 0; ++colour) {
    const u32 batches = (std::exchange(next[colour], 4 * all.size()) + 3) / 4;
    all.resize(all.size() + batches);
    all.back() = {};  // the only one with empty lanes
    for (u32 done = 0; done < batches; done += kMaxRun) runs.push(min(batches - done, kMaxRun));
  }

  u32* lanes = &lanes_[begin];
  for (u32 pair = 0; pair < count; ++pair) {
    const u32 a = firsts[pair];
    const u32 b = seconds[pair];
    used[a] = used[b] = 0;
    lanes[pair] = colours[pair] < kColours ? next[colours[pair]]++ : kNone;
    if (lanes[pair] != kNone) put(lanes[pair], a, b);
  }
  for (u32 pair = 0; pair < count && next[kColours] > 0; ++pair) {
    if (colours[pair] == kColours) leftOver.push(begin + pair);
  }
}

u32 Batches::append(u32 a, u32 b) {
  const auto freeLaneIn = [&](u32 batch) {
    for (u32 lane = 4 * batch; lane < 4 * batch + 4; ++lane) {
      if (bodyA(lane) == 0) return lane;
      if (bodyA(lane) == a || bodyA(lane) == b || bodyB(lane) == a || bodyB(lane) == b) break;
    }
    return kNone;
  };
  u32 lane = kNone;
  for (u32 batch = max(firstAppended_ + kOpenBatches, all.size()) - kOpenBatches; batch < all.size() && lane == kNone;
       ++batch) {
    lane = freeLaneIn(batch);
  }
  if (lane == kNone) {
    lane = 4 * all.size();
    contacts.extend(lane + 4, kNone);
    all.push({});
    runs.push(1);
  }
  neighbours().add(a, b, lane);
  neighbours().add(b, a, lane);
  put(lane, a, b);
  return lane;
}

}  // namespace circlide
