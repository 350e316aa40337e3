#pragma once

#include "broad/pair_finder.hpp"
#include "world/scene.hpp"

namespace circlide {

/// Moves the balls that obstacles have carried or pushed since the last step. All moves are taken together, so a heap
/// that rests on two obstacles which moved alike is carried once, and hits neither.
class MovedObstacles {
 public:
  /// `seconds` is how long the moves took.
  void apply(Scene& scene, PairFinder& finder, double seconds);

 private:
  void findHeaps(Scene& scene, PairFinder& finder);

  /// A ball that rests on another, in that one's list.
  struct Rider {
    u32 ball;
    u32 next;
  };

  /// Of the obstacles that moved, the boxes they swept.
  BoxIndex swept_;
  /// For each ball, the obstacle that carries it, or kNone.
  Array<u32> carriers_;
  Array<u32> queue_;
  Array<u32> firstRider_;
  Array<Rider> riders_;
};

}  // namespace circlide
