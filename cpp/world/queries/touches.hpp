#pragma once

#include "scene/narrow_phase.hpp"
#include "scene/scene.hpp"

namespace circlide {

/// Measures where a body touches others, between steps.
class Touches {
 public:
  /// Six doubles, as JavaScript reads them. The normal points away from the body.
  struct Listed {
    Vec point;
    Vec normal;
    double id;
    /// How many points it is the mean of.
    double count;
  };

  explicit Touches(Scene& scene) : scene_(scene) {}

  /// Against the body, obstacle or wall with this id. It gives at least one point, as an arm from the body's centre,
  /// and the nearest comes first. `obstacle` is null for the other two.
  const Array<Meeting>& measure(const DynamicBody& body, u32 id, const Obstacle* obstacle);

  /// One for each side of each solid thing that it touches, in the order of their ids.
  const Array<Listed>& listOf(u32 id);

 private:
  void measureHull(const DynamicBody& body, u32 id, const Obstacle* obstacle);
  void measureBall(const DynamicBody& ball, const Obstacle& obstacle);
  [[nodiscard]] const Obstacle* obstacleNear(const DynamicBody& body, u32 id);

  Scene& scene_;
  NarrowPhase narrowPhase_;
  Array<Meeting> points_;
  Array<Listed> list_;
};

}  // namespace circlide
