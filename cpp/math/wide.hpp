#pragma once

// Four vectors at a time, one to a lane, and the way between such lanes and rows of 16 bytes.

#include <bit>

#include "math/integers.hpp"
#include "math/vec.hpp"

namespace circlide {

struct WideVec {
  [[nodiscard]] Vec at(u32 lane) const { return {x[lane], y[lane]}; }
  void set(u32 lane, Vec value) {
    x[lane] = static_cast<float>(value.x);
    y[lane] = static_cast<float>(value.y);
  }

  f32x4 x;
  f32x4 y;
};

inline WideVec operator+(const WideVec& a, const WideVec& b) { return {a.x + b.x, a.y + b.y}; }
inline WideVec operator-(const WideVec& a, const WideVec& b) { return {a.x - b.x, a.y - b.y}; }
inline WideVec operator*(const WideVec& a, f32x4 factor) { return {a.x * factor, a.y * factor}; }
inline f32x4 dot(const WideVec& a, const WideVec& b) { return a.x * b.x + a.y * b.y; }
inline f32x4 cross(const WideVec& a, const WideVec& b) { return a.x * b.y - a.y * b.x; }
/// Never 0, so that it can be divided by.
inline f32x4 length(const WideVec& a) { return squareRoot(dot(a, a) + 1e-30F); }
inline WideVec outward(const WideVec& a) { return {a.y, -a.x}; }
/// Given its length. It is along x when it has none.
inline WideVec directionOf(const WideVec& a, f32x4 size) {
  return WideVec{size > 1e-12F ? a.x : size, size > 1e-12F ? a.y : f32x4{}} * (1 / size);
}
inline WideVec shortened(const WideVec& a, f32x4 most) { return a * min(f32x4{} + 1, most / length(a)); }
inline f32x4 wide(double value) { return splat<f32x4>(static_cast<float>(value)); }

/// Calls `visit(lane)`, from 0 to 3, for each lane in which a comparison holds.
template <class Visit>
void forEachLane(u32 lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<u32>(std::countr_zero(lanes)));
}
template <class Visit>
void forEachLane(i32x4 holds, Visit visit) {
  forEachLane(signBits(holds), visit);
}

inline std::array<u32, 4> byteOffsetsOf(u32x4 rows) { return as<std::array<u32, 4>>(rows * u32{sizeof(f32x4)}); }

/// Four rows of a column. They are named by their byte offsets.
struct Gathered {
  Gathered(const void* column, const u32* offsets)
      : rows{rowAt(column, offsets[0]), rowAt(column, offsets[1]), rowAt(column, offsets[2]),
             rowAt(column, offsets[3])} {}

  static f32x4 rowAt(const void* column, u32 offset) { return load<f32x4>(static_cast<const u8*>(column) + offset); }

  f32x4 rows[4];
};

/// The same values by kind, with a row in each lane.
struct Transposed {
  Transposed(f32x4 row0, f32x4 row1, f32x4 row2, f32x4 row3)
      : first(pick<0, 1, 4, 5>(zipLow(row0, row1), zipLow(row2, row3))),
        second(pick<2, 3, 6, 7>(zipLow(row0, row1), zipLow(row2, row3))),
        third(pick<0, 1, 4, 5>(zipHigh(row0, row1), zipHigh(row2, row3))),
        fourth(pick<2, 3, 6, 7>(zipHigh(row0, row1), zipHigh(row2, row3))) {}
  explicit Transposed(const f32x4* rows) : Transposed(rows[0], rows[1], rows[2], rows[3]) {}
  explicit Transposed(const Gathered& bodies) : Transposed(bodies.rows) {}
  /// Those of b, less those of a.
  Transposed(const Gathered& a, const Gathered& b)
      : Transposed(b.rows[0] - a.rows[0], b.rows[1] - a.rows[1], b.rows[2] - a.rows[2], b.rows[3] - a.rows[3]) {}

  f32x4 first;
  f32x4 second;
  f32x4 third;
  f32x4 fourth;
};

/// Adds to the first two numbers of four such rows.
[[gnu::always_inline]] inline void scatterAdd(f32x4* column, const u32* offsets, const WideVec& change) {
  const auto add = [&](u32 offset, f32x4 row) {
    u8* address = reinterpret_cast<u8*>(column) + offset;
    store(address, load<f32x4>(address) + row);
  };
  add(offsets[0], pick<0, 1, 4, 5>(zipLow(change.x, change.y), f32x4{}));
  add(offsets[1], pick<2, 3, 6, 7>(zipLow(change.x, change.y), f32x4{}));
  add(offsets[2], pick<0, 1, 4, 5>(zipHigh(change.x, change.y), f32x4{}));
  add(offsets[3], pick<2, 3, 6, 7>(zipHigh(change.x, change.y), f32x4{}));
}

/// Adds to one number of each.
[[gnu::always_inline]] inline void scatterAdd(float* column, const u32* offsets, f32x4 change) {
  const auto at = [&](u32 lane) -> float& { return column[offsets[lane] / sizeof(float)]; };
  at(0) += change[0];
  at(1) += change[1];
  at(2) += change[2];
  at(3) += change[3];
}

}  // namespace circlide
