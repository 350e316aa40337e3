#pragma once

#include <array>

#include "containers/box_index.hpp"

namespace circlide {

/// A coarse picture of where some boxes are, 64 bits by 64. Asking it is far quicker than a search that finds nothing.
class Coverage {
 public:
  void draw(const BoxIndex& boxes) {
    frame_ = {};
    for (u32 item = 0; item < boxes.size(); ++item) frame_ = frame_.joined(boxes.box(item));
    if (boxes.size() == 0) return;
    scale_ = (kCells - 1) / max(splat<f64x2>(1.0), frame_.size());
    rows_ = {};
    for (u32 item = 0; item < boxes.size(); ++item) {
      const Patch patch = patchOf(boxes.box(item));
      for (u32 row = patch.firstRow; row <= patch.lastRow; ++row) rows_[row] |= patch.columns;
    }
  }

  /// False only if no box is within `reach` of the point.
  [[nodiscard]] bool mayReach(Vec point, double reach) const {
    const Box box = Box::at(point).grown(reach * (1 + 0x1p-40));
    if (!box.meets(frame_)) return false;
    const Patch patch = patchOf(box);
    u64 columns = rows_[patch.firstRow] | rows_[patch.lastRow];
    for (u32 row = patch.firstRow + 2; row <= patch.lastRow; ++row) columns |= rows_[row - 1];
    return (columns & patch.columns) != 0;
  }

 private:
  static constexpr u32 kCells = 64;

  struct Patch {
    u64 columns;
    u32 firstRow;
    u32 lastRow;
  };

  /// Rounding keeps the order of coordinates, so boxes that meet always share a cell.
  [[nodiscard]] Patch patchOf(const Box& box) const {
    const auto cellOf = [&](Vec point) {
      const f64x2 cell = max(f64x2{}, (point - frame_.low) * scale_);
      return as<u32x4>(min(splat<f64x2>(kCells - 1.0), cell) + kToInteger);
    };
    const u32x4 low = cellOf(box.low);
    const u32x4 high = cellOf(box.high);
    return {(~u64{0} << low[0]) & (~u64{0} >> (kCells - 1 - high[0])), low[2], high[2]};
  }

  Box frame_;
  f64x2 scale_{};
  std::array<u64, kCells> rows_{};
};

}  // namespace circlide
