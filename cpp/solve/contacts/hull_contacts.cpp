#include "solve/contacts/hull_contacts.hpp"

#include <algorithm>

#include "solve/contacts/creep.hpp"
#include "solve/pairs/hull_motion.hpp"

namespace circlide {
namespace {

/// Whether a point that bears nothing yet is left to the continuous pass.
bool isImpact(const Slice& slice, const HullPair& pair, double gap, double closing) {
  const auto slop = slopOf<double>(pair.reach);
  return gap > (pair.isClosed ? slop : -slop) && closing > minImpactOf(slice, pair);
}

void solvePair(Slice& slice, HullPair& pair, const Creep<double>& creep) {
  const auto [movedA, movedB] = refreshPoints(slice, pair);
  if (pair.count == 0) return;
  const std::span points = slice.hulls.pointsOf(pair);
  Couple couple = velocitiesOf(slice, pair);
  double load = 0;
  bool acts = false;
  for (HullPoint& point : points) {
    const double gap = point.gapAfter(movedA, movedB);
    const double before = point.normal.impulse * point.normal.inverseMass;
    const double stopping = before - couple.along(point.normal);
    const double impulse = creep.impulseAfter(before, stopping, gap, pair.reach);
    if (before == 0 && (impulse == 0 || isImpact(slice, pair, gap, stopping))) continue;
    couple.setImpulse(point.normal, impulse * point.normal.mass);
    load += point.normal.impulse;
    acts = true;
  }
  if (!acts) return;
  for (HullPoint& point : points) couple.resist(point.tangent, pair.friction * point.normal.impulse);
  if (pair.rollingFriction > 0) couple.resist(pair.rolling, pair.rollingFriction * load);
  pair.isClosed |= load > 0;
  couple.push(slice.bodies);
}

void solvePairs(Slice& slice, const Array<u32>& pairs, u32 passes) {
  if (pairs.empty()) return;
  const Creep<double> creep(slice.substep.seconds);
  for (const u32 index : pairs) {
    for (u32 pass = 0; pass < passes; ++pass) solvePair(slice, slice.hulls.all[index], creep);
  }
}

}  // namespace

double heaviestHullLoad(Slice& slice) {
  double heaviest = 0;
  for (const u32 index : slice.hulls.near) {
    const HullPair& pair = slice.hulls.all[index];
    heaviest = max(heaviest, length(impulseOf(slice, pair)) * velocitiesOf(slice, pair).inverseMass());
  }
  return heaviest;
}

void warmStartHulls(Slice& slice) {
  for (const u32 index : slice.hulls.near) {
    HullPair& pair = slice.hulls.all[index];
    const std::span points = slice.hulls.pointsOf(pair);
    for (HullPoint& point : points) {
      point.normal.impulse *= slice.substep.seconds;
      point.tangent.impulse *= slice.substep.seconds;
    }
    Couple couple = velocitiesOf(slice, pair);
    applyImpulses(couple, points);
    couple.apply(pair.rolling, pair.rolling.impulse *= slice.substep.seconds);
    couple.push(slice.bodies);
  }
}

void solveHullContacts(Slice& slice) { solvePairs(slice, slice.hulls.nearBodies, 1); }

void solveHullSurfaces(Slice& slice) { solvePairs(slice, slice.hulls.nearSurfaces, kSurfacePasses); }

void lendMassToHulls(Slice& slice) {
  for (Hull& hull : slice.scene.hulls) {
    if (!slice.scene.isAwake(hull.id)) continue;
    const DynamicBody& ball = slice.scene.bodyWith(hull.id);
    double force = 0;
    double pressingMass = 0;
    slice.hulls.forEachOf(ball.solverIndex, [&](u32 index, u32 other) {
      const HullPair& pair = slice.hulls.all[index];
      if (other == 0 || !pair.isClosed) return;
      force += length(impulseOf(slice, pair)) / slice.substep.seconds;
      pressingMass += 1 / slice.sceneBody(other).inverseMass();
    });
    const double most = max(hull.minMass, ball.mass / 2) * (1 + kBorrowingRate * slice.whole.seconds);
    hull.minMass = std::min({force / kMaxHullLoad, kMaxBorrowedMass * pressingMass, most});
  }
}

double minImpactOf(const Slice& slice, const HullPair& pair) {
  const double own = slice.bodies.traits[pair.a].minImpact;
  if (!pair.isSurface()) return min<double>(own, slice.bodies.traits[pair.b].minImpact);
  // Against a surface it is the surface's restitution that counts, and nothing may sink far.
  const double resting = pair.restitution > 0 ? length(slice.substep.kick()) + kMinImpact : own;
  return min(resting, kMaxSink / slice.substep.seconds);
}

Vec impulseOf(Slice& slice, const HullPair& pair) {
  Vec sum{};
  for (const HullPoint& point : slice.hulls.pointsOf(pair)) sum += impulseOf(point);
  return sum;
}

}  // namespace circlide
