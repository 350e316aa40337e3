#pragma once

#include <array>

#include "math/vec.hpp"

namespace circlide {

/// A rounded result and what the rounding lost.
struct Split {
  double rounded;
  double lost;
};

/// Dekker's product, which needs no fused multiply-add.
Split exactProduct(double a, double b);

/// An exact sum of doubles, held as terms whose bits do not overlap, smallest first (Shewchuk, "Adaptive Precision
/// Floating-Point Arithmetic and Fast Robust Geometric Predicates", 1997).
class Exact {
 public:
  explicit Exact(double a = 0, double b = 0, double c = 0, double d = 0);

  void add(double value);
  void addProduct(const Exact& a, double b);
  /// Adds `sign * a * b`, where `sign` is 1 or -1.
  void addProduct(const Exact& a, const Exact& b, double sign = 1);

  /// The sum, rounded. Its sign is exact.
  [[nodiscard]] double value() const;

 private:
  /// Each `add` makes at most one term; the longest formula, in `lineGap`, makes 192 of them.
  static constexpr int kMaxTerms = 200;

  std::array<double, kMaxTerms> terms_;
  int count_ = 0;
};

/// `a + b + c + d`, with an exact sign.
double signedSum(double a, double b, double c, double d);

/// The length of (dx, dy) minus `reach`, with an exact sign.
double exactPointGap(const Exact& dx, const Exact& dy, const Exact& reach);

/// The distance from `p` to `q` minus both radii, with an exact sign.
double pointGap(Vec p, Vec q, double radiusP, double radiusQ);

/// How far `q` lies beyond `p` along `normal` (of any length but 0), minus both radii, with an exact sign.
double lineGap(Vec normal, Vec p, Vec q, double radiusP, double radiusQ);

/// Positive when `point` is on the outward side of the line from `a` to `b`, and 0 on the line.
double sideOf(Vec a, Vec b, Vec point);

/// A bound, relative to the operands, on the error of the few roundings in a fast filter. It has room to spare, so a
/// result that passes the filter also has about four correct digits.
inline constexpr double kFilter = 0x1p-40;

}  // namespace circlide
