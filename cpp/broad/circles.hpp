#pragma once

#include "containers/array.hpp"
#include "shapes/plain.hpp"

namespace circlide {

/// Ids share 32 bits with a 10-bit radius in the grid.
inline constexpr u32 kMaxCircles = u32{1} << 22;

/// Circles as three columns in one block of memory.
class Circles {
 public:
  /// SIMD loops may read this many items past the end of a column.
  static constexpr u32 kPadding = 4;

  static u32 strideFor(u32 count) { return count + kPadding; }

  /// The contents are lost.
  void resize(u32 count);

  [[nodiscard]] u32 size() const { return count_; }
  [[nodiscard]] double* x() { return values_.data(); }
  [[nodiscard]] double* y() { return x() + strideFor(count_); }
  [[nodiscard]] double* radius() { return y() + strideFor(count_); }
  [[nodiscard]] const double* x() const { return values_.data(); }
  [[nodiscard]] const double* y() const { return x() + strideFor(count_); }
  [[nodiscard]] const double* radius() const { return y() + strideFor(count_); }

  [[nodiscard]] Circle operator[](u32 index) const { return {{x()[index], y()[index]}, radius()[index]}; }
  void set(u32 index, const Circle& circle) {
    x()[index] = circle.centre.x;
    y()[index] = circle.centre.y;
    radius()[index] = circle.radius;
  }

  /// Finds `extent` and rounds what is too small to 0. Returns false if a number is NaN or beyond 2^53, or a radius
  /// is negative.
  bool survey();

  struct Extent {
    Box centres;
    double smallest = kInfinity;
    double largest = 0;
    double radiusSum = 0;
  };
  Extent extent;

 private:
  Array<double> values_;
  u32 count_ = 0;
};

}  // namespace circlide
