#include "solve/contacts/ball_contacts.hpp"

#include <span>

#include "solve/contacts/creep.hpp"
#include "solve/contacts/rolling.hpp"

namespace circlide {
namespace {

/// Shares impulses between the bodies at the two ends.
[[gnu::always_inline]] inline void applyImpulses(f32x4* states, const Batch& batch, const WideVec& impulses) {
  const WideVec ofA = impulses * (0 - batch.share);
  scatterAdd(states, batch.a, ofA);
  scatterAdd(states, batch.b, impulses + ofA);
}

/// Fills all but the impulses. Returns the sums of the inverse masses.
[[gnu::always_inline]] inline f32x4 describe(Batch& batch, const SolverBodies& bodies) {
  const WideVec offset = bodies.originsBetween(batch.a, batch.b);
  const auto [radiusA, inverseMassA, minImpactA, frictionA] = Transposed({bodies.traits.data(), batch.a});
  const auto [radiusB, inverseMassB, minImpactB, frictionB] = Transposed({bodies.traits.data(), batch.b});
  batch.offsetX = offset.x;
  batch.offsetY = offset.y;
  batch.reach = radiusA + radiusB;
  batch.share = inverseMassA / (inverseMassA + inverseMassB);
  batch.friction = (frictionA + frictionB) * 0.5F;
  batch.maxGive = maxGiveOf(batch.reach);
  batch.minImpact = min(minImpactA, minImpactB);
  return inverseMassA + inverseMassB;
}

/// Looks up a lane's lasting contact, and returns the force on its b.
f32x2 recallForce(Slice& slice, u32 lane) {
  const u32 a = slice.bodies.ids[slice.batches.bodyA(lane)];
  const u32 b = slice.bodies.ids[slice.batches.bodyB(lane)];
  const u32 place = slice.batches.contacts[lane] = slice.scene.contacts.find(a, b);
  return place == kNone ? f32x2{} : slice.scene.contacts.forceAt(place);
}

/// Swaps the ends of the lanes in which a has the higher id. Returns the ids of a, and those of b.
[[gnu::always_inline]] inline std::pair<u32x4, u32x4> putLowerIdsFirst(Batch& batch, const u32* ids) {
  const auto idsOf = [&](const u32* ends) {
    const auto at = [&](u32 lane) { return ids[ends[lane] / sizeof(f32x4)]; };
    return u32x4{at(0), at(1), at(2), at(3)};
  };
  const u32x4 ofA = idsOf(batch.a);
  const u32x4 ofB = idsOf(batch.b);
  const auto a = load<u32x4>(batch.a);
  const auto b = load<u32x4>(batch.b);
  const i32x4 isInOrder = as<i32x4>(ofA) < as<i32x4>(ofB);
  store(batch.a, isInOrder ? a : b);
  store(batch.b, isInOrder ? b : a);
  return {min(ofA, ofB), max(ofA, ofB)};
}

/// Lifts the limit on creep where it would do harm. Creep is all that damps a heavy ball which stands on one or two
/// light ones. And in a jam, a contact that tried to recover would press ever harder.
void loosenOverloaded(Batch& batch, f32x4 load, const SolverBodies& bodies) {
  const i32x4 isOverloaded = load > batch.maxGive * (kStiffness / 2);
  if (signBits(isOverloaded) == 0) return;
  const f32x4 depth = batch.reach - length(WideVec{batch.offsetX, batch.offsetY});
  batch.maxGive = max(batch.maxGive, where(load > depth * (kMaxRecoveryLoads * kStiffness), depth));
  forEachLane(isOverloaded & (magnitude(batch.share - 0.5F) > 0.45F), [&](u32 lane) {
    const u32 heavier = (batch.share[lane] < 0.5F ? batch.a : batch.b)[lane] / sizeof(f32x4);
    if (!bodies.details[heavier].hemmed) batch.maxGive[lane] = batch.reach[lane] * kMaxGiveShare;
  });
}

/// Prepares some batches, and returns the greatest load in each lane.
f32x4 prepareBlock(Slice& slice, u32 begin, u32 count) {
  Batch* batches = &slice.batches.all[begin];
  std::array<Contacts::Lookup, kBlock> lookups;
  for (u32 at = 0; at < count; ++at)
    std::tie(lookups[at].first, lookups[at].second) = putLowerIdsFirst(batches[at], slice.bodies.ids.data());
  slice.scene.contacts.findAll({lookups.data(), count});

  f32x4 heaviest{};
  u32* places = &slice.batches.contacts[4 * begin];
  for (u32 at = 0; at < count; ++at) {
    Batch& batch = batches[at];
    const f32x4 inverseMass = describe(batch, slice.bodies);
    const f32x4 near = batch.reach + static_cast<float>(1.1 * kExitGap);
    const i32x4 isNear = batch.offsetX * batch.offsetX + batch.offsetY * batch.offsetY < near * near;
    store(places + 4 * at, lookups[at].places);
    batch.impulseX = where(isNear, lookups[at].force.x * inverseMass);
    batch.impulseY = where(isNear, lookups[at].force.y * inverseMass);
    batch.peak = magnitude(batch.impulseX) + magnitude(batch.impulseY);
    loosenOverloaded(batch, batch.peak, slice.bodies);
    heaviest = max(heaviest, batch.peak);
  }
  return heaviest;
}

/// The share of its impulse that each contact loses for parting so fast; see kMinUnloadingSpeed.
[[gnu::always_inline]] inline f32x4 unloadingOf(const Batch& batch, f32x4 parting,
                                                const SolverBodies::Details* details) {
  const auto sum = [&](u32 lane) {
    return details[batch.a[lane] / sizeof(f32x4)].restitution + details[batch.b[lane] / sizeof(f32x4)].restitution;
  };
  const f32x4 deadness = max(f32x4{}, 1 - f32x4{sum(0), sum(1), sum(2), sum(3)} * (0.5F / kDeadRestitution));
  return deadness * min(max(f32x4{}, parting * (1 / kMinUnloadingSpeed) - 1), wide(kMaxUnloading));
}

/// Replaces a batch's impulses, and returns the changes. It leaves alone the lanes that are about to hit, and gives
/// `listHits` a bit for each.
template <bool HasFriction, bool Spins, class ListHits>
[[gnu::always_inline]] inline WideVec solveBatch(Batch& batch, const Relative& pair, const Creep& creep, f32x4 recovery,
                                                 const SolverBodies::Details* details, SolverBodies::Spin* spins,
                                                 SpinBatch* spinBatch, ListHits listHits) {
  const auto [velocityX, velocityY, normalX, normalY, gap] = pair;
  const f32x4 before = batch.impulseX * normalX + batch.impulseY * normalY;
  const f32x4 parting = velocityX * normalX + velocityY * normalY;
  f32x4 stopping = before - parting - where((before > 0) & (gap <= 0), parting * (kOverRelaxation - 1));
  if (signBits((parting > kMinUnloadingSpeed) & (before > 0)) != 0) [[unlikely]]
    stopping -= where(gap > -2 * batch.maxGive, before * unloadingOf(batch, parting, details));
  const f32x4 unevenness = batch.share * 2 - 1;
  f32x4 impulse = creep.impulseAfter(before, stopping, gap, batch.maxGive, unevenness * unevenness * recovery);

  i32x4 hits = (before <= 0) & (impulse > 0) & (stopping > batch.minImpact);
  if (signBits(hits) != 0) [[unlikely]] {
    hits &= gap > -slopOf(batch.reach);
    impulse = where(~hits, impulse);
    listHits(signBits(hits));
  }

  f32x4 x = impulse * normalX;
  f32x4 y = impulse * normalY;
  if constexpr (HasFriction) {
    const f32x4 most = batch.friction * impulse;
    const f32x4 sticking = (batch.impulseX - velocityX) * normalY - (batch.impulseY - velocityY) * normalX;
    f32x4 tangentImpulse = min(most, max(-most, sticking));
    if constexpr (Spins) {
      SpinKernel kernel(spins, batch, *spinBatch);
      tangentImpulse = min(most, max(-most, kernel.sticking(sticking)));
      kernel.turn(tangentImpulse, impulse);
    }
    x += tangentImpulse * normalY;
    y -= tangentImpulse * normalX;
  }
  batch.peak = max(batch.peak, impulse);
  return {x - std::exchange(batch.impulseX, x), y - std::exchange(batch.impulseY, y)};
}

/// A run is taken in three short loops. One long loop would be a longer chain of dependent instructions than a
/// processor can look past.
template <bool HasFriction, bool Spins>
[[gnu::noinline]] void solveBatches(Slice& slice) {
  const Creep creep(slice.substep.seconds);
  const f32x4 recovery = wide(kRecoveryShare * slice.scene.jam.vigour());

  f32x4* states = slice.bodies.states.data();
  SolverBodies::Spin* spins = slice.bodies.spins.data();
  const SolverBodies::Details* details = slice.bodies.details.data();
  Batch* batches = slice.batches.all.data();
  SpinBatch* spinBatches = slice.batches.spins.data();
  // Batches with hits are listed without a call, each with a bit for each lane.
  slice.closingBatches.resize(slice.batches.all.size());
  u32* closing = slice.closingBatches.data();
  std::array<Relative, Batches::kMaxRun> pairs;
  std::array<WideVec, Batches::kMaxRun> changes;
  u32 first = 0;
  for (const u32 count : slice.batches.runs) {
    Batch* run = batches + first;
    for (u32 at = 0; at < count; ++at) pairs[at] = Relative(run[at], states);
    for (u32 at = 0; at < count; ++at) {
      changes[at] = solveBatch<HasFriction, Spins>(run[at], pairs[at], creep, recovery, details, spins,
                                                   Spins ? spinBatches + first + at : nullptr,
                                                   [&](u32 lanes) { *closing++ = (first + at) << 4 | lanes; });
    }
    for (u32 at = 0; at < count; ++at) applyImpulses(states, run[at], changes[at]);
    first += count;
  }
  slice.closing.clear();
  for (const u32 listed : std::span(slice.closingBatches.data(), closing)) {
    forEachLane(listed % 16, [&](u32 lane) { slice.closing.push(listed / 16 * 4 + lane); });
  }
}

}  // namespace

double prepareBallContacts(Slice& slice) {
  f32x4 heaviest{};
  const u32 count = slice.batches.all.size();
  slice.scene.contacts.prefetchFor(4 * count);
  for (u32 begin = 0; begin < count; begin += kBlock) {
    heaviest = max(heaviest, prepareBlock(slice, begin, min(count - begin, kBlock)));
  }
  return max(max(heaviest[0], heaviest[1]), max(heaviest[2], heaviest[3]));
}

u32 addContact(Slice& slice, u32 a, u32 b, bool wasAsleep) {
  if (slice.bodies.ids[a] > slice.bodies.ids[b]) std::swap(a, b);
  const u32 lane = slice.batches.append(a, b);
  // This describes the batch's other lanes again, which does no harm.
  const double inverseMass = describe(slice.batches.of(lane), slice.bodies)[lane % 4];
  if (wasAsleep)
    slice.batches.setImpulse(lane, widened(recallForce(slice, lane)) * (inverseMass * slice.substep.seconds));
  if (slice.scene.spins) prepareSpin(slice, lane / 4, 1U << lane % 4);
  return lane;
}

void warmStartBallContacts(Slice& slice) {
  const auto seconds = static_cast<float>(slice.substep.seconds);
  f32x4* states = slice.bodies.states.data();
  for (Batch& batch : slice.batches.all) {
    batch.impulseX *= seconds;
    batch.impulseY *= seconds;
    batch.peak *= seconds;
    applyImpulses(states, batch, {batch.impulseX, batch.impulseY});
  }
}

void solveBallContacts(Slice& slice) {
  if (slice.scene.spins) return solveBatches<true, true>(slice);
  slice.hasFriction ? solveBatches<true, false>(slice) : solveBatches<false, false>(slice);
}

}  // namespace circlide
