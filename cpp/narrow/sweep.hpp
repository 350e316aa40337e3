#pragma once

#include "shapes/shape.hpp"

namespace circlide {

/// Where a moving circle first presses into something. A graze, which never moves inward, is not a hit.
struct Hit {
  /// Of the motion; infinite when there is no hit.
  double fraction = kInfinity;
  /// On the target.
  Vec point{};
  /// Out of the target.
  Vec normal{};
  /// Inside an arc: one over the radius on which the centre would slide on. Otherwise 0.
  double curvature = 0;

  [[nodiscard]] bool found() const { return fraction <= 1; }
};

/// A circle that starts in contact with the target hits it at 0 if it moves inward, and otherwise not at all.
Hit sweep(const Circle& circle, Vec motion, const Circle& target);

/// As above. Arcs are met only from outside.
Hit sweep(const Circle& circle, Vec motion, const Edge& edge);

/// The same, for an edge with nothing behind it.
Hit sweepBothSides(const Circle& circle, Vec motion, const Edge& edge);

/// In world coordinates. A circle that starts in contact and does not move inward slides on to the next hit.
Hit sweep(const Circle& circle, Vec motion, Shape& target);

/// The same, but a ray that starts within `seam` of the edge, as at another's hit, leaves it.
Hit sweepBothSides(const Circle& circle, Vec motion, const Edge& edge, double seam);

}  // namespace circlide
