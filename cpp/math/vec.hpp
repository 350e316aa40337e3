#pragma once

#include <cmath>
#include <limits>

#include "math/simd.hpp"

namespace circlide {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// Adding this leaves a number below 2^51, rounded to a whole one, in the low bits of the sum.
inline constexpr double kToInteger = 0x1.8p52;

template <class T>
constexpr T clamp(T value, T low, T high) {
  return min(max(value, low), high);
}

/// Input below this counts as 0, which keeps every product in the exact arithmetic clear of underflow.
inline constexpr double kMinNumber = 1e-30;
inline double flushed(double value) { return std::abs(value) < kMinNumber ? 0 : value; }

/// A point or a direction, with `x` and `y`. As a vector type it takes one register and one instruction where a struct
/// takes two and the stack. It has no value until it is given one, and its
/// comparisons go lane by lane: use `same` for `==`.
using Vec = f64x2;

/// Whether both lanes of a comparison hold.
inline bool both(i64x2 holds) { return signBits(as<i32x4>(holds)) == 15; }
inline bool same(Vec a, Vec b) { return both(a == b); }
inline bool isZero(Vec a) { return same(a, Vec{}); }

inline Vec flushed(Vec a) { return as<Vec>(as<i64x2>(a) & ~(magnitude(a) < kMinNumber)); }

/// Two vectors in the four lanes of one.
inline f32x4 halves(Vec low, Vec high) { return toSingles(low, high); }
inline Vec lowHalf(f32x4 lanes) { return toDoubles(lanes); }
inline Vec highHalf(f32x4 lanes) { return toDoubles(pick<2, 3, 6, 7>(lanes, lanes)); }

inline f32x2 narrowed(Vec a) { return as<f32x2>(as<f64x2>(halves(a, a)).x); }
inline Vec widened(f32x2 a) { return lowHalf(as<f32x4>(splat<f64x2>(as<double>(a)))); }

inline double dot(Vec a, Vec b) { return (a * b).x + (a * b).y; }
inline double cross(Vec a, Vec b) { return (a * b.yx).x - (a * b.yx).y; }
inline double length(Vec a) { return std::sqrt(dot(a, a)); }
inline double largestAxis(Vec a) { return max(magnitude(a), magnitude(a).yx).x; }

/// The outward side of an edge that runs along `direction` in a ring of positive area.
inline Vec outward(Vec direction) { return direction.yx * Vec{1, -1}; }

/// Turns by the angle whose cosine and sine are `turn`.
inline Vec turned(Vec a, Vec turn) { return a * turn.x - outward(a) * turn.y; }

/// The direction of `a`; along x when it has none.
inline Vec unit(Vec a) {
  const double size = length(a);
  return size > 0 ? a / size : Vec{1, 0};
}

/// A stand-in for the angle that keeps its order: 0 along x, 1 along y, and so on up to 4.
inline double quarterTurns(Vec a) {
  const double share = a.y / (std::abs(a.x) + std::abs(a.y));
  if (a.x < 0) return 2 - share;
  return share < 0 ? 4 + share : share;
}

/// An axis-aligned box. It starts empty.
struct Box {
  Vec low{kInfinity, kInfinity};
  Vec high{-kInfinity, -kInfinity};

  static Box at(Vec point) { return {point, point}; }
  static Box spanning(Vec a, Vec b) { return at(a).joined(at(b)); }

  [[nodiscard]] Box joined(const Box& other) const { return {min(low, other.low), max(high, other.high)}; }
  [[nodiscard]] Box grown(double margin) const { return {low - margin, high + margin}; }
  [[nodiscard]] Box moved(Vec shift) const { return {low + shift, high + shift}; }
  [[nodiscard]] Vec size() const { return high - low; }
  [[nodiscard]] Vec centre() const { return (low + high) * 0.5; }
  [[nodiscard]] double magnitude() const {
    return largestAxis(max(circlide::magnitude(low), circlide::magnitude(high)));
  }
  [[nodiscard]] Vec nearestTo(Vec point) const { return min(max(point, low), high); }
  [[nodiscard]] bool meets(const Box& other) const { return both((low <= other.high) & (other.low <= high)); }
  /// Whether a point is inside, by at least `margin`.
  [[nodiscard]] bool holds(Vec point, double margin) const {
    return both((point - margin >= low) & (point + margin <= high));
  }
  /// 0 when the boxes meet, and infinite when one is empty.
  [[nodiscard]] double squaredDistance(const Box& other) const {
    const Vec apart = max(Vec{}, max(low - other.high, other.low - high));
    return dot(apart, apart);
  }
};

}  // namespace circlide
