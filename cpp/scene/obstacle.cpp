#include "scene/obstacle.hpp"

namespace circlide {

Pose Trajectory::between(double fraction) const {
  if (fraction == 0 || rate.isNone()) return now;
  const auto mix = [&](auto from, auto to) { return from + (to - from) * fraction; };
  return {now.anchor, mix(now.shift, next.shift), rate.angle == 0 ? now.turn : unit(mix(now.turn, next.turn)),
          mix(now.angle, next.angle)};
}

void Obstacle::setPivot(Vec pivot) {
  // A pending turn about the old pivot is the same turn about the new one, and a shift.
  Vec arm = pivot - placed.pivot();
  for (Move* move : {&pushed, &carried}) {
    const Vec before = turned(arm, turnOf(-move->angle));
    move->shift += arm - before;
    arm = before;
  }
  placed = placed.pivotedAt(pivot);
}

}  // namespace circlide
