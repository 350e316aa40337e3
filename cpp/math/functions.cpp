#include "math/functions.hpp"

#include <array>
#include <numbers>

#include "math/exact.hpp"

namespace circlide {

double wrapped(double value, double period) {
  while (std::abs(value) > period) {
    const auto [whole, lost] = exactProduct(std::rint(value / period), period);
    value = (value - whole) - lost;
  }
  return value;
}

Vec turnOf(double angle) {
  if (angle == 0) return {1, 0};
  constexpr double kQuarter = std::numbers::pi / 2;
  constexpr double kQuarterRemainder = 6.123233995736766e-17;  // pi / 2 - kQuarter
  double rest = angle;
  u32 quadrant = 0;
  while (std::abs(rest) > 0.8) {
    const double quarters = std::rint(rest / kQuarter);
    const auto [whole, lost] = exactProduct(quarters, kQuarter);
    rest = ((rest - whole) - lost) - quarters * kQuarterRemainder;
    quadrant += static_cast<u32>(static_cast<std::int64_t>(quarters));
  }
  // Taylor series by Horner's rule; the first term left out is below 1e-20.
  static constexpr auto kTerms = [] {
    std::array<std::array<double, 2>, 10> terms{{{1, 1}}};
    for (u32 at = 1; at < terms.size(); ++at) {
      const double power = 2.0 * at;
      terms[at] = {-terms[at - 1][0] / (power * (power - 1)), -terms[at - 1][1] / (power * (power + 1))};
    }
    return terms;
  }();
  Vec turn{};
  for (u32 at = kTerms.size(); at-- > 0;) turn = turn * (rest * rest) + load<Vec>(&kTerms[at]);
  turn.y *= rest;
  for (quadrant %= 4; quadrant > 0; --quadrant) turn = -outward(turn);
  return turn;
}

Decay decayOver(double x) {
  if (x == 0) return {1, 1, 0.5};
  if (x > 0.5) {
    const double half = decayOver(x / 2).left;
    const double mean = (1 - half * half) / x;
    return {half * half, mean, (1 - mean) / x};
  }
  double series = 1;
  for (int power = 17; power > 2; --power) series = 1 - series * x / power;
  const double mean = 1 - x * series / 2;
  return {1 - x * mean, mean, series / 2};
}

Vec scatteredDirection(u32 seed) {
  for (int round = 0; round < 2; ++round) seed = (seed ^ (seed >> 15)) * 0x9E3779B1U + 1;
  const Vec inSquare{(seed >> 16) - 32767.5, (seed & 0xFFFF) - 32767.5};
  return unit(inSquare);
}

}  // namespace circlide
