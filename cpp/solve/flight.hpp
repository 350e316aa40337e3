#pragma once

#include "math/functions.hpp"
#include "scene/body.hpp"

namespace circlide {

/// A stretch of free flight, in closed form so that it is the same at every frame rate.
struct Flight {
  Flight() = default;
  Flight(double duration, Vec acceleration, double damping)
      : seconds(duration), gravity(acceleration), decay(decayOver(damping * duration)) {}

  [[nodiscard]] Vec travelOf(Vec velocity, double gravityScale, bool isFree) const {
    if (!isFree) return velocity * seconds;
    return (velocity * decay.mean + gravity * (gravityScale * seconds * decay.integral)) * seconds;
  }
  [[nodiscard]] Vec travelOf(const DynamicBody& dynamic) const {
    return travelOf(dynamic.velocity, dynamic.gravityScale, !dynamic.isKinematic());
  }
  [[nodiscard]] Vec velocityOf(const DynamicBody& dynamic) const {
    return dynamic.isKinematic() ? dynamic.velocity
                                 : dynamic.velocity * decay.left + kick() * static_cast<double>(dynamic.gravityScale);
  }
  /// How far a body turns, and its angular velocity afterwards.
  [[nodiscard]] double turnOf(const DynamicBody& dynamic) const {
    return dynamic.angularVelocity * seconds * (dynamic.isKinematic() ? 1 : decay.mean);
  }
  [[nodiscard]] double angularVelocityOf(const DynamicBody& dynamic) const {
    return dynamic.angularVelocity * (dynamic.isKinematic() ? 1 : decay.left);
  }
  /// What gravity adds to a velocity.
  [[nodiscard]] Vec kick() const { return gravity * (seconds * decay.mean); }

  double seconds = 0;
  Vec gravity{};
  Decay decay{};
};

}  // namespace circlide
