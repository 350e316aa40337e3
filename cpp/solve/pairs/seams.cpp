// Hiding the inner edges between flush pieces.

#include "narrow/convex_pair.hpp"
#include "shapes/curves.hpp"
#include "solve/pairs/manifolds.hpp"

namespace circlide {
namespace {

/// How far a convex piece reaches from its pose's pivot, in a direction of the world.
double reachOf(Fan fan, Vec origin, const Pose& pose, Vec direction) {
  const Vec local = pose.directionToLocal(direction);
  return reachOf(fan, local) + dot(origin - pose.anchor, local);
}

/// The gap between a manifold's two pieces along an axis from a to b, where they were measured.
double separationAlong(const Slice& slice, const HullPair& pair, const Manifold& manifold, Vec axis) {
  const Pose poseB = partnerPoseAt(slice, pair, pair.placeB);
  double reach =
      slice.hullOf(pair.a).reachOf(manifold.pieceA, poseAt(slice, pair.a, pair.placeA).directionToLocal(axis));
  if (pair.isSurface()) {
    const Shape& shape = *slice.scene.obstacles[pair.obstacle].shape;
    std::array<Corner, 4> corners;
    reach += reachOf(fanOf(shape.edges[manifold.pieceB], corners), shape.origin, poseB, -axis);
  } else if (slice.bodies.details[pair.b].rigid) {
    reach += slice.hullOf(pair.b).reachOf(manifold.pieceB, poseB.directionToLocal(-axis));
  } else {
    reach += slice.sceneBody(pair.b).radius;
  }
  return -dot(pair.between, axis) - reach;
}

}  // namespace

bool isAtSeam(Slice& slice, const HullPair& pair, const Manifold& manifold) {
  const auto isSharp = [&](u32 body) { return slice.bodies.details[body].rigid && slice.hullOf(body).isSharp; };
  const bool mayBeFlush = pair.isSurface() ? pair.obstacle != kNone : isSharp(pair.a) || isSharp(pair.b);
  const bool isWide =
      manifold.count == 2 && largestAxis(manifold.points[1].at - manifold.points[0].at) > 2 * pair.stride;
  if (manifold.count == 0 || isWide || !mayBeFlush) return false;
  const double graze = min<double>(kMaxGraze, pair.stride);
  bool isHidden = false;
  for (const u32 body : {pair.a, pair.b}) {
    const Vec arm = manifold.points[0].at + (body == pair.a ? Vec{} : pair.between);
    slice.hulls.forEachOf(body, [&](u32 index, u32) {
      if (isHidden) return;
      const HullPair& other = slice.hulls.all[index];
      slice.hulls.forEachContact(other, [&](const ContactConstraint& contact) {
        const Manifold& plane = contact.manifold;
        if (isHidden || plane.count == 0) return;
        const Vec away = body == other.a ? plane.normal : -plane.normal;
        const Vec axis = body == pair.a ? away : -away;
        // The steeper a corner would turn the body, the further it may stand out from the plane.
        const double steepness = 1 - dot(axis, manifold.normal);
        const double height = dot(plane.points[0].at + (body == other.a ? Vec{} : other.between) - arm, away);
        if (steepness < kFlush * kFlush || height > 2 * other.stride + kMinStride) return;
        // The corner is hidden if its piece lies no deeper, along the plane's normal, than the plane itself.
        const double floor =
            max(plane.gap(), other.isSurface() ? -2.0 * pair.stride : -graze) - graze * min(steepness, 1.0) - kFlush;
        isHidden = manifold.gap() >= floor && separationAlong(slice, pair, manifold, axis) >= floor;
      });
    });
  }
  return isHidden;
}

}  // namespace circlide
