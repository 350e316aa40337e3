#include "layout/separation_swarm.hpp"

#include <algorithm>
#include <utility>

#include "math/exact.hpp"

namespace circlide {

bool Swarm::arrange(Circles& circles) {
  members_.clear();
  largestRadius_ = 0;
  for (u32 id = 0; id < circles.size(); ++id) {
    const Circle circle = circles[id];
    members_.push({.start = upright(room_.confined(circle, circle.centre)), .radius = circle.radius, .id = id});
    largestRadius_ = max(largestRadius_, circle.radius);
  }
  std::ranges::sort(members_, {}, [](const Member& member) { return std::pair{member.edge(), member.id}; });

  placed_.clear();
  for (Member& member : members_) {
    member.along = nearestFree(member);
    if (!member.isPlaced()) continue;
    // Those that no later circle can meet are forgotten.
    const double edge = member.edge();
    const double behind = edge - room_.margin - kFilter * (std::abs(edge) + member.radius + room_.margin);
    u32 count = 0;
    for (const Circle& other : placed_) {
      if (other.centre.x + other.radius >= behind) placed_[count++] = other;
    }
    placed_.resize(count);
    insert(member.at(member.along));
  }
  write(circles);
  return std::ranges::all_of(members_, &Member::isPlaced);
}

void Swarm::insert(const Circle& circle) {
  u32 index = placed_.size();
  placed_.push(circle);
  for (; index > 0 && placed_[index - 1].centre.y > circle.centre.y; --index) placed_[index] = placed_[index - 1];
  placed_[index] = circle;
}

void Swarm::write(Circles& circles) const {
  for (const Member& member : members_) {
    if (member.isPlaced()) circles.set(member.id, {upright(member.at(member.along).centre), member.radius});
  }
}

/// The free place on a member's line that is nearest to its start; infinite if there is none.
double Swarm::nearestFree(const Member& member) {
  const double start = member.start.y;
  const double up = firstFree(member.at(start), -1);
  const double down = up == start ? up : firstFree(member.at(start), 1);
  return start - up <= down - start ? up : down;
}

/// The first free place in a direction (1 or -1); infinite if the bounds come first.
double Swarm::firstFree(const Circle& circle, double direction) {
  Vec at = circle.centre;
  for (double stride = 0;;) {
    at.y = pastPlaced({at, circle.radius}, direction);
    const Vec target = upright(at);
    const Circle there{room_.confined({target, circle.radius}, target), circle.radius};
    const double grain = room_.grain(there);
    if (largestAxis(there.centre - target) > grain + 1e-30) return direction * kInfinity;
    const double depth = -room_.obstruction(there).gap;
    if (depth <= 0) return upright(there.centre).y;
    // No way out is shorter than the depth. The stride grows, because the line may only graze the obstacle.
    stride = stride * 1.03 + grain + 1e-3 * (circle.radius + room_.margin + depth);
    at.y += direction * max(depth + grain, stride);
  }
}

/// The first place in a direction that is clear of the placed circles. One pass in order is enough: each blocks a
/// stretch centred on itself, so a stretch that is still ahead when its turn comes lies wholly within any later one
/// that carries the search over it.
double Swarm::pastPlaced(const Circle& circle, double direction) {
  const double farthest = (circle.radius + largestRadius_ + room_.margin) * (1 + kFilter);
  Vec at = circle.centre;
  const auto isBefore = [&](const Circle& other) { return other.centre.y - at.y < -direction * farthest; };
  const auto before = static_cast<u32>(std::ranges::partition_point(placed_, isBefore) - placed_.begin());
  const u32 step = direction > 0 ? 1 : kNone;
  for (u32 index = direction > 0 ? before : before - 1; index < placed_.size(); index += step) {
    const Circle& other = placed_[index];
    const Vec between = other.centre - at;
    if (direction * between.y > farthest) break;
    const double reach = circle.radius + other.radius + room_.margin;
    if (dot(between, between) >= reach * reach) continue;
    const double wide = reach * (1 + kFilter) + room_.grain({upright(Vec{0, std::abs(at.y) + 2 * reach}), 0});
    at.y = other.centre.y + direction * std::sqrt(wide * wide - between.x * between.x);
  }
  return at.y;
}

}  // namespace circlide
