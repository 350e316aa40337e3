#pragma once

#include "narrow/manifold.hpp"
#include "scene/hull.hpp"

namespace circlide {

/// Measures a hull against one other thing, part by part. The work is done in the hull's own coordinates.
class NarrowPhase {
 public:
  /// Starts again. Points are wanted within `margin`, and the clearance up to `horizon`. `passing` is the velocity of
  /// the other thing, seen from the hull and about its centre.
  void begin(const Hull& hull, const Pose& pose, double margin, double horizon, const Move& passing = {});

  /// One of these follows. Everything is in world coordinates.
  void against(const Circle& circle);
  void against(const Hull& other, const Pose& pose);
  void against(const Collider& obstacle, const Pose& pose);
  /// A wall whose inward normal is given, with the hull's centre `depth` inside it.
  void againstWall(Vec normal, double depth);

  /// The least gap; or the horizon.
  [[nodiscard]] double clearance() const { return manifold_.clearance; }
  [[nodiscard]] u32 size() const { return manifold_.points.size(); }
  /// Its `at` is an arm from the hull's centre.
  [[nodiscard]] Manifold::Point point(u32 index) const;
  /// With no point, one that is infinitely far.
  [[nodiscard]] Manifold::Point deepest() const;

  /// Whether a part lies in a solid obstacle, where no edge need be near.
  [[nodiscard]] bool isBuriedIn(const Collider& obstacle, const Pose& pose) const;

 private:
  /// A fan in the hull's coordinates, which lasts until the next.
  Fan placed(Fan fan, const Pose& pose);

  const Hull* hull_ = nullptr;
  Pose pose_;
  Manifold manifold_;
  Array<Corner> corners_;
};

/// No more than the gap between two boxes, of which the second is at `pose` in the first's coordinates.
double gapBetweenBoxes(const Box& own, const Box& other, const Pose& pose);

}  // namespace circlide
