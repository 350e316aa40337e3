#include "solve/joints/grabs.hpp"

#include <algorithm>

#include "solve/pairs/hull_motion.hpp"

namespace circlide {
namespace {

/// Whether a body would reach another within `reach` px, going that way.
bool isObstructed(Slice& slice, u32 body, Vec heading, double reach) {
  const SolverBodies& bodies = slice.bodies;
  bool obstructed = false;
  slice.batches.forEachOf(body, [&](u32 lane, u32 other) {
    const Vec between = bodies.position(other) - bodies.position(body);
    obstructed |= dot(between, heading) > 0 && length(between) < slice.batches.of(lane).reach[lane % 4] + reach;
  });
  slice.hulls.forEachOf(body, [&](u32 index, u32 other) {
    if (other == 0 || obstructed) return;
    const HullPair& pair = slice.hulls.all[index];
    const auto [placeA, placeB] = placesOf(slice, pair);
    if (pair.clearance - travelOf(pair, placeA - pair.placeA, placeB - pair.placeB) > reach) return;
    findPoints(slice, pair, placeA, placeB, 0, reach, 0);
    obstructed = std::ranges::any_of(slice.hulls.found, [&](const HullPoint& point) {
      return dot(point.normal.direction, pair.a == body ? heading : -heading) > kRestingSine * length(heading);
    });
  });
  return obstructed;
}

}  // namespace

Steering steer(Slice& slice, u32 body, const Spring& grab, Vec between) {
  SolverBodies& bodies = slice.bodies;
  const double seconds = slice.substep.seconds;
  bodies.strikeSpin(body, -bodies.spins[body].velocity * min(kGrabAngularDamping * seconds, 1.0));

  const Vec toHand = between - grab.lag * (1 - slice.fractionOfStep());
  const double distance = length(toHand);
  // It must be able to stop in time, with half of its force.
  const double speed = std::min({kGrabRate * distance, std::sqrt(kMaxGrabAcceleration * distance), kMaxGrabSpeed});
  const double weight = length(slice.scene.gravity) * std::abs(bodies.gravityScale(body));
  const double reach = 2 * max(length(bodies.velocity(body)), speed) * seconds + kExitGap;
  if (!isObstructed(slice, body, toHand, reach)) return {unit(toHand) * speed, kMaxGrabAcceleration + weight};

  const double excess = length(bodies.velocity(body)) - kMaxShovingSpeed;
  if (excess > 0) bodies.strike(body, unit(bodies.velocity(body)) * -excess);
  return {unit(toHand) * min(speed, kMaxShovingSpeed), kMaxShovingAcceleration + weight};
}

}  // namespace circlide
