#pragma once

#include "broad/grid.hpp"

namespace circlide {

/// A set of circles in one grid for each class of size, since one large circle would make every cell of a single grid
/// large. As many sizes share the first grid as can without crowding its cells.
class SizeClasses {
 public:
  /// `circles` must have been surveyed, and must outlive the use of the grids. Radii are widened by `halfMargin`.
  void build(const Circles& circles, double halfMargin);

  /// Visits, once each, the ids of the circles that reach `box`, and some others.
  void forEachNear(const Box& box, Callback<bool(u32)> visit) const;

  const Circles* circles = nullptr;
  double halfMargin = 0;
  Array<Grid> grids;
  GridStore store;

 private:
  bool tryGrid(const Grid::Members& members, bool force);
  Grid::Members select(double upTo, const u32* from, u32 count);
  void addByOctave(double above);

  Array<u32> ids_;
  Array<u32> byOctave_;
  double lastCrowding_ = 0;
};

}  // namespace circlide
