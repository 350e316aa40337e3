#pragma once

#include "narrow/manifold.hpp"
#include "scene/hull.hpp"
#include "scene/obstacle.hpp"

namespace circlide {

/// Finds the manifolds between a hull and one other thing, piece by piece. It works in the hull's own coordinates.
class NarrowPhase {
 public:
  /// Starts again. Points are wanted within `margin`, and the clearance up to `horizon`.
  void begin(const Hull& hull, const Pose& pose, double margin, double horizon);

  /// One of these follows. Everything is in world coordinates.
  void against(const Circle& circle);
  void against(const Hull& other, const Pose& pose);
  void against(const Collider& obstacle, const Pose& pose);
  /// The same, without the manifolds that a one-way obstacle lets through.
  void againstSolid(const Obstacle& obstacle, const Pose& pose);
  /// A wall whose inward normal is given, with the hull's centre `depth` inside it.
  void againstWall(Vec normal, double depth);

  /// Those that have points. Their directions are the world's, and their points are arms from the hull's centre.
  [[nodiscard]] const Array<Manifold>& manifolds() const { return manifolds_; }
  /// Its point is such an arm. With no manifold, it is infinitely far.
  [[nodiscard]] Meeting deepest() const;
  /// No more than the least gap, or the horizon.
  [[nodiscard]] double clearance() const { return clearance_; }

  /// Whether two hulls are deep in each other, and their pieces push opposite ways. So it is where outlines cross.
  [[nodiscard]] bool isTangled() const;
  /// Leaves them one manifold, which parts them along the line between their centres.
  void untangle(Vec between);

  /// Whether a part lies in a solid obstacle, where no edge need be near.
  [[nodiscard]] bool isBuriedIn(const Collider& obstacle, const Pose& pose) const;

 private:
  void add(const Manifold& local, u32 pieceA, u32 pieceB);
  /// Whether pieces whose boxes are this far apart are worth measuring. If not, that gap stands for theirs.
  bool isInRange(double gap);
  /// A fan in the hull's coordinates, which lasts until the next.
  Fan placed(Fan fan, const Pose& pose);
  /// The same for a polygon, which it leaves in `vertices_`. Returns its box.
  Box place(Polygon polygon, const Pose& pose);

  const Hull* hull_ = nullptr;
  Pose pose_;
  double margin_ = 0;
  double clearance_ = 0;
  Array<Manifold> manifolds_;
  Array<Corner> corners_;
  Array<Vertex> vertices_;
  /// The hull's parts that are near the other hull.
  Array<u32> near_;
};

/// No more than the gap between two boxes, of which the second is at `pose` in the first's coordinates.
double gapBetweenBoxes(const Box& own, const Box& other, const Pose& pose);

}  // namespace circlide
