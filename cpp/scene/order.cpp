#include "scene/order.hpp"

#include <algorithm>
#include <bit>

namespace circlide {
namespace {

/// A key holds a row, a column and an index. The first two wrap round.
constexpr u32 kKeyBits = 21;
constexpr u64 kKeyMask = (u64{1} << kKeyBits) - 1;

/// Sorted, they give the index of the body that each place takes.
Array<u64> keysOf(const Scene& scene) {
  const Array<DynamicBody>& bodies = scene.bodies;
  const std::array isSociable = scene.sociableLayers();
  double radii = 0;
  for (const DynamicBody& body : bodies) radii += body.solid().radius;
  const double cellsPerPx = bodies.size() / (kOrderCellRadii * radii);
  Array<u64> keys;
  keys.resize(bodies.size());
  for (u32 index = 0; index < bodies.size(); ++index) {
    // One that meets no others keeps its order, which its row and its joints have too.
    const auto cell =
        isSociable[bodies[index].layer] ? as<i64x2>(bodies[index].position * cellsPerPx + kToInteger) : i64x2{};
    keys[index] = ((cell[1] & kKeyMask) << kKeyBits | (cell[0] & kKeyMask)) << kKeyBits | index;
  }
  return keys;
}

}  // namespace

void sortBodies(Scene& scene) {
  Array<DynamicBody>& bodies = scene.bodies;
  Array<u64> keys = keysOf(scene);
  std::sort(keys.begin(), keys.end());
  // Each cycle of the permutation is followed once, which needs no second array of bodies.
  for (u32 start = 0; start < bodies.size(); ++start) {
    for (u32 place = start; (keys[place] & kKeyMask) != place;) {
      const auto source = static_cast<u32>(std::exchange(keys[place], place) & kKeyMask);
      if (source == start) break;
      std::swap(bodies[place], bodies[source]);
      place = source;
    }
    scene.indices[bodies[start].id] = start;
    scene.asleep[start] = bodies[start].asleep;
  }
  scene.disorder = 0;
}

}  // namespace circlide
