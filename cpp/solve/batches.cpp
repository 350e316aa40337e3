#include "solve/batches.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace circlide {
namespace {

constexpr u32 kColours = 32;

/// How many of the latest batches `append` looks through for a free lane.
constexpr u32 kOpenBatches = 8;

}  // namespace

void Batches::put(u32 lane, u32 a, u32 b) {
  of(lane).a[lane % 4] = a * sizeof(f32x4);
  of(lane).b[lane % 4] = b * sizeof(f32x4);
  ends_.link(2 * lane, a);
  ends_.link(2 * lane + 1, b);
}

void Batches::arrange(const PairList& pairs, u32 bodies) {
  // Greedy colouring. A pair that finds every colour taken is appended afterwards.
  coloursUsed_.reset(bodies);
  colours_.resize(pairs.count);
  u32* used = coloursUsed_.data();
  u8* colours = colours_.data();
  const u32* a = pairs.a.data();
  const u32* b = pairs.b.data();
  const u32 count = pairs.count;
  std::array<u32, kColours + 1> next{};
  for (u32 pair = 0; pair < count; ++pair) {
    const u32 taken = used[a[pair]] | used[b[pair]];
    const u32 bit = ~taken & (taken + 1);
    used[a[pair]] |= bit;
    used[b[pair]] |= bit;
    ++next[colours[pair] = static_cast<u8>(std::countr_zero(bit))];
  }
  u32 lanes = 0;
  for (u32 colour = 0; colour < kColours; ++colour) lanes += (std::exchange(next[colour], lanes) + 3) & ~3U;

  all.clear();
  all.reset(lanes / 4);
  contacts.reset(lanes, 0xFF);
  ends_.clear();
  ends_.extend(bodies, lanes);
  firstAppended_ = all.size();
  for (u32 pair = 0; pair < count; ++pair) {
    if (colours[pair] < kColours) {
      put(next[colours[pair]]++, a[pair], b[pair]);
    } else {
      append(a[pair], b[pair]);
    }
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
  for (u32 batch = greater(firstAppended_ + kOpenBatches, all.size()) - kOpenBatches;
       batch < all.size() && lane == kNone; ++batch) {
    lane = freeLaneIn(batch);
  }
  if (lane == kNone) {
    lane = 4 * all.size();
    contacts.extend(lane + 4, kNone);
    all.push({});
  }
  ends_.extend(greater(a, b) + 1, contacts.size());
  put(lane, a, b);
  return lane;
}

}  // namespace circlide
