#pragma once

#include <memory>

#include "math/pose.hpp"
#include "narrow/meeting.hpp"
#include "narrow/sweep.hpp"

namespace circlide {

/// A shape that moves. It is prepared once, and questions are taken into its coordinates.
struct Collider {
  /// As the functions of these names in narrow/, with the shape at `pose` and everything in world coordinates.
  [[nodiscard]] Meeting meet(const Pose& pose, const Circle& circle, Detail detail, double limit) const;
  [[nodiscard]] Hit sweep(const Pose& pose, const Circle& circle, Vec motion) const;
  /// Visits the solid edges that a search reaches, in their own coordinates: local ones, less the shape's origin.
  void walkEdges(Search& search, Callback<void(u32)> visit) const;
  [[nodiscard]] Box boxAt(const Pose& pose) const;
  /// Holds it through the whole of a move.
  [[nodiscard]] Box boxOver(const Pose& from, const Move& move) const;

  std::unique_ptr<Shape> shape;
  bool hollow = false;
};

}  // namespace circlide
