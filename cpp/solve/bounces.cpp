// The bounces of SoftStep. They are taken one at a time, before the springs and outside their warm start, so each
// keeps momentum, and with restitution 1 energy, whatever else is going on.

#include <bit>

#include "solve/impact.hpp"
#include "solve/soft_step.hpp"

namespace circlide {

/// Returns whether any pair bounced.
bool SoftStep::bounceLinks() {
  const u32 before = bounces_.size();
  for (u32 index = 0; index < batches_.batches.size(); ++index) {
    Batch& batch = batches_.batches[index];
    const Difference velocity(gather(velocities.data(), batch.a), gather(velocities.data(), batch.b));
    const f32x4 closing = -(velocity.x * load<f32x4>(batch.normalX) + velocity.y * load<f32x4>(batch.normalY));
    // A pair that already bears a load takes a harder blow to bounce, which keeps the inside of a pile quiet.
    const f32x4 least = highest(load<f32x4>(batch.gap) * perSecond_, load<f32x4>(batch.impulse) + restingSpeed_);
    for (u32 lanes = signBits(closing > least); lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      BatchSurface& surface = batches_.surfaces[index];
      if (surface.restitution[lane] == 0) continue;
      const u32 a = batch.a[lane] / sizeof(f32x2);
      const u32 b = batch.b[lane] / sizeof(f32x2);
      const Vec normal = unit({batch.normalX[lane], batch.normalY[lane]});
      const Vec relative = widened(velocities[b]) - widened(velocities[a]);
      const auto speed = static_cast<float>(-dot(relative, normal));
      if (speed <= 0) continue;
      bounce(a, b, batch.share[lane],
             impactChange(relative, normal, speed, surface.restitution[lane], surface.friction[lane]),
             greater(batch.gap[lane], 0.0F) / speed);
      batch.pressed[lane] = 1;
      if (surface.bounceSpeed[lane] == 0) surface.bounceSpeed[lane] = speed;
    }
  }
  return bounces_.size() > before;
}

/// Returns whether any body bounced.
bool SoftStep::bouncePlanes() {
  const u32 before = bounces_.size();
  for (Plane& plane : planes) {
    if (plane.restitution == 0) continue;
    const Vec normal{plane.normalX, plane.normalY};
    const Vec velocity = widened(velocities[plane.body]);
    const double closing = -dot(velocity, normal);
    if (closing <= plane.load.normal + restingSpeed_) continue;
    const double gap = greater(plane.gap + dot(widened(travels[plane.body]), normal), 0.0);
    const double gained = -dot(widened(kick_ * weights_[plane.body]), normal);
    if ((closing + greater(gained, 0.0)) * substep_ <= gap) continue;
    // The speed and time of the impact under gravity: v² = u² + 2as, and s = (u + v) t / 2.
    const double speed = std::sqrt(greater(closing * closing + 2 * gained * perSecond_ * gap, 0.0));
    bounce(0, plane.body, 0, impactChange(velocity, unit(normal), speed, plane.restitution, plane.friction),
           static_cast<float>(2 * gap / (closing + speed)));
    plane.pressed = true;
    if (plane.bounceSpeed == 0) plane.bounceSpeed = static_cast<float>(speed);
  }
  return bounces_.size() > before;
}

/// Changes the velocity of `b` relative to `a`.
void SoftStep::bounce(u32 a, u32 b, float share, Vec change, float early) {
  for (const bool isA : {true, false}) {
    const u32 body = isA ? a : b;
    const f32x2 own = narrowed(change * (isA ? -share : 1.0 - share));
    const f32x2 pushed = velocities[body] - unpushed_[body];
    velocities[body] += own;
    unpushed_[body] = velocities[body] - pushed;
    bounces_.push({body, velocities[body], own, lesser(early, substep_)});
  }
}

/// Moves bodies to where a bounce at its true time leaves them, if nothing else has acted on either since.
void SoftStep::retimeBounces() {
  const auto undisturbed = [&](const Bounce& bounce) {
    const f32x2 weight = weights_[bounce.body];
    const f32x2 free = bounce.velocityAfter + (kick_ * weight - bounce.velocityAfter * (weight[0] > 0 ? drag_ : 0));
    return widened(velocities[bounce.body]) == widened(free);
  };
  for (u32 index = 0; index < bounces_.size(); ++index) {
    const Bounce& bounce = bounces_[index];
    if (undisturbed(bounce) && undisturbed(bounces_[index ^ 1])) travels[bounce.body] -= bounce.change * bounce.early;
  }
}

}  // namespace circlide
