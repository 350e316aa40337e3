#include "scene/collider.hpp"

#include "narrow/hollow.hpp"
#include "narrow/shape_circle.hpp"
#include "shapes/outline.hpp"

namespace circlide {

Meeting Collider::meet(const Pose& pose, const Circle& circle, Detail detail, double limit) const {
  const Circle local{pose.toLocal(circle.centre), circle.radius};
  const Meeting meeting = hollow ? meetOutline(*shape, local, limit) : circlide::meet(*shape, local, detail, limit);
  return {meeting.gap, pose.directionToWorld(meeting.normal), pose.toWorld(meeting.point)};
}

Hit Collider::sweep(const Pose& pose, const Circle& circle, Vec motion) const {
  const Circle local{pose.toLocal(circle.centre), circle.radius};
  motion = pose.directionToLocal(motion);
  const Hit hit = hollow ? sweepOutline(local, motion, *shape) : circlide::sweep(local, motion, *shape);
  return {hit.fraction, pose.toWorld(hit.point), pose.directionToWorld(hit.normal), hit.curvature};
}

void Collider::walkEdges(Search& search, Callback<void(u32)> visit) const {
  if (hollow) return walkOutline(*shape, search, visit);
  shape->walkEdges(&Part::surface, search, [&](const Part&, u32 edge) { visit(edge); });
}

Box Collider::boxAt(const Pose& pose) const {
  if (shape->parts.empty()) return {};
  const auto [low, high] = shape->searchBox();
  Box box;
  for (const Vec corner : {low, Vec{high.x, low.y}, high, Vec{low.x, high.y}}) {
    box = box.joined(Box::at(pose.toWorld(corner)));
  }
  return box.grown(0x1p-48 * (box.magnitude() + largestAxis(pose.shift)));
}

Box Collider::boxOver(const Pose& from, const Move& move) const {
  if (shape->parts.empty()) return {};
  const Box box = boxAt(from);
  const double reach = length(max(magnitude(box.low - from.pivot()), magnitude(box.high - from.pivot())));
  const Box turning = box.grown(reach * min(std::abs(move.angle), 2.0));
  return turning.joined(turning.moved(move.shift));
}

}  // namespace circlide
