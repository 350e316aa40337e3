#include "solve/contacts/contact_solver.hpp"

#include "solve/pairs/manifolds.hpp"

namespace circlide {
namespace {

enum class Pass : u8 { Solve, Relax };

template <Pass Which, bool OnSurfaces>
[[gnu::noinline]] void solveBatches(Slice& slice) {
  HullPairs& hulls = slice.hulls;
  const f32x4 perSecond = wide(1 / slice.substep.seconds);
  const f32x4 biasRate = wide(softnessOf(slice).biasRate);
  const f32x4 restingSubsteps = perSecond * wide(kRestingTime);
  const f32x4 elapsed = wide(slice.elapsed());
  for (ContactBatch& batch : hulls.graphs[OnSurfaces].batches) {
    WideState state = batch.gather(slice.bodies);
    if constexpr (OnSurfaces) batch.addSurface(state, elapsed);
    const ContactBatch::PerPoint gaps = batch.gaps(state);
    const ContactBatch::PerPoint speeds = batch.speeds(state);
    // A pair that bears a load takes a harder blow, which keeps the inside of a heap quiet.
    const f32x4 minImpact = OnSurfaces ? batch.minImpact : batch.minImpact + batch.load() * restingSubsteps;
    i32x4 arrive{};
    const auto targetOf = [&](const ContactBatch::Point& point, f32x4 gap, f32x4 speed) {
      // A point that is apart is speculative: it may close its gap, and no more.
      f32x4 target = max(gap, f32x4{}) * -perSecond;
      if constexpr (Which == Pass::Solve && !OnSurfaces) {
        // It springs back by at most half again what its load presses it in, so overlap alone flings nothing.
        const f32x4 give = point.compliance * point.impulse;
        target += min(min(gap, f32x4{}) * -biasRate, give * 1.5F) - give;
      }
      const i32x4 arrives = (point.impulse == 0) & (speed < min(target, -minImpact)) & (gap > -batch.slop);
      arrive |= arrives;
      return arrives ? speed + speed : target;
    };
    batch.apply(slice.bodies, batch.solve(state, {targetOf(batch.points[0], gaps[0], speeds[0]),
                                                  targetOf(batch.points[1], gaps[1], speeds[1])}));
    batch.peak = max(batch.peak, batch.load());
    if constexpr (Which == Pass::Solve) {
      forEachLane(arrive, [&](u32 lane) { hulls.closing.push(batch.pairs[lane]); });
    } else if constexpr (OnSurfaces) {
      forEachLane(min(gaps[0], gaps[1]) < wide(-kSupportGap), [&](u32 lane) {
        slice.bodies.displace(batch.bodyA(lane), batch.separation(lane, gaps, wide(kMaxGraze)).first);
      });
    }
  }
}

/// px. Between rigid bodies it is the smaller that rolls. A ball has its own, and feels none unless it turns.
double rollingFrictionOf(const Slice& slice, const HullPair& pair, const Manifold& manifold) {
  const SolverBodies& bodies = slice.bodies;
  const Vec arm = (manifold.points[0].at + manifold.points[manifold.count - 1].at) / 2;
  const double ofA = bodies.details[pair.a].rollingFriction;
  const double ofB = bodies.details[pair.b].rollingFriction;
  if (pair.isSurface()) return ofA * length(arm);
  if (bodies.details[pair.b].rigid) return (ofA + ofB) / 2 * min(length(arm), length(arm + pair.between));
  return bodies.spins[pair.b].inverseInertia > 0 ? ofB * bodies.traits[pair.b].radius : 0;
}

}  // namespace

void ContactBatch::prepare(u32 lane, const Manifold& manifold, Vec between, const Move& placeA, const Move& placeB,
                           double compliance) {
  const auto set = [&](f32x4& lanes, double value) { lanes[lane] = static_cast<float>(value); };
  // Each returns or takes the levers of a row, on a and on b.
  const auto layRow = [&](Row& row, Vec arm, Vec direction) {
    const Vec levers{cross(arm, direction), cross(arm + between, direction)};
    set(row.leverA, levers.x);
    set(row.leverB, levers.y);
    set(row.impulse, 0);
    return levers;
  };
  const Vec turning{turnA[lane], turnB[lane]};
  const auto inverseMass = [&](Vec first, Vec second) { return 1 + dot(first * second, turning); };

  turns = true;
  normal.set(lane, manifold.normal);
  std::array<Vec, 2> levers;
  Vec diagonal{};
  for (u32 index = 0; index < 2; ++index) {
    Point& point = points[index];
    const auto [arm, gap] = manifold.points[index];
    levers[index] = layRow(point, arm, manifold.normal);
    const double own = inverseMass(levers[index], levers[index]);
    const bool isUsed = index < manifold.count;
    diagonal[index] = own * (1 + compliance);
    set(point.mass, isUsed ? 1 / diagonal[index] : 0);
    set(point.compliance, own * compliance);
    // A point that is not used is too far off ever to touch.
    set(point.baseGap, isUsed ? gap - dot(placeB.at(arm + between) - placeA.at(arm), manifold.normal) : kMaxHullSize);
  }
  const double mutual = manifold.count == 2 ? inverseMass(levers[0], levers[1]) : 0;
  const double perDeterminant = 1 / (diagonal.x * diagonal.y - mutual * mutual);
  set(coupling, mutual);
  set(blockMass, diagonal.y * perDeterminant);
  set(blockCoupling, mutual * perDeterminant);

  const Vec sliding = layRow(tangent, manifold.points[0].at, outward(manifold.normal));
  set(tangent.mass, 1 / inverseMass(sliding, sliding));
  set(rollingMass, turning.x + turning.y > kMinNumber ? 1 / (turning.x + turning.y) : 0);
  set(rollingImpulse, 0);
}

void prepareContact(Slice& slice, const HullPair& pair, const ContactConstraint& contact) {
  ContactBatch& batch = slice.hulls.batchOf(pair, contact);
  const u32 lane = contact.lane();
  batch.prepare(lane, contact.manifold, pair.between, pair.placeA, pair.placeB,
                pair.isSurface() ? kRigidCompliance : softnessOf(slice).compliance);
  batch.pairs[lane] = static_cast<u32>(&pair - slice.hulls.all.data());
  batch.friction[lane] = pair.friction;
  batch.minImpact[lane] = pair.minImpact;
  // Over a stride, a turning corner may dip this far below its tangent.
  batch.slop[lane] = pair.stride / 8;
  if (contact.manifold.count > 0)
    batch.rollingFriction[lane] = static_cast<float>(rollingFrictionOf(slice, pair, contact.manifold));
  if (pair.obstacle == kNone) return;
  const Move velocity = velocitiesOf(slice, pair).second;
  batch.surfaceVelocity.set(lane, velocity.shift);
  batch.surfaceSpin[lane] = static_cast<float>(velocity.angle);
}

void warmStartContacts(Slice& slice) {
  for (auto& graph : slice.hulls.graphs) {
    for (ContactBatch& batch : graph.batches) {
      batch.apply(slice.bodies, batch.total());
      // Even if it lets go at once, it has acted on both bodies.
      batch.peak = batch.load();
    }
  }
}

void solveBodyContacts(Slice& slice) { solveBatches<Pass::Solve, false>(slice); }

void solveSurfaceContacts(Slice& slice) { solveBatches<Pass::Solve, true>(slice); }

void relaxBodyContacts(Slice& slice) { solveBatches<Pass::Relax, false>(slice); }

void relaxSurfaceContacts(Slice& slice) { solveBatches<Pass::Relax, true>(slice); }

}  // namespace circlide
