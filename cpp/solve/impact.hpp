#pragma once

#include "math/vec.hpp"

namespace circlide {

/// The change to a relative velocity that an impact at `closingSpeed` makes, with Coulomb friction.
inline Vec impactChange(Vec velocity, Vec normal, double closingSpeed, double restitution, double friction) {
  const double push = (1 + restitution) * closingSpeed;
  const Vec tangent = outward(normal);
  return normal * push - tangent * clamped(dot(velocity, tangent), -friction * push, friction * push);
}

}  // namespace circlide
