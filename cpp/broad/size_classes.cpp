#include "broad/size_classes.hpp"

#include <array>
#include <bit>

namespace circlide {
namespace {

/// With more cell mates than this, a finer grid pays for itself.
constexpr double kCrowded = 5;

/// Radii run from 2^-101 to 2^54; octave 0 is for points.
constexpr u32 kOctaves = 160;

u32 octaveOf(double radius) {
  const auto exponent = static_cast<u32>(std::bit_cast<u64>(radius) >> 52) & 0x7FF;
  return clamp(exponent, 920U, 920 + kOctaves - 1) - 920;
}

}  // namespace

void SizeClasses::build(const Circles& from, double widening) {
  circles = &from;
  halfMargin = widening;
  grids.clear();
  store.records.clear();
  store.starts.clear();
  if (from.size() == 0) return;

  const Grid::Members all{nullptr, from.size(), from.extent};
  const double usual = from.extent.radiusSum / from.size() + halfMargin;
  double upTo = max(2.5 * usual, Grid::sparseCell(all) / 2) - halfMargin;
  for (int attempt = 0; attempt < 3; ++attempt) {
    const bool whole = upTo >= from.extent.largest;
    const Grid::Members small = whole ? all : select(upTo, nullptr, from.size());
    if (small.count == 0) break;
    const double largest = small.extent.largest + halfMargin;
    if (tryGrid(small, largest <= 4 * (small.extent.smallest + halfMargin))) {
      if (!whole) addByOctave(upTo);
      return;
    }
    // Crowding goes with the area of a cell.
    upTo = largest / std::sqrt(lastCrowding_) - halfMargin;
  }
  addByOctave(-1);
}

/// Adds a grid of the members, unless it would be crowded and is not forced.
bool SizeClasses::tryGrid(const Grid::Members& members, bool force) {
  Grid grid;
  grid.count(store, *circles, members, halfMargin, false);
  const double largest = members.extent.largest + halfMargin;
  if (grid.crowding > kCrowded && largest > 0 && grid.cell > 3 * largest) {
    grid.discard(store);
    grid.count(store, *circles, members, halfMargin, true);
  }
  lastCrowding_ = grid.crowding;
  if (grid.crowding > kCrowded && !force) {
    grid.discard(store);
    return false;
  }
  grid.sort(store);
  grids.push(grid);
  return true;
}

/// The circles with radii up to `upTo`, out of `count` ids (or, with null, the first `count`).
Grid::Members SizeClasses::select(double upTo, const u32* from, u32 count) {
  ids_.resize(count + Circles::kPadding);
  u32* ids = ids_.data();
  Box centres;
  double smallest = kInfinity;
  double largest = 0;
  u32 chosen = 0;
  for (u32 i = 0; i < count; ++i) {
    const u32 id = from == nullptr ? i : from[i];
    const Circle circle = (*circles)[id];
    if (circle.radius > upTo) continue;
    ids[chosen++] = id;
    centres = centres.joined(Box::at(circle.centre));
    smallest = min(smallest, circle.radius);
    largest = max(largest, circle.radius);
  }
  for (u32 i = 0; chosen > 0 && i < Circles::kPadding; ++i) ids[chosen + i] = ids[0];
  return {ids, chosen, {centres, smallest, largest, 0}};
}

/// Adds the circles with radii over `above`, in classes of one or two octaves.
void SizeClasses::addByOctave(double above) {
  const double* radii = circles->radius();
  const u32 size = circles->size();
  ids_.resize(size + 1);
  u32 count = 0;
  for (u32 id = 0; id < size; ++id) {
    ids_[count] = id;
    count += radii[id] > above ? 1 : 0;
  }
  std::array<u32, kOctaves + 2> starts{};
  for (u32 i = 0; i < count; ++i) ++starts[octaveOf(radii[ids_[i]] + halfMargin) + 2];
  for (u32 octave = 1; octave < starts.size(); ++octave) starts[octave] += starts[octave - 1];
  byOctave_.resize(count);
  for (u32 i = 0; i < count; ++i) byOctave_[starts[octaveOf(radii[ids_[i]] + halfMargin) + 1]++] = ids_[i];

  for (u32 top = kOctaves; top > 0; --top) {
    const u32 end = starts[top];
    const u32 inTop = end - starts[top - 1];
    if (inTop == 0) continue;
    // The next octave shares the grid unless it is so numerous that it would crowd cells of twice its size.
    if (top > 2 && starts[top - 1] - starts[top - 2] <= 4 * inTop + 64) --top;
    tryGrid(select(kInfinity, &byOctave_[starts[top - 1]], end - starts[top - 1]), true);
  }
}

void SizeClasses::forEachNear(const Box& box, Callback<bool(u32)> visit) const {
  for (const Grid& grid : grids) {
    const double reach = grid.extent.largest + 2 * halfMargin;
    grid.forEachIn(store, *circles, box.grown(reach + 0x1p-48 * (reach + box.magnitude())), visit);
  }
}

}  // namespace circlide
