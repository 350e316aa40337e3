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

Passage Obstacle::passageAt(u32 body, u32 edge) const {
  // The parts' edges follow each other. A hollow shape's outline comes last, and so counts as one part.
  const Part* next =
      std::ranges::upper_bound(shape->parts, edge, {}, [](const Part& part) { return part.surface.first; });
  return {body, static_cast<u32>(next - shape->parts.begin()) - 1};
}

bool Obstacle::stops(u32 body, u32 edge, Vec point, Vec normal, double gap, double size) const {
  if (!facesUp(normal) || gap < -oneWayDepth(size) || std::ranges::binary_search(passages, passageAt(body, edge)))
    return false;
  const Edge& met = shape->edges[edge];
  if (met.thickness() > 0) return true;
  // The end of an edge may be met from above, though the edge is a side or lies underneath.
  const Vec facing = met.normalAt(point) * (dot(met.normalAt(point), normal) < 0 ? -1 : 1);
  const Vec inward = unit(met.at(0.5) - point);
  return facesUp(facing) && (hollow || !shape->contains(point + (facing + inward / 2) * kMinRadius));
}

bool Obstacle::stops(u32 body, u32 edge, const Circle& circle, const Hit& hit) const {
  return stops(body, edge, hit.point, hit.normal, shape->edges[edge].gapTo(circle), circle.radius);
}

}  // namespace circlide
