// The rounds in which a Separation pushes circles apart.

#include <utility>

#include "layout/separation.hpp"
#include "math/functions.hpp"
#include "narrow/plain_pairs.hpp"

namespace circlide {
namespace {

/// Pushing to touching would close in on it for ever, so circles ask for a skin as well. These are shares of the size:
/// what each round of overlapping adds, and the most. A thicker skin saves few rounds, and swells a heap.
constexpr double kFirstSkin = 1e-4;
constexpr double kMaxSkin = 0.004;

/// The share of its velocity that a pressed circle loses in a round.
constexpr double kDrag = 0.01;

/// A heap of more circles than this swells so slowly that it needs less drag, and gains by a thicker skin.
constexpr double kManyCircles = 5000;

/// A random step, as a share of the overlap, which makes a row of circles buckle. After a stall it starts far higher,
/// to shake jams loose, and then cools.
constexpr double kNoise = 0.05;
constexpr double kHeat = 4;
constexpr double kCooling = 0.9;

/// After the first few rounds circles move slowly, so one search, a little wider, serves for several.
constexpr u32 kRoundsPerSearch = 4;
constexpr double kSearchScale = 1.05;

/// A stall with this many pairs counts as one more, which bounds the time.
constexpr double kPairsPerStall = 8192;

}  // namespace

/// Returns whether the overlaps are gone, or within a tolerance above 0. If not, the best layout seen at a check is the
/// spare one.
bool Separation::relax(u32 maxRounds, double patience, double tolerance) {
  const u32 count = movers_.size();
  // Pressure crosses a heap in a number of rounds that goes with its width.
  const u32 roundsPerCheck = kRoundsPerCheck + static_cast<u32>(std::sqrt(count) / 8) * kRoundsPerSearch;
  const double bulk = max(count / kManyCircles, 1.0);
  momentum_ = 1 - kDrag / bulk;
  maxSkin_ = kMaxSkin * min(bulk, 5.0);
  heat_ = 0;
  // Engines optimise a WebAssembly function only for its next call, so the hot loops must not be inlined into this one.
  const volatile auto push = &Separation::pushPairs;
  const volatile auto move = &Separation::advance;
  double best = kInfinity;
  double overlap = kInfinity;
  for (u32 round = 0; round < maxRounds; ++round, heat_ *= kCooling) {
    // If the last round saw no overlap and yet there is one, the list has missed it.
    if (round < 8 || round % kRoundsPerSearch == 0 || overlap == 0) {
      findPairs(kSearchScale, 0, overlap == 0 ? kNone : kMaxHits);
    }
    ++rounds_;
    overlap = (this->*push)();
    if (tolerance > 0 ? overlap <= tolerance * count : overlap == 0 && deepestPair() == 0) return true;
    const bool checks = (round + 1) % roundsPerCheck == 0;
    for (u32 id = 0; id < count; ++id) {
      if (checks && overlap < best) spare_[id] = circleOf(id).centre;
      (this->*move)(id);
    }
    if (!checks) continue;
    if (overlap > 0.8 * best) {
      if (patience <= 0) break;
      patience -= 1 + finder_.pairs.count / kPairsPerStall;
      maxSkin_ /= 2;
      heat_ = kHeat;
      hopAll();
    }
    best = min(best, overlap);
  }
  return false;
}

/// Gathers the pushes, and returns the summed squares of the overlaps, each as a share of the distance that its pair
/// needs.
double Separation::pushPairs() {
  const double margin = room_.margin;
  const double* xs = finder_.circles.x();
  const double* ys = finder_.circles.y();
  double overlap = 0;
  for (u32 pair = 0; pair < finder_.pairs.count; ++pair) {
    const u32 first = finder_.pairs.a[pair];
    const u32 second = finder_.pairs.b[pair];
    Mover& a = movers_[first];
    Mover& b = movers_[second];
    const Vec between{xs[second] - xs[first], ys[second] - ys[first]};
    const double distance = length(between);
    const double reach = a.radius + b.radius + margin;
    double depth = reach - distance;
    if (std::abs(depth) < kFilter * reach) depth = overlapOf(first, second);
    // In lanes, because these comparisons would otherwise be branches that nothing can predict.
    const f64x2 depths = max(f64x2{}, min(f64x2{0, a.skin}, f64x2{0, b.skin}) + depth);
    if (depths[1] == 0 || !(a.isStirred || b.isStirred)) continue;
    a.isStirred = b.isStirred = true;
    a.deepest = max(a.deepest, depths);
    b.deepest = max(b.deepest, depths);
    overlap += depths[0] * depths[0] / (reach * reach);
    const Vec push = (distance > 0 ? between / distance : scatteredDirection(++seed_)) * depths[1];
    // The smaller circle gives way more, but even a point can shift a circle that has it cornered.
    const double share = 0.5 + 0.48 * (b.radius - a.radius) / reach;
    a.push -= push * share;
    b.push += push * (1 - share);
    a.shares += share;
    b.shares += 1 - share;
  }
  return overlap;
}

/// Moves a circle by its pushes and its momentum, as in Nesterov's accelerated descent.
void Separation::advance(u32 id) {
  Mover& mover = movers_[id];
  const double overlap = mover.deepest[0];
  const double pressed = mover.deepest[1];
  const bool wasPressed = std::exchange(mover.wasPressed, pressed > 0);
  if (pressed == 0) return;
  const Circle circle = circleOf(id);
  const double size = mover.radius + room_.margin / 2;
  const double grain = room_.grain(circle);
  if (overlap > 0) mover.skin = 4 * mover.skin + kFirstSkin * size + grain;
  mover.skin = min(mover.skin, maxSkin_ * size + grain);

  // A lone push is taken whole. Several are averaged, with enough to spare that momentum cannot set a row ringing.
  const Vec pushed = room_.allowed(mover.push / (mover.shares < 0.99 ? 1 : mover.shares + 0.5));
  Vec coasted{};
  if (wasPressed) {
    // The speed falls with the overlap, or the heap would blow apart and leave its circles further out than they need
    // be.
    const double fastest = min(0.5 * pressed, 2 * size) + min(16 * pressed, 0.05 * size);
    coasted = mover.coasted + pushed;
    coasted *= min(momentum_, fastest / length(coasted));
  }
  Vec target = circle.centre + pushed + coasted;
  // By the third round a lone pair has parted, along its own line.
  if (rounds_ > 2) target += room_.allowed(scatteredDirection(++seed_)) * ((kNoise + heat_) * overlap);
  const auto blocked = target - step(id, target);
  mover.coasted = wasPressed ? coasted - blocked : coasted;
  mover.push = mover.deepest = f64x2{};
  mover.shares = 0;
}

/// Moves a circle as near to `target` as the room allows, and returns where that is.
Vec Separation::step(u32 id, Vec target) {
  double& clearance = movers_[id].clearance;
  Circle circle = circleOf(id);
  const Vec from = circle.centre;
  const bool trapped = clearance < 0;
  Vec to = room_.confined(circle, target);
  clearance -= length(to - from) * (1 + kFilter);
  if (clearance <= 0) {
    clearance = room_.fit(circle, target);
    if (clearance >= 0) {
      to = circle.centre;
    } else if (!trapped) {
      to = from;
      clearance = 0;
    }
  }
  place(id, to);
  return to;
}

Circle Separation::circleOf(u32 id) const { return {finder_.circles[id].centre, movers_[id].radius}; }

void Separation::place(u32 id, Vec at) {
  finder_.circles.x()[id] = at.x;
  finder_.circles.y()[id] = at.y;
}

}  // namespace circlide
