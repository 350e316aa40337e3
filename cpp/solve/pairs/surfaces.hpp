#pragma once

// Walls and the edges of obstacles, as one kind of thing. A ball is measured against them afresh in every substep, so
// they may curve and turn.

#include <span>

#include "solve/slice.hpp"

namespace circlide {

/// How a ball lies to a surface, in world coordinates.
struct Proximity {
  double gap;
  /// Toward the ball, and on the surface.
  Vec normal{};
  Vec point{};
  /// Of the surface at that point.
  Vec velocity{};
  double angularVelocity = 0;
  /// Inside an arc: see `Hit::curvature`; and the velocity of its centre.
  double curvature = 0;
  Vec centreVelocity{};
  /// The point is an end of the edge.
  bool isEnd = false;
};

/// Lists for a body the surfaces that `area` reaches, as it moves by `motion`, in the rest of the slice.
void findSurfaces(Slice& slice, u32 body, const Circle& area, Vec motion);

/// Against a ball at `centre`, at the start of the current substep.
Proximity measureEdge(const Scene& scene, const DynamicBody& ball, const Surface& surface, Vec centre);
inline Proximity measure(const Scene& scene, const DynamicBody& ball, const Surface& surface, Vec centre) {
  if (surface.obstacle != kNone) return measureEdge(scene, ball, surface, centre);
  const double gap = depthIn(scene.roomFor(ball), surface.edge, centre);
  return {gap, wallNormal(surface.edge), centre - wallNormal(surface.edge) * (gap + ball.radius)};
}

/// How far a ball that touches the inside of an arc at a point can go, in a direction, before a straight edge takes
/// over. Infinite if none does.
double arcAhead(Slice& slice, const SurfaceList& nearby, const Surface& arc, Vec point, Vec direction);

/// An impact does not bounce if it is slower than what presses the two together makes in this time. A lively ball is
/// let hop lower, since it would otherwise lose most of its energy in the few slow impacts that it has.
inline double restingTimeOf(double restitution, const Slice& slice) {
  return max(kRestingTime * min((1 - restitution) * (1 / kLivelyMargin), 1.0), slice.substep.seconds);
}

/// Whether a gliding ball takes a surface with this normal as more of the one under it. The end of an edge faces a ball
/// that has sunk a little more steeply than the edge does.
inline bool continues(Vec under, Vec normal, bool isEnd, const DynamicBody& ball) {
  return dot(under, normal) > kSmoothCosine - (isEnd ? 1.5 * maxSinkOf(ball) / ball.solid().radius : 0);
}

/// The obstacle or wall.
inline Body ownerOf(const Scene& scene, const Surface& surface) {
  return surface.obstacle == kNone ? Body{.id = surface.edge}
                                   : static_cast<const Body&>(scene.obstacles[surface.obstacle]);
}

inline std::span<Surface> surfacesIn(Slice& slice, const SurfaceList& nearby) {
  return {slice.surfaces.data() + nearby.first, nearby.count};
}

/// What `motionBound` would be with its ball at `offset`, a substep after it was last brought up to date.
inline double motionBoundAt(const Slice& slice, const SurfaceList& nearby, Vec offset) {
  return nearby.motionBound + length(offset - nearby.measuredAt) + nearby.surfaceSpeed * slice.substep.seconds;
}

}  // namespace circlide
