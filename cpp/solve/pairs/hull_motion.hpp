#pragma once

// How the two of a pair move. These are asked for every pair in every substep, and so are inline.

#include "solve/slice.hpp"

namespace circlide {

inline const Trajectory& trajectoryOf(const Slice& slice, const HullPair& pair) {
  return slice.scene.obstacles[pair.obstacle].trajectoryFor(slice.sceneBody(pair.a));
}

/// The displacements since the slice began. `time` is a fraction of the substep.
[[gnu::always_inline]] inline std::pair<Move, Move> placesOf(const Slice& slice, const HullPair& pair,
                                                             double time = 0) {
  if (pair.obstacle == kNone) return {slice.bodies.place(pair.a), slice.bodies.place(pair.b)};
  return {slice.bodies.place(pair.a),
          trajectoryOf(slice, pair).rate * (slice.substep.seconds * (slice.substepsDone + time))};
}

[[gnu::always_inline]] inline Couple velocitiesOf(const Slice& slice, const HullPair& pair) {
  const SolverBodies& bodies = slice.bodies;
  return {bodies, pair.a, pair.b, bodies.motion(pair.a),
          pair.obstacle == kNone ? bodies.motion(pair.b) : trajectoryOf(slice, pair).rate};
}

/// Finds a pair's points anew if it has moved too far for them. Returns the displacements from where it was measured.
[[gnu::always_inline]] inline std::pair<Move, Move> refreshPoints(Slice& slice, HullPair& pair) {
  const auto [placeA, placeB] = placesOf(slice, pair);
  const double travel = travelOf(pair, placeA - pair.placeA, placeB - pair.placeB);
  if (pair.clearance == -kInfinity || travel > max(pair.clearance - kStride, kStride)) replacePoints(slice, pair);
  return {placeA - pair.placeA, placeB - pair.placeB};
}

}  // namespace circlide
