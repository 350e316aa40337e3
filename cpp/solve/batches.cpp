#include "solve/batches.hpp"

#include <array>
#include <bit>

namespace circlide {
namespace {

constexpr u32 kColours = 32;

/// Turns the offsets and reaches that were parked in the normals and gaps into the real ones. A normal stays fixed for
/// the slice, so it is taken where the two will meet if they keep their course, or else where they pass closest. One
/// taken at the start would send a glancing blow the wrong way, and stop a ball that was going to miss.
void aim(Batch& batch, const f32x2* velocities, float seconds) {
  const auto x = load<f32x4>(batch.normalX);
  const auto y = load<f32x4>(batch.normalY);
  const auto reach = load<f32x4>(batch.startGap);
  const Difference velocity(gather(velocities, batch.a), gather(velocities, batch.b));
  const f32x4 squaredSpeed = velocity.x * velocity.x + velocity.y * velocity.y + 1e-20F;
  const f32x4 across = x * velocity.y - y * velocity.x;
  const f32x4 spare = highest(f32x4{}, reach * reach * squaredSpeed - across * across);
  const f32x4 untilMet = (-(x * velocity.x + y * velocity.y) - squareRoot(spare)) / squaredSpeed;
  const f32x4 time = lowest(splat<f32x4>(seconds), highest(f32x4{}, untilMet));
  const f32x4 metX = x + velocity.x * time;
  const f32x4 metY = y + velocity.y * time;
  const f32x4 scale = 1 / squareRoot(metX * metX + metY * metY + 1e-36F);
  const f32x4 gap = highest((x * metX + y * metY) * scale - reach, -load<f32x4>(batch.gap));
  store(batch.normalX, metX * scale);
  store(batch.normalY, metY * scale);
  store(batch.startGap, gap);
  store(batch.gap, gap);
}

}  // namespace

void Batches::build(Array<Link>& links, const Array<f32x2>& velocities, float seconds, float substep) {
  // Greedy colouring. A link that finds every colour taken gets a batch to itself.
  coloursUsed_.reset(velocities.size());
  u32* used = coloursUsed_.data();
  std::array<u32, kColours + 1> next{};
  float friction = 0;
  float restitution = 0;
  for (Link& link : links) {
    const u32 taken = used[link.a] | used[link.b];
    const u32 colour = ~taken & (taken + 1);
    used[link.a] |= colour;
    used[link.b] |= colour;
    link.place = static_cast<u32>(std::countr_zero(colour));
    ++next[link.place];
    friction += link.friction;
    restitution += link.restitution;
  }
  hasFriction = friction > 0;
  hasBounce = restitution > 0;
  next[kColours] *= 4;
  u32 lanes = 0;
  for (u32& place : next) {
    const u32 count = (place + 3) & ~3U;
    place = lanes;
    lanes += count;
  }

  batches.reset(lanes / 4);
  const bool hasSurfaces = hasFriction || hasBounce;
  surfaces.reset(hasSurfaces ? lanes / 4 : 0);
  for (Link& link : links) {
    const u32 place = next[link.place];
    next[link.place] += link.place == kColours ? 4 : 1;
    link.place = place;
    const u32 lane = place % 4;
    Batch& batch = batches[place / 4];
    batch.a[lane] = link.a * sizeof(f32x2);
    batch.b[lane] = link.b * sizeof(f32x2);
    batch.normalX[lane] = link.offset[0];
    batch.normalY[lane] = link.offset[1];
    batch.share[lane] = link.share;
    batch.startGap[lane] = link.reach;
    batch.gap[lane] = link.mostOverlap;
    batch.impulse[lane] = link.load.normal * substep;
    if (!hasSurfaces) continue;
    BatchSurface& surface = surfaces[place / 4];
    surface.friction[lane] = link.friction;
    surface.tangentImpulse[lane] = link.load.tangent * substep;
    surface.restitution[lane] = link.restitution;
  }
  for (Batch& batch : batches) aim(batch, velocities.data(), seconds);
}

}  // namespace circlide
