#include "broad/grid.hpp"

#include <bit>

#include "math/functions.hpp"
#include "math/simd.hpp"

namespace circlide {
namespace {

/// A place has 21 bits for its cell.
constexpr u32 kMaxCellsAcross = 1U << (32 - Grid::kCellBits);

/// Up to this many units from the origin, a product is rounded by far less than a unit.
constexpr double kPreciseUnits = 0x1p44;

u32x4 toIntegers(f64x2 first, f64x2 second) {
  return evens(as<u32x4>(first + kToInteger), as<u32x4>(second + kToInteger));
}

/// Takes whole laps of 2^32 units out of a coordinate that is too large to scale precisely.
[[gnu::noinline]] double nearOrigin(double value, const Grid& grid) {
  return std::abs(value) * grid.unitsPerPx < kPreciseUnits ? value : wrapped(value, grid.cell * kMaxCellsAcross);
}

void encode(const Grid& grid, const Circles& circles, const Grid::Members& members, double halfMargin, u32* keys,
            Record* records) {
  const double* xs = circles.x();
  const double* ys = circles.y();
  const double* radii = circles.radius();
  const u32* ids = members.ids;
  const bool farOut = grid.folded && grid.extent.centres.magnitude() * grid.unitsPerPx >= kPreciseUnits;
  const double scale = grid.unitsPerPx;
  const Vec origin = grid.origin;
  const u32 stride = grid.stride;
  const u32 keyMask = grid.keyMask;
  u32x4 id{0, 1, 2, 3};
  for (u32 i = 0; i < members.count; i += 4, id += 4) {
    struct {
      f64x2 low;
      f64x2 high;
    } x, y, radius;
    if (ids == nullptr) {
      x = {load<f64x2>(xs + i), load<f64x2>(xs + i + 2)};
      y = {load<f64x2>(ys + i), load<f64x2>(ys + i + 2)};
      radius = {load<f64x2>(radii + i), load<f64x2>(radii + i + 2)};
    } else {
      id = load<u32x4>(ids + i);
      const u32* at = ids + i;
      x = {{xs[at[0]], xs[at[1]]}, {xs[at[2]], xs[at[3]]}};
      y = {{ys[at[0]], ys[at[1]]}, {ys[at[2]], ys[at[3]]}};
      radius = {{radii[at[0]], radii[at[1]]}, {radii[at[2]], radii[at[3]]}};
    }
    u32x4 unitsX = toIntegers((x.low - origin.x) * scale, (x.high - origin.x) * scale);
    u32x4 unitsY = toIntegers((y.low - origin.y) * scale, (y.high - origin.y) * scale);
    const u32x4 unitsRadius = toIntegers((radius.low + halfMargin) * scale, (radius.high + halfMargin) * scale);
    if (farOut) [[unlikely]] {
      for (u32 lane = 0; lane < 4; ++lane) {
        const Grid::Place place = grid.placeOf(circles[ids == nullptr ? i + lane : ids[i + lane]].centre);
        const auto chosen = as<u32x4>(u32x4{0, 1, 2, 3} == lane);
        unitsX = (unitsX & ~chosen) | (chosen & place.x);
        unitsY = (unitsY & ~chosen) | (chosen & place.y);
      }
    }
    store(keys + i, ((unitsY >> Grid::kCellBits) * stride + (unitsX >> Grid::kCellBits) + 1) & keyMask);
    const u32x4 xy = (unitsX & 0xFFFF) | unitsY << 16;
    const u32x4 idAndRadius = id << Record::kRadiusBits | unitsRadius;
    store(records + i, zipLow(xy, idAndRadius));
    store(records + i + 2, zipHigh(xy, idAndRadius));
  }
}

}  // namespace

double Grid::sparseCell(const Members& members) {
  const Vec size = members.extent.centres.size();
  return max(std::sqrt(size.x * size.y / (2.0 * members.count)),
             (size.x + size.y) / min(members.count, kMaxCellsAcross / 2));
}

void Grid::count(GridStore& store, const Circles& circles, const Members& members, double halfMargin, bool fold) {
  extent = members.extent;
  size = members.count;
  folded = fold;
  cell = (extent.largest + halfMargin) * (kCellUnits / kMaxUnits);
  if (folded) {
    // With an odd factor in the cell and the golden ratio between rows, no lattice of circles folds onto itself.
    cell *= 1.0013717421124829;
    origin = {};
    cells = clamp(std::bit_ceil(size + size / 2), 1024U, kMaxCellsAcross);
    stride = static_cast<u32>(cells * 0.6180339887) | 1;
    keyMask = cells - 1;
  } else {
    cell = max(max(cell, sparseCell(members)), 1e-40);
    origin = extent.centres.low;
  }
  unitsPerPx = kCellUnits / cell;
  if (!folded) {
    // An empty column parts the rows, and an empty row follows the last.
    const Place last = placeOf(extent.centres.high);
    stride = (last.x >> kCellBits) + 2;
    cells = ((last.y >> kCellBits) + 2) * stride + 2;
    keyMask = kNone;
  }

  firstRecord = store.records.size();
  firstStart = store.starts.size();
  store.keys.resize(size + Circles::kPadding);
  store.unsorted.resize(size + Circles::kPadding);
  const u32 entries = cells + kRepeatedCells + 8;
  store.starts.resize(firstStart + entries);
  u32* counts = &store.starts[firstStart];
  std::memset(counts, 0, entries * sizeof(u32));

  const u32* keys = store.keys.data();
  encode(*this, circles, members, halfMargin, store.keys.data(), store.unsorted.data());
  u64 cellMates = 0;
  for (const u32* key = keys; key != keys + size; ++key) cellMates += counts[*key + 1]++;
  crowding = 2.0 * static_cast<double>(cellMates) / size;
}

void Grid::discard(GridStore& store) const { store.starts.resize(firstStart); }

void Grid::sort(GridStore& store) {
  // Entry key + 1 holds the count of a cell, then where it starts, and after the scatter where the next one starts.
  u32* starts = &store.starts[firstStart];
  u32x4 total{};
  for (u32 key = 0; key < cells + 1; key += 4) {
    const auto counts = load<u32x4>(starts + key);
    u32x4 sums = counts + pick<0, 4, 5, 6>(u32x4{}, counts);
    sums += pick<0, 1, 4, 5>(u32x4{}, sums);
    circlide::store(starts + key, total + (sums - counts));
    total += pick<3, 3, 3, 3>(sums, sums);
  }
  const u32 repeated = folded ? starts[kRepeatedCells + 1] : 0;
  // A scan reads up to two fours past the end.
  store.records.resize(firstRecord + size + repeated + 2 * Circles::kPadding);
  Record* records = &store.records[firstRecord];
  const u32* keys = store.keys.data();
  const Record* unsorted = store.unsorted.data();
  for (u32 i = 0, count = size; i < count; ++i) records[starts[keys[i] + 1]++] = unsorted[i];
  if (!folded) return;
  std::memcpy(records + size, records, repeated * sizeof(Record));
  for (u32 key = 0; key <= kRepeatedCells; ++key) starts[cells + key] = size + starts[key];
}

Grid::Place Grid::placeOf(Vec point) const {
  point = folded ? Vec{nearOrigin(point.x, *this), nearOrigin(point.y, *this)} : point - origin;
  const u32x4 units = toIntegers(point * unitsPerPx, f64x2{});
  return {units[0], units[1]};
}

Grid::Window Grid::windowOf(const Box& box) const {
  if (!box.meets(extent.centres)) return {0, 0, 0, 0};
  const Box within{extent.centres.nearestTo(box.low), extent.centres.nearestTo(box.high)};
  Place low = placeOf(within.low);
  Place high = placeOf(within.high);
  if (folded) {
    const Vec across = within.size() * (1 / cell);
    if ((across.x + 2) * (across.y + 2) > cells / 2.0) return {0, 0, kNone, 1};
    // Far from the origin, rounding may put a smaller coordinate a unit after a larger one.
    low = {low.x - 1, low.y - 1};
    high = {high.x + 1, high.y + 1};
  }
  const u32 column = low.x >> kCellBits;
  const u32 row = low.y >> kCellBits;
  return {column, row, ((high.x >> kCellBits) - column) % kMaxCellsAcross + 1,
          ((high.y >> kCellBits) - row) % kMaxCellsAcross + 1};
}

void Grid::forEachIn(const GridStore& store, const Circles& circles, const Box& box, Callback<bool(u32)> visit) const {
  const Window window = windowOf(box);
  const Record* records = &store.records[firstRecord];
  const u32* starts = &store.starts[firstStart];
  const bool everything = window.columns == kNone;
  for (u32 row = window.row; row < window.row + window.rows; ++row) {
    const u32 key = keyOf(window.column, row);
    const u32 begin = everything ? 0 : starts[key];
    const u32 lastKey = key + window.columns;
    const u32 end = everything ? size : lastKey > cells ? size + starts[lastKey - cells] : starts[lastKey];
    for (u32 at = begin; at < end; ++at) {
      const u32 id = records[at < size ? at : at - size].id();
      if (folded) {
        // Folded rows overlap, so a circle is passed on only from its own.
        const Vec centre = circles[id].centre;
        if (!box.meets(Box::at(centre))) continue;
        if (!everything && placeOf(centre).y >> kCellBits != row % kMaxCellsAcross) continue;
      }
      if (!visit(id)) return;
    }
  }
}

}  // namespace circlide
