#pragma once

#include "containers/pair_map.hpp"
#include "scene/scene.hpp"

namespace circlide {

/// Lays out balls that are stacked many deep on one spot. Pushing them apart pair by pair would take a time that grows
/// with their number, since only the rim of a crowd can tell which way is out.
class Crowds {
 public:
  void spread(Scene& scene);

 private:
  struct Spot {
    u32 count;
    Vec velocitySum{};
    /// Of the balls laid out so far: the sum of their squared radii, and the direction of the last.
    double area;
    Vec direction{};
  };

  void layOut(Scene& scene, DynamicBody& ball);
  /// Null for a ball that does not push its like.
  Spot* spotOf(const Scene& scene, const DynamicBody& ball);

  PairMap<Spot> spots_;
  /// No spot is wider than this, so that balls of most sizes share theirs.
  double meanRadius_ = 0;
};

}  // namespace circlide
