#include "layout/separation_swarm.hpp"

#include <algorithm>
#include <utility>

#include "math/exact.hpp"

namespace circlide {
namespace {

/// Swaps x and y unless y is the free coordinate. It is its own inverse.
Vec upright(Vec point, const Room& room) { return room.freedom.y > 0 ? point : Vec{point.y, point.x}; }

}  // namespace

bool Swarm::arrange(Circles& circles, Room& room) {
  waiting_.resize(circles.size());
  for (u32 id = 0; id < circles.size(); ++id) {
    waiting_[id] = {upright(circles[id].centre, room).x - circles[id].radius, id};
  }
  std::ranges::sort(waiting_, {}, [](const Waiting& waiting) { return std::pair{waiting.edge, waiting.id}; });

  placed_.clear();
  bool complete = true;
  for (const auto [edge, id] : waiting_) {
    Circle circle = circles[id];
    circle.centre = room.confined(circle, circle.centre);
    const double behind = edge - room.margin - kFilter * (std::abs(edge) + circle.radius + room.margin);
    const Vec start = upright(circle.centre, room);
    const double up = firstFree(circle, -1, room);
    const double down = up == start.y ? up : firstFree(circle, 1, room);
    const double along = start.y - up <= down - start.y ? up : down;
    if (std::abs(along) == kInfinity) {
      complete = false;
      continue;
    }
    circle.centre = upright(Vec{start.x, along}, room);
    circles.set(id, circle);

    u32 count = 0;
    for (const Placed& other : placed_) {
      if (other.centre.x + other.radius >= behind) placed_[count++] = other;
    }
    placed_.resize(count + 1);
    for (; count > 0 && placed_[count - 1].centre.y > along; --count) placed_[count] = placed_[count - 1];
    placed_[count] = {{start.x, along}, circle.radius};
  }
  return complete;
}

/// The free coordinate of the first free place in a direction (1 or -1); infinite if the bounds come first.
double Swarm::firstFree(const Circle& circle, double direction, Room& room) {
  const double across = upright(circle.centre, room).x;
  double along = upright(circle.centre, room).y;
  double stride = 0;
  for (;;) {
    // One pass in order is enough: each circle blocks a stretch centred on itself, so a stretch that is still ahead
    // when its turn comes lies wholly within any later one that carries the search over it.
    for (u32 turn = 0, count = placed_.size(); turn < count; ++turn) {
      const Placed& other = placed_[direction > 0 ? turn : count - 1 - turn];
      const double reach = circle.radius + other.radius + room.margin;
      const Vec between = other.centre - Vec{across, along};
      if (dot(between, between) >= reach * reach) continue;
      const double wide = reach * (1 + kFilter) + room.grain({upright(Vec{0, std::abs(along) + 2 * reach}, room), 0});
      along = other.centre.y + direction * std::sqrt(wide * wide - between.x * between.x);
    }
    const Vec target = upright(Vec{across, along}, room);
    const Circle there{room.confined(circle, target), circle.radius};
    const double grain = room.grain(there);
    if (largestAxis(there.centre - target) > grain + 1e-30) return direction * kInfinity;
    const double depth = -room.obstruction(there).gap;
    if (depth <= 0) return upright(there.centre, room).y;
    // No way out is shorter than the depth. The stride grows, because the line may only graze the obstacle.
    stride = stride * 1.03 + grain + 1e-3 * (circle.radius + room.margin + depth);
    along += direction * greater(depth + grain, stride);
  }
}

}  // namespace circlide
