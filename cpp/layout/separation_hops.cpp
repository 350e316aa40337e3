// How a Separation frees the circles that pushing cannot.

#include "layout/separation.hpp"
#include "math/functions.hpp"
#include "narrow/plain_pairs.hpp"

namespace circlide {

/// Lets each overlapping circle look for a place where it overlaps half as much, until many have looked in vain.
void Separation::hopAll() {
  const u32 count = movers_.size();
  findPairs(1, 0, 1);
  for (u32 turn = 0, failures = 0; turn < count && failures < 64; ++turn) {
    const u32 id = nextToHop_++ % count;
    const Circle circle = circleOf(id);
    const double depth = crowding(id, circle.centre, circle.radius + room_.margin);
    if (depth <= 0) continue;
    if (!hop(id, depth / 2)) {
      ++failures;
      continue;
    }
    hopped_.push(id);
    if (hopped_.size() > 32 + count / 256) findPairs(1, 0, 1);
  }
}

/// Tries places on a widening spiral, and takes the nearest that the room allows and that overlaps no circle by more
/// than `tolerated`. With 0 it pays the circles no heed.
bool Separation::hop(u32 id, double tolerated) {
  Mover& mover = movers_[id];
  const Circle start = circleOf(id);
  const double farthest = length(room_.size);
  double nearest = farthest;
  double reach = max(-mover.clearance, start.radius + room_.margin + tolerated) / 2;
  // The spiral ends at the best place so far, which is then drawn back towards the start by ever smaller shares.
  for (double back = 0.5; back > 1e-3; reach *= 1.02) {
    const Vec target = reach < nearest ? start.centre + scatteredDirection(++seed_) * reach
                                       : start.centre + (circleOf(id).centre - start.centre) * (1 - (back /= 2));
    Circle circle = start;
    const double clearance = room_.fit(circle, target);
    const double distance = length(circle.centre - start.centre);
    if (clearance < 0 || distance >= nearest) continue;
    if (tolerated > 0 && crowding(id, circle.centre, tolerated) > tolerated) continue;
    nearest = distance;
    mover.clearance = clearance;
    mover.wasPressed = false;
    place(id, circle.centre);
  }
  return nearest < farthest;
}

/// The deepest overlap that a circle would have at a place, or the first that is over `enough`.
double Separation::crowding(u32 id, Vec at, double enough) {
  const Circle circle{at, movers_[id].radius + room_.margin};
  double deepest = 0;
  const auto look = [&](u32 other) {
    if (other != id) deepest = max(deepest, -gapOf(circle, circleOf(other)));
    return deepest <= enough;
  };
  const Callback<bool(u32)> visit = look;
  finder_.forEachNear(circle.box(), visit);
  for (const u32 other : hopped_) {
    if (!visit(other)) break;
  }
  return deepest;
}

}  // namespace circlide
