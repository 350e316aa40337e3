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

bool Obstacle::stops(const Edge& edge, Vec point, Vec normal, double gap, double size) const {
  if (dot(normal, up) <= kOneWaySine || gap < -oneWayDepth(size)) return false;
  if (edge.thickness() > 0) return true;
  // The end of an edge may be met from above, though the edge is a side or lies underneath.
  const Vec facing = edge.normalAt(point) * (dot(edge.normalAt(point), normal) < 0 ? -1 : 1);
  const Vec inward = unit(edge.at(0.5) - point);
  return dot(facing, up) > kOneWaySine && (hollow || !shape->contains(point + (facing + inward / 2) * kMinRadius));
}

bool Obstacle::stops(const Edge& edge, const Circle& circle, const Hit& hit) const {
  const double gap = length(edge.nearestTo(circle.centre) - circle.centre) - edge.thickness() - circle.radius;
  return stops(edge, hit.point, hit.normal, gap, circle.radius);
}

Hit Obstacle::firstStop(const Pose& pose, const Circle& circle, Vec motion) const {
  if (!oneWay) return sweep(pose, circle, motion);
  const Circle local{pose.toLocal(circle.centre) - shape->origin, circle.radius};
  Search search = Search::along(local.box().grown(shape->seam), pose.directionToLocal(motion));
  Hit first;
  walkEdges(search, [&](u32 index) {
    const Hit hit = sweepBothSides(local, search.motion, shape->edges[index]);
    if (hit.fraction >= first.fraction || !stops(shape->edges[index], local, hit)) return;
    first = {hit.fraction, pose.toWorld(hit.point + shape->origin), pose.directionToWorld(hit.normal), hit.curvature};
    search.limit = hit.fraction;
  });
  return first;
}

}  // namespace circlide
