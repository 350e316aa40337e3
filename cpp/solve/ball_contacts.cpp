#include "solve/ball_contacts.hpp"

#include <span>

#include "solve/creep.hpp"
#include "solve/rolling.hpp"

namespace circlide {
namespace {

/// Shares impulses between the bodies at the two ends.
[[gnu::always_inline]] inline void applyImpulses(f32x4* states, const Batch& batch, const Gathered& a,
                                                 const Gathered& b, f32x4 x, f32x4 y) {
  auto* bytes = reinterpret_cast<u8*>(states);
  const auto velocities = [](const Gathered& ends, u32 lane) {
    return pick<0, 1, 4, 5>(ends.rows[lane], ends.rows[lane + 1]);
  };
  const f32x4 low = zipLow(x, y);
  const f32x4 high = zipHigh(x, y);
  const f32x4 lowOfA = low * zipLow(batch.share, batch.share);
  const f32x4 highOfA = high * zipHigh(batch.share, batch.share);
  const auto [a0, a1, a2, a3] = batch.a;
  const auto [b0, b1, b2, b3] = batch.b;
  // Whole states are stored, since a later load of one would stall on a store of half.
  const auto storeTwo = [&](const Gathered& ends, u32 lane, u32 first, u32 second, f32x4 changed) {
    store(bytes + first, pick<0, 1, 6, 7>(changed, ends.rows[lane]));
    store(bytes + second, pick<2, 3, 6, 7>(changed, ends.rows[lane + 1]));
  };
  storeTwo(a, 0, a0, a1, velocities(a, 0) - lowOfA);
  storeTwo(a, 2, a2, a3, velocities(a, 2) - highOfA);
  storeTwo(b, 0, b0, b1, velocities(b, 0) + (low - lowOfA));
  storeTwo(b, 2, b2, b3, velocities(b, 2) + (high - highOfA));
}

/// Fills all but the impulses. Returns the sums of the inverse masses.
f32x4 describe(Batch& batch, const Bodies& bodies) {
  const auto* origins = reinterpret_cast<const u8*>(bodies.origins.data());
  const auto offset = [&](u32 lane) { return load<Vec>(origins + batch.b[lane]) - load<Vec>(origins + batch.a[lane]); };
  const f32x4 low = toSingles(offset(0), offset(1));
  const f32x4 high = toSingles(offset(2), offset(3));
  const auto [radiusA, inverseMassA, leastImpactA, frictionA] = Transposed({bodies.traits.data(), batch.a});
  const auto [radiusB, inverseMassB, leastImpactB, frictionB] = Transposed({bodies.traits.data(), batch.b});
  batch.offsetX = evens(low, high);
  batch.offsetY = odds(low, high);
  batch.reach = radiusA + radiusB;
  batch.share = inverseMassA / (inverseMassA + inverseMassB);
  batch.friction = (frictionA + frictionB) * 0.5F;
  batch.leastImpact = lowest(leastImpactA, leastImpactB);
  return inverseMassA + inverseMassB;
}

/// Looks up a lane's lasting contact, and returns the force on its b.
f32x2 recallForce(Slice& slice, u32 lane) {
  const u32 a = slice.bodies.details[slice.batches.bodyA(lane)].id;
  const u32 b = slice.bodies.details[slice.batches.bodyB(lane)].id;
  const u32 place = slice.batches.contacts[lane] = slice.scene.contacts.find(a, b);
  return place == kNone ? f32x2{} : slice.scene.contacts[place].force;
}

template <bool HasFriction, bool Spins>
[[gnu::noinline]] void solveBatches(Slice& slice) {
  const Creep<f32x4> creep(slice.substep.seconds);
  const auto beyond = splat<f32x4>(kOverRelaxation - 1);
  Bodies::Spin* spins = slice.bodies.spins.data();
  SpinBatch* spinBatch = slice.batches.spins.data();
  f32x4* states = slice.bodies.states.data();
  // Batches with hits are listed without a branch, each with a bit for each lane.
  slice.closingBatches.resize(slice.batches.all.size() + 1);
  u32* closing = slice.closingBatches.data();
  u32 index = 0;
  for (Batch& batch : slice.batches.all) {
    const Gathered a(states, batch.a);
    const Gathered b(states, batch.b);
    const auto [velocityX, velocityY, normalX, normalY, gap] = Relative(batch, a, b);
    const f32x4 before = batch.impulseX * normalX + batch.impulseY * normalY;
    const f32x4 parting = velocityX * normalX + velocityY * normalY;
    const f32x4 stopping = before - parting - where((before > 0) & (gap <= 0), parting * beyond);
    f32x4 impulse = creep.impulseAfter(before, stopping, gap, batch.reach);

    const i32x4 hits = (before <= 0) & (impulse > 0) & (stopping > batch.leastImpact) & (gap > -slopOf(batch.reach));
    impulse = where(~hits, impulse);
    *closing = index++ << 4 | signBits(hits);
    closing += signBits(hits) != 0 ? 1 : 0;

    f32x4 x = impulse * normalX;
    f32x4 y = impulse * normalY;
    if constexpr (HasFriction) {
      const f32x4 most = batch.friction * impulse;
      const f32x4 sticking = (batch.impulseX - velocityX) * normalY - (batch.impulseY - velocityY) * normalX;
      f32x4 grip = lowest(most, highest(-most, sticking));
      if constexpr (Spins) {
        SpinKernel kernel(spins, batch, *spinBatch++);
        grip = lowest(most, highest(-most, kernel.sticking(sticking)));
        kernel.turn(grip, impulse);
      }
      x += grip * normalY;
      y -= grip * normalX;
    }
    const f32x4 changeX = x - batch.impulseX;
    const f32x4 changeY = y - batch.impulseY;
    batch.impulseX = x;
    batch.impulseY = y;
    batch.peak = highest(batch.peak, impulse);
    applyImpulses(states, batch, a, b, changeX, changeY);
  }
  slice.closing.clear();
  for (const u32 listed : std::span(slice.closingBatches.data(), closing)) {
    forEachLane(listed % 16, [&](u32 lane) { slice.closing.push(listed / 16 * 4 + lane); });
  }
}

}  // namespace

double prepareContacts(Slice& slice) {
  f32x4 heaviest{};
  for (u32 index = 0; index < slice.batches.all.size(); ++index) {
    Batch& batch = slice.batches.all[index];
    const f32x4 inverseMass = describe(batch, slice.bodies);
    const f32x4 near = batch.reach + static_cast<float>(1.1 * kExitGap);
    std::array<f32x2, 4> forces{};
    forEachLane(batch.offsetX * batch.offsetX + batch.offsetY * batch.offsetY < near * near,
                [&](u32 lane) { forces[lane] = recallForce(slice, 4 * index + lane); });
    const f32x4 low = loadHalves(forces.data(), &forces[1]);
    const f32x4 high = loadHalves(&forces[2], &forces[3]);
    batch.impulseX = evens(low, high) * inverseMass;
    batch.impulseY = odds(low, high) * inverseMass;
    heaviest = highest(heaviest, magnitude(batch.impulseX) + magnitude(batch.impulseY));
  }
  return greater(greater(heaviest[0], heaviest[1]), greater(heaviest[2], heaviest[3]));
}

u32 addContact(Slice& slice, u32 a, u32 b, bool wasAsleep) {
  if (slice.bodies.details[a].id > slice.bodies.details[b].id) std::swap(a, b);
  const u32 lane = slice.batches.append(a, b);
  // This describes the batch's other lanes again, which does no harm.
  const double inverseMass = describe(slice.batches.of(lane), slice.bodies)[lane % 4];
  if (wasAsleep)
    slice.batches.setImpulse(lane, widened(recallForce(slice, lane)) * (inverseMass * slice.substep.seconds));
  if (slice.scene.spins) prepareSpin(slice, lane / 4, 1U << lane % 4);
  return lane;
}

void warmStartContacts(Slice& slice) {
  const auto seconds = static_cast<float>(slice.substep.seconds);
  f32x4* states = slice.bodies.states.data();
  for (Batch& batch : slice.batches.all) {
    batch.impulseX *= seconds;
    batch.impulseY *= seconds;
    applyImpulses(states, batch, {states, batch.a}, {states, batch.b}, batch.impulseX, batch.impulseY);
  }
}

void solveContacts(Slice& slice) {
  if (slice.scene.spins) return solveBatches<true, true>(slice);
  slice.hasFriction ? solveBatches<true, false>(slice) : solveBatches<false, false>(slice);
}

}  // namespace circlide
