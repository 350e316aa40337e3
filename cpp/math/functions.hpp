#pragma once

// Elementary functions from plain arithmetic, because those of C libraries and JavaScript engines differ in their last
// bits and a simulation must not.

#include "math/integers.hpp"
#include "math/vec.hpp"

namespace circlide {

/// The cosine and sine of `angle`.
Vec turnOf(double angle);

/// The same to 1e-9, and far quicker for a slight angle.
inline Vec quickTurnOf(double angle) {
  if (std::abs(angle) > 0.125) return turnOf(angle);
  const double square = angle * angle;
  return {1 - square * (1.0 / 2 - square * (1.0 / 24 - square * (1.0 / 720))),
          angle * (1 - square * (1.0 / 6 - square * (1.0 / 120)))};
}

/// What is left of `value` after taking out whole periods, without error, however large it is. The result is within
/// a period of 0.
double wrapped(double value, double period);

/// Exponential decay over `x` time constants, and its integrals, scaled to be 1, 1 and 1/2 at x = 0.
struct Decay {
  double left;      ///< e^-x
  double mean;      ///< (1 - e^-x) / x
  double integral;  ///< (1 - mean) / x
};
Decay decayOver(double x);

/// An arbitrary unit vector that depends only on `seed`, to part things that lie at one point.
Vec scatteredDirection(u32 seed);

}  // namespace circlide
