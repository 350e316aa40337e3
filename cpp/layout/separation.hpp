#pragma once

#include "broad/pair_finder.hpp"
#include "layout/separation_clusters.hpp"
#include "layout/separation_room.hpp"
#include "layout/separation_swarm.hpp"
#include "math/simd.hpp"

namespace circlide {

/// Moves circles a little, until none overlaps another. All overlapping pairs are pushed apart at once, round after
/// round. A circle keeps its momentum only while it is pressed, so a heap swells quickly and stops as soon as it is
/// loose. When the rounds stop helping, circles that are stuck hop to the nearest place with more room.
class Separation {
 public:
  /// Works on the `circles` of the finder.
  explicit constexpr Separation(PairFinder& finder) : finder_(finder) {}

  /// Reads a Room from the tape, and moves the circles unless told only to measure. Returns the deepest overlap left,
  /// which is 0 only if there is none at all. The finder's radii are overwritten.
  double run(Tape& tape, bool onlyMeasure = false);

  /// How many rounds the last run took.
  [[nodiscard]] u32 rounds() const { return rounds_; }

 private:
  /// The fewest rounds between two checks for progress.
  static constexpr u32 kRoundsPerCheck = 48;

  /// In a deep crowd a sample of the pairs says as much about the way out as all of them.
  static constexpr u32 kMaxHits = 8;

  /// All that belongs to a circle but its centre, which is in the finder.
  struct Mover {
    double radius = 0;
    /// The gap that it asks for on top of the margin, in px. It starts at 0 and grows while the circle overlaps.
    double skin = 0;
    /// In this round: the sum of its pushes; its deepest overlap, without and with the skins; the sum of its shares.
    Vec push{};
    f64x2 deepest{};
    double shares = 0;
    /// The part of its last step that was momentum.
    Vec coasted{};
    Vec start{};
    /// How far it can go without meeting an obstacle; negative if it has found no way out of one.
    double clearance = 0;
    bool wasPressed = false;
    /// Two clusters that are not stirred leave each other alone, since their members may not overlap at all.
    bool isStirred = true;
  };

  void solve();
  void swell();
  Clusters gatherClusters();
  void enter();
  void arrangeOnLines();
  double exchangeWithSpare();
  bool relax(u32 maxRounds, double patience, double tolerance = 0);
  double pushPairs();
  void advance(u32 id);
  Vec step(u32 id, Vec target);
  void hopAll();
  bool hop(u32 id, double tolerated);
  double crowding(u32 id, Vec at, double enough);
  double deepestPair();
  void findPairs(double scale, double shrink, u32 maxHits);
  void place(u32 id, Vec at);

  [[nodiscard]] bool isOverfull() const;
  [[nodiscard]] u32 maxRounds() const;
  [[nodiscard]] Circle circleOf(u32 id) const;
  [[nodiscard]] double overlapOf(u32 a, u32 b) const;

  PairFinder& finder_;
  Room room_;
  Swarm swarm_{room_};
  Array<Mover> movers_;
  /// A second layout, to fall back on.
  Array<Vec> spare_;
  /// Those that have hopped since the finder last looked.
  Array<u32> hopped_;
  double momentum_ = 0;
  double maxSkin_ = 0;
  double heat_ = 0;
  u32 rounds_ = 0;
  u32 seed_ = 0;
  u32 nextToHop_ = 0;
};

}  // namespace circlide
