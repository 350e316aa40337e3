#pragma once

// The narrow phase of a slice. A pair's manifolds are found when the slice begins, and again only if the two move a
// stride from there. A place is a displacement since the slice began.

#include "solve/slice.hpp"

namespace circlide {

using Places = std::pair<Move, Move>;

inline const Trajectory& trajectoryOf(const Slice& slice, const HullPair& pair) {
  return slice.scene.obstacles[pair.obstacle].trajectoryFor(slice.sceneBody(pair.a));
}

inline Places velocitiesOf(const Slice& slice, const HullPair& pair) {
  return {slice.bodies.motion(pair.a),
          pair.obstacle == kNone ? slice.bodies.motion(pair.b) : trajectoryOf(slice, pair).rate};
}

inline Places placesOf(const Slice& slice, const HullPair& pair) {
  return {slice.bodies.place(pair.a),
          pair.obstacle == kNone ? slice.bodies.place(pair.b) : trajectoryOf(slice, pair).rate * slice.elapsed()};
}

/// Where a body is at a place, and where the b end of a pair is.
Pose poseAt(const Slice& slice, u32 body, const Move& place);
Pose partnerPoseAt(const Slice& slice, const HullPair& pair, const Move& place);

/// Runs `hulls.narrowPhase` on a pair. Returns the way from b's centre to a's.
Vec collideAt(Slice& slice, const HullPair& pair, const Places& places, double margin, double horizon);

/// Lists the pairs that will be stale by the end of this substep: the fast ones in `closing`, and the others in
/// `outrun`.
void findMovingPairs(Slice& slice);
/// After the move, updates the latter.
void updateOutrunManifolds(Slice& slice);

/// Finds new manifolds for the pairs that were marked stale, where they are now or at the places given. Those take over
/// the impulses of the old.
void updateManifolds(Slice& slice);
void updateManifolds(Slice& slice, Callback<Places(const HullPair&)> placesFor);

/// Whether a manifold is a ghost: the corner of a piece that lies flush behind a plane which one of the two touches.
/// The body cannot reach that corner while the plane holds it, and would trip on every seam of a floor if it felt it.
bool isAtSeam(Slice& slice, const HullPair& pair, const Manifold& manifold);

/// Calls `visit(arm, impulse)` for each point that bears a load, and returns the torque of rolling friction.
double forEachLoad(Slice& slice, const HullPair& pair, Callback<void(Vec, Vec)> visit);

}  // namespace circlide
