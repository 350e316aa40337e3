#pragma once

#include "scene/body.hpp"

namespace circlide {

enum class Falloff : u8 { None, Linear, InverseSquare };

/// Accelerates bodies toward a point.
struct ForceField {
  /// px. An inverse-square field has its `strength` at this distance.
  static constexpr double kUnitDistance = 100;

  /// On a body of radius `size` at `position`. Within that radius of the point, the pull fades to 0.
  [[nodiscard]] Vec accelerationAt(Vec position, double size) const {
    if (!reaches(position)) return Vec{};
    const Vec toward = point - position;
    const double distance = length(toward);
    const double faded = max(distance, max(size, kMinFade));
    double pull = strength / faded;
    if (falloff == Falloff::Linear) pull *= 1 - distance / radius;
    if (falloff == Falloff::InverseSquare) pull *= kUnitDistance * kUnitDistance / (faded * faded);
    return toward * pull;
  }
  [[nodiscard]] bool reaches(Vec position) const { return dot(point - position, point - position) < radius * radius; }
  [[nodiscard]] bool reaches(const Circle& area) const {
    return dot(point - area.centre, point - area.centre) < (radius + area.radius) * (radius + area.radius);
  }
  /// Its reach, cut down to where bodies can be.
  [[nodiscard]] Circle circle() const { return {point, min(radius, 4 * kAcceptedNumbers.high.x)}; }
  [[nodiscard]] bool actsOn(const DynamicBody& body) const { return layers[body.layer] && !body.isKinematic(); }

  Vec point{};
  /// px/s².
  double strength = 0;
  double radius = kInfinity;
  Falloff falloff = Falloff::None;
  Layers layers = ~Layers{};
};

}  // namespace circlide
