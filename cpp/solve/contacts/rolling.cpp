#include "solve/contacts/rolling.hpp"

namespace circlide {
namespace {

/// In a corner, the surfaces share a ball's weight and its friction in so many passes.
constexpr u32 kCornerPasses = 16;

}  // namespace

void prepareSpin(Slice& slice, u32 index, u32 lanes) {
  const SolverBodies& bodies = slice.bodies;
  const Batch& batch = slice.batches.all[index];
  slice.batches.spins.extend(index + 1, {});
  SpinBatch& spin = slice.batches.spins[index];
  const Transposed a({bodies.traits.data(), batch.a});
  const Transposed b({bodies.traits.data(), batch.b});
  const f32x4 inertiaA = Transposed({bodies.spins.data(), batch.a}).fourth;
  const f32x4 inertiaB = Transposed({bodies.spins.data(), batch.b}).fourth;
  const f32x4 inverseInertia = inertiaA + inertiaB;
  const f32x4 mass = 1 / (a.second + b.second);
  spin.radiusA = a.first;
  spin.radiusB = b.first;
  spin.turnA = inertiaA * mass * a.first;
  spin.turnB = inertiaB * mass * b.first;
  spin.slipShare = 1 / (1 + spin.turnA * a.first + spin.turnB * b.first);
  spin.rollingShare = where(inverseInertia > 0, inertiaA / inverseInertia);

  f32x4 rollingFriction{};
  for (u32 lane = 0; lane < 4; ++lane) {
    rollingFriction[lane] = bodies.details[batch.a[lane] / sizeof(f32x4)].rollingFriction +
                            bodies.details[batch.b[lane] / sizeof(f32x4)].rollingFriction;
  }
  spin.rollingFriction = rollingFriction * 0.5F * min(a.first, b.first) * (inverseInertia * mass);

  const Relative pair(batch, bodies.states.data());
  const f32x4 tangentImpulse = batch.impulseX * pair.normalY - batch.impulseY * pair.normalX;
  forEachLane(lanes & signBits((batch.impulseX != 0) | (batch.impulseY != 0)), [&](u32 lane) {
    const float torque = slice.scene.contacts.loadOf(slice.batches.contacts[4 * index + lane]).torque;
    spin.tangentImpulse[lane] = tangentImpulse[lane];
    spin.rollingImpulse[lane] = torque * inverseInertia[lane] * static_cast<float>(slice.substep.seconds);
  });
}

void warmStartSpin(Slice& slice) {
  slice.batches.spins.clear();
  for (u32 index = 0; slice.scene.spins && index < slice.batches.all.size(); ++index) {
    prepareSpin(slice, index, 0xF);
    const SpinBatch& spin = slice.batches.spins[index];
    const f32x4 ofA = spin.tangentImpulse * spin.turnA - spin.rollingImpulse * spin.rollingShare;
    const f32x4 ofB = spin.tangentImpulse * spin.turnB + spin.rollingImpulse * (1 - spin.rollingShare);
    for (u32 lane = 0; lane < 4; ++lane) {
      slice.bodies.spins[slice.batches.bodyA(4 * index + lane)].velocity += ofA[lane];
      slice.bodies.spins[slice.batches.bodyB(4 * index + lane)].velocity += ofB[lane];
    }
  }
}

Vec strikeWithFriction(Slice& slice, u32 a, u32 b, Vec velocity, Vec normal, double push, double friction) {
  SolverBodies& bodies = slice.bodies;
  const Vec tangent = outward(normal);
  const double most = friction * push;
  if (!slice.scene.spins) return normal * push - tangent * clamp(dot(velocity, tangent), -most, most);

  const double mass = 1 / ((a == 0 ? 0.0 : bodies.traits[a].inverseMass) + bodies.traits[b].inverseMass);
  const auto turnOfBody = [&](u32 body) {
    return bodies.spins[body].inverseInertia * mass * bodies.traits[body].radius;
  };
  double slip = dot(velocity, tangent);
  double give = 1;
  for (const u32 body : {a, b}) {
    slip += bodies.spins[body].velocity * bodies.traits[body].radius;
    give += turnOfBody(body) * bodies.traits[body].radius;
  }
  const double tangentImpulse = clamp(-slip / give, -most, most);
  for (const u32 body : {a, b}) bodies.strikeSpin(body, tangentImpulse * turnOfBody(body));
  return normal * push + tangent * tangentImpulse;
}

/// With u for the speed of the rim, a tangent impulse G and a rolling one B add G to the velocity and k (G + B) to u.
/// k is 2 for a disc, and less for one that a joint has given more inertia.
Move rollOn(std::span<RollingContact> contacts, const DynamicBody& ball, double gyration, const Move& free) {
  const double radius = ball.solid().radius;
  const double k = radius * radius / gyration;
  Vec velocity = free.shift;
  double rim = free.angle * radius;
  Vec frictionGain{};
  for (u32 pass = contacts.size() > 1 ? kCornerPasses : 1; pass > 0; --pass) {
    for (RollingContact& contact : contacts) {
      const double push = max(contact.push + contact.minSpeed - dot(velocity, contact.normal), 0.0);
      velocity += contact.normal * (push - std::exchange(contact.push, push));

      // The slip and the roll without this contact. Both end if slip + G + k (G + B) = 0 = roll + k (G + B).
      const Vec tangent = outward(contact.normal);
      rim -= k * (contact.tangentImpulse + contact.rollingImpulse);
      const double slip = dot(velocity - contact.velocity.shift, tangent) - contact.tangentImpulse + rim;
      const double roll = rim - contact.velocity.angle * radius;
      const double maxFriction = contact.friction * push;
      const double maxRolling = ball.rollingFriction * push;
      const double rollingImpulse = clamp(slip - (1 + 1 / k) * roll, -maxRolling, maxRolling);
      const double tangentImpulse = clamp(-(slip + k * rollingImpulse) / (1 + k), -maxFriction, maxFriction);
      contact.rollingImpulse = clamp(-roll / k - tangentImpulse, -maxRolling, maxRolling);

      const Vec change = tangent * (tangentImpulse - std::exchange(contact.tangentImpulse, tangentImpulse));
      velocity += change;
      frictionGain += change;
      rim += k * (contact.tangentImpulse + contact.rollingImpulse);
    }
  }
  return {frictionGain, rim / radius - free.angle};
}

}  // namespace circlide
