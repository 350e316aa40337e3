#pragma once

#include "broad/circles.hpp"
#include "containers/callback.hpp"

namespace circlide {

/// A circle in a grid's units, in 8 bytes. The coordinates wrap at 32 cells, which leaves the differences between
/// neighbours intact, so precision is the same however far the grid reaches.
struct Record {
  static constexpr u32 kRadiusBits = 10;
  static constexpr u32 kRadiusMask = (1U << kRadiusBits) - 1;

  [[nodiscard]] u32 id() const { return idAndRadius >> kRadiusBits; }

  /// 16 bits each, x in the low half.
  u32 xy;
  u32 idAndRadius;
};

/// The memory that the grids of one set of circles share.
struct GridStore {
  Array<Record> records;
  Array<u32> starts;
  /// Scratch: the cell of each circle of one grid, and its record before sorting.
  Array<u32> keys;
  Array<Record> unsorted;
};

/// Some of a set of circles, counting-sorted into row-major cells at least as wide as the largest of them. A dense grid
/// has a cell for every place in the bounds. A folded grid wraps the rows of an endless one round a table, so that
/// empty space costs nothing; distant circles may then share a cell, and every hit has to be confirmed.
struct Grid {
  static constexpr u32 kCellBits = 11;
  static constexpr u32 kCellUnits = 1U << kCellBits;
  /// The largest radius, in units. It falls short of half a cell by more than the rounding.
  static constexpr double kMaxUnits = 1020;
  /// A bound, in units, on how far rounding moves a distance against a sum of radii: sqrt 2 + 1 and a little.
  static constexpr i32 kRoundingUnits = 3;

  struct Members {
    /// Null for the whole set. Padded like a column.
    const u32* ids;
    u32 count;
    Circles::Extent extent;
  };

  /// The cell size at which a dense grid has about two cells a circle.
  static double sparseCell(const Members& members);

  /// Lays out the cells and counts the circles into them, which gives `crowding`. Radii are widened by `halfMargin`.
  void count(GridStore& store, const Circles& circles, const Members& members, double halfMargin, bool fold);
  /// Finishes what the last `count` began.
  void sort(GridStore& store);
  /// Gives back what the last `count` took.
  void discard(GridStore& store) const;

  /// A point in units, modulo 2^32.
  struct Place {
    u32 x;
    u32 y;
  };
  [[nodiscard]] Place placeOf(Vec point) const;

  /// The cells that hold the centres in a box.
  struct Window {
    u32 column;
    u32 row;
    u32 columns;
    u32 rows;
  };
  /// In a folded grid, `columns` is kNone when it is quicker to read every record.
  [[nodiscard]] Window windowOf(const Box& box) const;

  /// Visits, once each, the ids of the circles centred in `box`, and some others. It may stop early by returning false.
  void forEachIn(const GridStore& store, const Circles& circles, const Box& box, Callback<bool(u32)> visit) const;

  [[nodiscard]] u32 keyOf(u32 column, u32 row) const { return (row * stride + column + 1) & keyMask; }

  /// The first cells of a folded grid are repeated after the last, so that a short run of cells never wraps.
  static constexpr u32 kRepeatedCells = 12;

  Circles::Extent extent;
  Vec origin{};
  double cell = 0;
  double unitsPerPx = 0;
  /// How many others share a circle's cell, on average.
  double crowding = 0;
  u32 size = 0;
  u32 cells = 0;
  u32 stride = 0;
  u32 keyMask = 0;
  u32 firstRecord = 0;
  u32 firstStart = 0;
  bool folded = false;
};

}  // namespace circlide
