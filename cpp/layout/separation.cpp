// The course of a separation, and how its result is measured.

#include "layout/separation.hpp"

#include <initializer_list>
#include <numbers>
#include <utility>

#include "narrow/plain_pairs.hpp"

namespace circlide {
namespace {

/// The stalls that are sat out before giving up.
constexpr double kPatience = 32;

constexpr u32 kMaxRounds = 20000;

/// Circles whose radii are within this ratio pack no denser than equal ones in a honeycomb (Blind, 1969).
constexpr double kNearlyEqual = 0.743;
constexpr double kHoneycomb = 0.907;

}  // namespace

double Separation::run(Tape& tape, bool onlyMeasure) {
  room_.read(tape);
  const u32 count = finder_.circles.size();
  movers_.clear();
  movers_.extend(count, {});
  spare_.resize(count);
  rounds_ = seed_ = nextToHop_ = 0;
  for (u32 id = 0; id < count; ++id) {
    movers_[id].radius = finder_.circles[id].radius;
    movers_[id].start = spare_[id] = finder_.circles[id].centre;
  }
  if (!onlyMeasure) solve();
  double deepest = deepestPair();
  for (u32 id = 0; id < count; ++id) deepest = max(deepest, room_.shortfall(circleOf(id)));
  return deepest;
}

void Separation::solve() {
  if (room_.isLocked()) {
    arrangeOnLines();
  } else {
    swell();
    enter();
  }
  if (isOverfull()) {
    relax(maxRounds(), 0);
  } else if (!relax(maxRounds(), kPatience)) {
    exchangeWithSpare();
    if (room_.isLocked()) swarm_.repack(finder_.circles);
  }
}

/// Whether their area alone shows that the circles cannot fit in the box of the bounds.
bool Separation::isOverfull() const {
  double area = 0;
  double smallest = kInfinity;
  double largest = 0;
  for (const Mover& mover : movers_) {
    const double size = mover.radius + room_.margin / 2;
    area += std::numbers::pi * size * size;
    smallest = min(smallest, size);
    largest = max(largest, size);
  }
  const Vec box = room_.size + room_.margin;
  return area > (smallest >= kNearlyEqual * largest ? kHoneycomb : 1) * box.x * box.y;
}

/// Circles that cannot fit are only spread out, with about the same work however many they are.
u32 Separation::maxRounds() const { return isOverfull() ? 24 + 400'000 / movers_.size() : kMaxRounds; }

/// Brings the circles inside the bounds and out of the obstacles. From then on they take no step that would undo that.
void Separation::enter() {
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
  const bool arranged = swarm_.arrange(finder_.circles);
  enter();
  const double bySwarm = exchangeWithSpare();
  enter();
  const bool pushed = relax(kRoundsPerCheck - 1, 0);
  const double byPushing = exchangeWithSpare();
  if (pushed && (byPushing <= bySwarm || !arranged)) exchangeWithSpare();
}

/// Returns the sum of squared displacements of the layout that is put aside.
double Separation::exchangeWithSpare() {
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

/// A crowd has too many pairs to list, so a sample comes first, and then a full search for deeper pairs only.
double Separation::deepestPair() {
  double deepest = 0;
  for (const u32 maxHits : {kMaxHits, kNone}) {
    findPairs(1, deepest * (0.5 + 2 * kFilter), maxHits);
    for (u32 pair = 0; pair < finder_.pairs.count; ++pair) {
      deepest = max(deepest, overlapOf(finder_.pairs.a[pair], finder_.pairs.b[pair]));
    }
  }
  return deepest;
}

/// Positive exactly when `findPairs` would report the pair.
double Separation::overlapOf(u32 a, u32 b) const { return room_.margin - gapOf(circleOf(a), circleOf(b)); }

/// Searches with each circle widened by half the margin, then scaled, and then narrowed.
void Separation::findPairs(double scale, double shrink, u32 maxHits) {
  double* radii = finder_.circles.radius();
  for (const Mover& mover : movers_) {
    *radii++ = max((mover.radius + room_.margin / 2) * (scale + kFilter) - shrink, 0.0);
  }
  finder_.circles.survey();
  finder_.findWithin(0, maxHits);
  hopped_.clear();
}

}  // namespace circlide
