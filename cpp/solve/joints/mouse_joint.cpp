#include "solve/joints/mouse_joint.hpp"

#include <algorithm>

#include "solve/pairs/manifolds.hpp"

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
    collideAt(slice, pair, placesOf(slice, pair), reach, 0);
    obstructed = std::ranges::any_of(slice.hulls.narrowPhase.manifolds(), [&](const Manifold& manifold) {
      return dot(manifold.normal, pair.a == body ? heading : -heading) > kRestingSine * length(heading);
    });
  });
  return obstructed;
}

/// The velocity that a hand wants of the point that it holds, and the acceleration that it may use.
std::pair<Vec, double> steer(Slice& slice, u32 body, Vec toHand) {
  SolverBodies& bodies = slice.bodies;
  const double seconds = slice.substep.seconds;
  if (bodies.haveSpins) bodies.strikeSpin(body, -bodies.spins[body].velocity * min(kGrabAngularDamping * seconds, 1.0));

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

}  // namespace

WideVec MouseJoint::solve(Slice& slice, const WideState&, bool) const {
  const double seconds = slice.substep.seconds;
  WideVec wanted{};
  f32x4 limit{};
  forEachLane(load<u32x4>(a) != 0, [&](u32 lane) {
    const Vec toHand = separation.at(lane) + targetVelocity.at(lane) * seconds;
    const auto [velocity, acceleration] = steer(slice, bodyA(lane), toHand);
    wanted.set(lane, velocity);
    limit[lane] = static_cast<float>(acceleration * seconds);
  });
  // Steering may have changed the velocities.
  return shortened(impulse - impulseFor(velocityOf(gather(slice.bodies)) + wanted), limit);
}

}  // namespace circlide
