#include "scene/order.hpp"

#include <algorithm>
#include <bit>

namespace circlide {
namespace {

/// A key holds a row, a column and an index. The first two wrap round.
constexpr u32 kKeyBits = 21;
constexpr u64 kKeyMask = (u64{1} << kKeyBits) - 1;

/// Sorted, they give the index of the ball that each place takes.
Array<u64> keysOf(const Array<Ball>& balls) {
  double radii = 0;
  for (const Ball& ball : balls) radii += ball.solid().radius;
  const double cellsPerPx = balls.size() / (kOrderCellRadii * radii);
  Array<u64> keys;
  keys.resize(balls.size());
  for (u32 index = 0; index < balls.size(); ++index) {
    const auto cell = as<i64x2>(balls[index].position * cellsPerPx + kToInteger);
    keys[index] = ((cell[1] & kKeyMask) << kKeyBits | (cell[0] & kKeyMask)) << kKeyBits | index;
  }
  return keys;
}

}  // namespace

void sortBalls(Scene& scene) {
  Array<Ball>& balls = scene.balls;
  Array<u64> keys = keysOf(balls);
  std::sort(keys.begin(), keys.end());
  // Each cycle of the permutation is followed once, which needs no second array of balls.
  for (u32 start = 0; start < balls.size(); ++start) {
    for (u32 place = start; (keys[place] & kKeyMask) != place;) {
      const auto source = static_cast<u32>(std::exchange(keys[place], place) & kKeyMask);
      if (source == start) break;
      std::swap(balls[place], balls[source]);
      place = source;
    }
    scene.indices[balls[start].id] = start;
    scene.asleep[start] = balls[start].asleep;
  }
  scene.disorder = 0;
}

}  // namespace circlide
