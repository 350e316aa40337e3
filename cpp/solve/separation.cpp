#include "solve/separation.hpp"

#include <initializer_list>
#include <numbers>
#include <utility>

#include "math/functions.hpp"
#include "narrow/plain_pairs.hpp"

namespace circlide {
namespace {

/// Pushing to touching would close in on it for ever, so circles ask for a skin as well. These are shares of the size:
/// what each round of overlapping adds, and the most. A thicker skin saves few rounds, and swells a heap.
constexpr double kFirstSkin = 1e-4;
constexpr double kMostSkin = 0.004;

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

/// In a deep crowd a sample of the pairs says as much about the way out as all of them.
constexpr u32 kMostHits = 8;

/// The stalls that are sat out before giving up. One with many pairs counts for more, which bounds the time.
constexpr double kPatience = 32;
constexpr double kPairsPerStall = 8192;
constexpr u32 kMostRounds = 20000;

}  // namespace

double Separation::run(Tape& tape, bool onlyMeasure) {
  room_.read(tape);
  const u32 count = finder_.circles.size();
  movers_.reset(count);
  spare_.resize(count);
  rounds_ = seed_ = nextToHop_ = 0;
  double area = 0;
  for (u32 id = 0; id < count; ++id) {
    const Circle circle = finder_.circles[id];
    movers_[id].radius = circle.radius;
    movers_[id].start = spare_[id] = circle.centre;
    area += std::numbers::pi * circle.radius * circle.radius;
  }
  if (!onlyMeasure) {
    room_.freedom.x == room_.freedom.y ? enter() : arrangeOnLines();
    const bool hopeless = area > room_.size.x * room_.size.y;
    if (!relax(kMostRounds, hopeless ? 0 : kPatience)) exchangeWithSpare();
  }
  double deepest = deepestPair();
  for (u32 id = 0; id < count; ++id) deepest = greater(deepest, room_.shortfall(circleOf(id)));
  return deepest;
}

/// Brings the circles inside the bounds and out of the obstacles. From then on they take no step that would undo that.
[[gnu::noinline]] void Separation::enter() {
  for (u32 id = 0, trapped = 0; id < movers_.size(); ++id) {
    double& clearance = movers_[id].clearance;
    clearance = -1;
    step(id, circleOf(id).centre);
    // Once many have found no way out, there is probably none.
    for (u32 searches = trapped < 16 ? 32 : 1; searches > 0 && clearance < 0; --searches) hop(id, 0);
    trapped += clearance < 0 ? 1 : 0;
  }
}

/// Under a lock a swarm packs a crowd far better, but a few rounds of pushing are gentler on circles that nearly fit.
void Separation::arrangeOnLines() {
  const bool arranged = swarm_.arrange(finder_.circles, room_);
  enter();
  const double bySwarm = exchangeWithSpare();
  enter();
  const bool pushed = relax(kRoundsPerCheck - 1, 0);
  const double byPushing = exchangeWithSpare();
  if (pushed && (byPushing <= bySwarm || !arranged)) exchangeWithSpare();
}

/// Returns the sum of squared displacements of the layout that is put aside.
[[gnu::noinline]] double Separation::exchangeWithSpare() {
  double sum = 0;
  for (u32 id = 0; id < movers_.size(); ++id) {
    Mover& mover = movers_[id];
    const Vec at = circleOf(id).centre;
    sum += dot(at - mover.start, at - mover.start);
    place(id, std::exchange(spare_[id], at));
    mover.clearance = room_.obstruction(circleOf(id)).gap;
    mover.push = mover.deepest = f64x2{};
    mover.skin = mover.shares = 0;
    mover.wasPressed = false;
  }
  return sum;
}

/// Returns whether the overlaps are gone. If not, the best layout seen at a check is the spare one.
[[gnu::noinline]] bool Separation::relax(u32 mostRounds, double patience) {
  const u32 count = movers_.size();
  // Pressure crosses a heap in a number of rounds that goes with its width.
  const u32 roundsPerCheck = kRoundsPerCheck + static_cast<u32>(std::sqrt(count) / 8) * kRoundsPerSearch;
  const double bulk = greater(count / kManyCircles, 1.0);
  momentum_ = 1 - kDrag / bulk;
  mostSkin_ = kMostSkin * lesser(bulk, 5.0);
  heat_ = 0;
  // Engines optimise a WebAssembly function only for its next call, so the hot loops must not be inlined into this one.
  const volatile auto push = &Separation::pushPairs;
  const volatile auto move = &Separation::advance;
  double best = kInfinity;
  double overlap = kInfinity;
  for (u32 round = 0; round < mostRounds; ++round, heat_ *= kCooling) {
    // If the last round saw no overlap and yet there is one, the list has missed it.
    if (round < 8 || round % kRoundsPerSearch == 0 || overlap == 0) {
      findPairs(kSearchScale, 0, overlap == 0 ? kNone : kMostHits);
    }
    ++rounds_;
    overlap = (this->*push)();
    if (overlap == 0 && deepestPair() == 0) return true;
    const bool checks = (round + 1) % roundsPerCheck == 0;
    for (u32 id = 0; id < count; ++id) {
      if (checks && overlap < best) spare_[id] = circleOf(id).centre;
      (this->*move)(id);
    }
    if (!checks) continue;
    if (overlap > 0.8 * best) {
      if (patience <= 0) break;
      patience -= 1 + finder_.pairs.count / kPairsPerStall;
      mostSkin_ /= 2;
      heat_ = kHeat;
      hopAll();
    }
    best = lesser(best, overlap);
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
    const f64x2 between{xs[second] - xs[first], ys[second] - ys[first]};
    const double distance = length(as<Vec>(between));
    const double reach = a.radius + b.radius + margin;
    double depth = reach - distance;
    if (std::abs(depth) < kFilter * reach) depth = overlapOf(first, second);
    // In lanes, because these comparisons would otherwise be branches that nothing can predict.
    const f64x2 depths = highest(f64x2{}, lowest(f64x2{0, a.skin}, f64x2{0, b.skin}) + depth);
    if (depths[1] == 0) continue;
    a.deepest = highest(a.deepest, depths);
    b.deepest = highest(b.deepest, depths);
    overlap += depths[0] * depths[0] / (reach * reach);
    const f64x2 push = (distance > 0 ? between / distance : as<f64x2>(scatteredDirection(++seed_))) * depths[1];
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
  const auto [overlap, pressed] = as<Vec>(mover.deepest);
  const bool wasPressed = std::exchange(mover.wasPressed, pressed > 0);
  if (pressed == 0) return;
  const Circle circle = circleOf(id);
  const double size = mover.radius + room_.margin / 2;
  const double grain = room_.grain(circle);
  if (overlap > 0) mover.skin = 4 * mover.skin + kFirstSkin * size + grain;
  mover.skin = lesser(mover.skin, mostSkin_ * size + grain);

  // A lone push is taken whole. Several are averaged, with enough to spare that momentum cannot set a row ringing.
  const f64x2 pushed = mover.push / (mover.shares < 0.99 ? 1 : mover.shares + 0.5) * as<f64x2>(room_.freedom);
  f64x2 coasted{};
  if (wasPressed) {
    // The speed falls with the overlap, or the heap would blow apart and leave its circles further out than they need
    // be.
    const double fastest = lesser(0.5 * pressed, 2 * size) + lesser(16 * pressed, 0.05 * size);
    coasted = mover.coasted + pushed;
    coasted *= lesser(momentum_, fastest / length(as<Vec>(coasted)));
  }
  f64x2 target = as<f64x2>(circle.centre) + pushed + coasted;
  // By the third round a lone pair has parted, along its own line.
  if (rounds_ > 2) target += as<f64x2>(room_.allowed(scatteredDirection(++seed_))) * ((kNoise + heat_) * overlap);
  const auto blocked = target - as<f64x2>(step(id, as<Vec>(target)));
  mover.coasted = wasPressed ? coasted - blocked : coasted;
  mover.push = mover.deepest = f64x2{};
  mover.shares = 0;
}

/// Moves a circle as near to `target` as the room allows, and returns where that is.
[[gnu::noinline]] Vec Separation::step(u32 id, Vec target) {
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

/// Lets each overlapping circle look for a place where it overlaps half as much, until many have looked in vain.
void Separation::hopAll() {
  const u32 count = movers_.size();
  findPairs(1, 0, 1);
  for (u32 turn = 0, failures = 0; turn < count && failures < 64; ++turn) {
    const u32 id = nextToHop_++ % count;
    const Circle circle = circleOf(id);
    const double depth = crowding(id, circle.centre, circle.radius + room_.margin);
    if (depth <= 0) continue;
    if (!hop(id, depth / 2)) {
      ++failures;
      continue;
    }
    hopped_.push(id);
    if (hopped_.size() > 32 + count / 256) findPairs(1, 0, 1);
  }
}

/// Tries places on a widening spiral, and takes the nearest that the room allows and that overlaps no circle by more
/// than `tolerated`. With 0 it pays the circles no heed.
[[gnu::noinline]] bool Separation::hop(u32 id, double tolerated) {
  Mover& mover = movers_[id];
  const Circle start = circleOf(id);
  const double farthest = length(room_.size);
  double nearest = farthest;
  double reach = greater(-mover.clearance, start.radius + room_.margin + tolerated) / 2;
  // The spiral ends at the best place so far, which is then drawn back towards the start by ever smaller shares.
  for (double back = 0.5; back > 1e-3; reach *= 1.02) {
    const Vec target = reach < nearest ? start.centre + scatteredDirection(++seed_) * reach
                                       : start.centre + (circleOf(id).centre - start.centre) * (1 - (back /= 2));
    Circle circle = start;
    const double clearance = room_.fit(circle, target);
    const double distance = length(circle.centre - start.centre);
    if (clearance < 0 || distance >= nearest) continue;
    if (tolerated > 0 && crowding(id, circle.centre, tolerated) > tolerated) continue;
    nearest = distance;
    mover.clearance = clearance;
    mover.wasPressed = false;
    place(id, circle.centre);
  }
  return nearest < farthest;
}

/// The deepest overlap that a circle would have at a place, or the first that is over `enough`.
[[gnu::noinline]] double Separation::crowding(u32 id, Vec at, double enough) {
  const Circle circle{at, movers_[id].radius + room_.margin};
  double deepest = 0;
  const auto look = [&](u32 other) {
    if (other != id) deepest = greater(deepest, -gapOf(circle, circleOf(other)));
    return deepest <= enough;
  };
  const Callback<bool(u32)> visit = look;
  finder_.forEachNear(circle.box(), visit);
  for (const u32 other : hopped_) {
    if (!visit(other)) break;
  }
  return deepest;
}

/// A crowd has too many pairs to list, so a sample comes first, and then a full search for deeper pairs only.
[[gnu::noinline]] double Separation::deepestPair() {
  double deepest = 0;
  for (const u32 mostHits : {kMostHits, kNone}) {
    findPairs(1, deepest * (0.5 + 2 * kFilter), mostHits);
    for (u32 pair = 0; pair < finder_.pairs.count; ++pair) {
      deepest = greater(deepest, overlapOf(finder_.pairs.a[pair], finder_.pairs.b[pair]));
    }
  }
  return deepest;
}

/// Positive exactly when `findPairs` would report the pair.
[[gnu::noinline]] double Separation::overlapOf(u32 a, u32 b) const {
  return room_.margin - gapOf(circleOf(a), circleOf(b));
}

/// Searches with each circle widened by half the margin, then scaled, and then narrowed.
[[gnu::noinline]] void Separation::findPairs(double scale, double shrink, u32 mostHits) {
  double* radii = finder_.circles.radius();
  for (const Mover& mover : movers_) {
    *radii++ = greater((mover.radius + room_.margin / 2) * (scale + kFilter) - shrink, 0.0);
  }
  finder_.circles.survey();
  finder_.findWithin(0, mostHits);
  hopped_.clear();
}

[[gnu::noinline]] Circle Separation::circleOf(u32 id) const { return {finder_.circles[id].centre, movers_[id].radius}; }

[[gnu::noinline]] void Separation::place(u32 id, Vec at) {
  finder_.circles.x()[id] = at.x;
  finder_.circles.y()[id] = at.y;
}

}  // namespace circlide
