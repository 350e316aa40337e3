#pragma once

#include <cmath>
#include <limits>

#include "math/simd.hpp"

namespace circlide {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

template <class T>
constexpr T lesser(T a, T b) {
  return b < a ? b : a;
}
template <class T>
constexpr T greater(T a, T b) {
  return a < b ? b : a;
}
template <class T>
constexpr T clamped(T value, T low, T high) {
  return lesser(greater(value, low), high);
}

/// Input below 1e-30 counts as 0, which keeps every product in the exact arithmetic clear of underflow.
inline double flushed(double value) { return std::abs(value) < 1e-30 ? 0 : value; }

struct Vec {
  double x = 0;
  double y = 0;

  friend bool operator==(Vec, Vec) = default;
};

inline Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
inline Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
inline Vec operator-(Vec a) { return {-a.x, -a.y}; }
inline Vec operator*(Vec a, double scale) { return {a.x * scale, a.y * scale}; }
inline Vec& operator+=(Vec& a, Vec b) { return a = a + b; }
inline Vec& operator-=(Vec& a, Vec b) { return a = a - b; }
inline double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
inline double cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
inline double length(Vec a) { return std::sqrt(dot(a, a)); }
inline double largestAxis(Vec a) { return greater(std::abs(a.x), std::abs(a.y)); }

/// The outward side of an edge that runs along `direction` in a ring of positive area.
inline Vec outward(Vec direction) { return {direction.y, -direction.x}; }

/// Turns by the angle whose cosine and sine are `turn`.
inline Vec turned(Vec a, Vec turn) { return {a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x}; }

/// The direction of `a`; along x when it has none.
inline Vec unit(Vec a) {
  const double size = length(a);
  return size > 0 ? Vec{a.x / size, a.y / size} : Vec{1, 0};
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

  [[nodiscard]] Box joined(const Box& other) const {
    return {as<Vec>(lowest(lanes(low), lanes(other.low))), as<Vec>(highest(lanes(high), lanes(other.high)))};
  }
  [[nodiscard]] Box grown(double margin) const { return {low - Vec{margin, margin}, high + Vec{margin, margin}}; }
  [[nodiscard]] Box moved(Vec shift) const { return {low + shift, high + shift}; }
  [[nodiscard]] Vec size() const { return high - low; }
  [[nodiscard]] Vec centre() const { return (low + high) * 0.5; }
  [[nodiscard]] double magnitude() const { return greater(largestAxis(low), largestAxis(high)); }
  [[nodiscard]] Vec nearestTo(Vec point) const {
    return {clamped(point.x, low.x, high.x), clamped(point.y, low.y, high.y)};
  }
  [[nodiscard]] bool meets(const Box& other) const {
    return signBits(as<i32x4>((lanes(low) <= lanes(other.high)) & (lanes(other.low) <= lanes(high)))) == 15;
  }
  /// Whether a point is inside, by at least `margin`.
  [[nodiscard]] bool holds(Vec point, double margin) const {
    return point.x - margin >= low.x && point.x + margin <= high.x && point.y - margin >= low.y &&
           point.y + margin <= high.y;
  }
  /// 0 when the boxes meet, and infinite when one is empty.
  [[nodiscard]] double squaredDistance(const Box& other) const {
    const f64x2 apart = highest(f64x2{}, highest(lanes(low) - lanes(other.high), lanes(other.low) - lanes(high)));
    return (apart * apart)[0] + (apart * apart)[1];
  }

 private:
  /// Comparisons of scalars become branches in V8, which tree walks mispredict.
  static f64x2 lanes(Vec a) { return as<f64x2>(a); }
};

}  // namespace circlide
