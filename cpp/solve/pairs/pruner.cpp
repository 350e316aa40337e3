#include "solve/pairs/pruner.hpp"

#include "solve/slice.hpp"

namespace circlide {

void Pruner::prune(Slice& slice) {
  PairList& pairs = slice.pairs;
  // The spare body fills the last four.
  pairs.makeRoom(4);
  store(&pairs.a[pairs.count], u32x4{});
  store(&pairs.b[pairs.count], u32x4{});
  describeCourses(slice);
  if (pairs.count > 0) {
    measureGaps(slice);
    dropDistant(pairs);
  }
  for (u32 four = 0; four < slice.proxies.all.size(); ++four) {
    // A sleeper has none, and keeps to that.
    f32x4& leeway = slice.proxies.all[four].leeway;
    leeway = where(leeway > 0, load<f32x4>(&limits_[4 * four]));
  }
}

void Pruner::describeCourses(const Slice& slice) {
  const u32 count = 4 * slice.proxies.all.size();
  courses_.resize(count);
  needs_.resize(count);
  limits_.resize(count);
  const f32x4 seconds = wide(slice.whole.seconds);
  for (u32 first = 0; first < count && slice.pairs.count > 0; first += 4) {
    const Proxies::Four& four = slice.proxies.all[first / 4];
    const f32x4 radius = slice.bodies.radiiFrom(first);
    const Transposed rows(four.velocity.x * seconds, four.velocity.y * seconds, withContactMargin(radius), four.leeway);
    courses_[first] = rows.first;
    courses_[first + 1] = rows.second;
    courses_[first + 2] = rows.third;
    courses_[first + 3] = rows.fourth;
    store(&needs_[first], four.leeway);
  }
  for (u32 first = 0; first < count; first += 4) store(&limits_[first], wide(kInfinity));
}

void Pruner::measureGaps(const Slice& slice) {
  const PairList& pairs = slice.pairs;
  gaps_.resize((pairs.count + 3) / 4);
  f32x4* gaps = gaps_.data();
  i32* needs = needs_.data();
  const f32x4* courses = courses_.data();
  for (u32 first = 0, count = pairs.count; first < count; first += 4) {
    const u32* a = pairs.a.data() + first;
    const u32* b = pairs.b.data() + first;
    const auto ends = [](const u32* bodies) { return byteOffsetsOf(load<u32x4>(bodies)); };
    // The difference of their travels, and the sums of the rest.
    const auto both = [&](u32 lane) { return courses[b[lane]] + courses[a[lane]] * f32x4{-1, -1, 1, 1}; };
    const auto [x, y, reach, leeway] = Transposed(both(0), both(1), both(2), both(3));
    const WideVec between = slice.bodies.originsBetween(ends(a).data(), ends(b).data());
    const f32x4 travel = length(WideVec{x, y});
    const f32x4 gap = *gaps++ = nearestApproach(between, {x, y}) - reach - (reach + travel) * 0x1p-18F;

    // In a pile that lies still, the first leeways are enough.
    if (signBits((gap < 0) & (travel > leeway / 8)) == 0) continue;
    const auto need = as<i32x4>(where(gap < 0, travel * kLeewayShare + leeway / 2));
#pragma unroll
    for (u32 lane = 0; lane < 4; ++lane) {
      needs[a[lane]] = max(needs[a[lane]], need[lane]);
      needs[b[lane]] = max(needs[b[lane]], need[lane]);
    }
  }
}

void Pruner::dropDistant(PairList& pairs) {
  const i32* needs = needs_.data();
  i32* limits = limits_.data();
  u32* firsts = pairs.a.data();
  u32* seconds = pairs.b.data();
  u32 kept = 0;
  for (u32 first = 0, count = pairs.count; first < count; first += 4) {
    const auto a = load<u32x4>(firsts + first);
    const auto b = load<u32x4>(seconds + first);
    const auto needsOf = [&](const u32* ends) {
      return as<f32x4>(i32x4{needs[ends[0]], needs[ends[1]], needs[ends[2]], needs[ends[3]]});
    };
    const f32x4 ofA = needsOf(firsts + first);
    const f32x4 ofB = needsOf(seconds + first);
    const f32x4 spare = (gaps_[first / 4] - ofA - ofB) / 2;
    const u32 lanes = signBits((spare <= 0) & (a != 0));
    if (lanes != 15) {
      const auto limitA = as<i32x4>(spare > 0 ? ofA + spare : wide(kInfinity));
      const auto limitB = as<i32x4>(spare > 0 ? ofB + spare : wide(kInfinity));
#pragma unroll
      for (u32 lane = 0; lane < 4; ++lane) {
        limits[a[lane]] = min(limits[a[lane]], limitA[lane]);
        limits[b[lane]] = min(limits[b[lane]], limitB[lane]);
      }
    }
    store(firsts + kept, packed(a, lanes));
    store(seconds + kept, packed(b, lanes));
    kept += std::popcount(lanes);
  }
  pairs.count = kept;
}

}  // namespace circlide
