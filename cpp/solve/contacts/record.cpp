#include "solve/contacts/record.hpp"

#include "solve/pairs/manifolds.hpp"
#include "solve/pairs/surfaces.hpp"

namespace circlide {
namespace {

/// The change of speed that ends an approach.
double blowOf(const Slice& slice, double closing, double restitution) {
  return closing * (closing > slice.gravity * kRestingTime ? 1 + restitution : 1);
}

[[gnu::noinline]] void recordMeeting(Slice& slice, u32 lane, u32 place, Vec normal) {
  const u32 a = slice.batches.bodyA(lane);
  const u32 b = slice.batches.bodyB(lane);
  Contacts& contacts = slice.scene.contacts;
  if (!contacts.isWatched()) return contacts.meet(place, slice.bodies.identityOf(a), slice.bodies.identityOf(b), {}, 0);
  const DynamicBody& ballA = slice.sceneBody(a);
  const DynamicBody& ballB = slice.sceneBody(b);
  const Touch touch{slice.bodies.position(a) + normal * ballA.radius, normal};
  const double closing = dot(ballA.velocity - ballB.velocity, normal);
  contacts.meet(place, ballA, ballB, touch, closing);
  contacts.expectImpulse(
      place, blowOf(slice, closing, (ballA.restitution + ballB.restitution) / 2) * slice.bodies.reducedMass(a, b));
}

/// That of rolling friction.
double torqueOf(const Slice& slice, u32 lane) {
  const Array<SolverBodies::Spin>& spins = slice.bodies.spins;
  const double inverseInertia =
      spins[slice.batches.bodyA(lane)].inverseInertia + spins[slice.batches.bodyB(lane)].inverseInertia;
  const double rollingImpulse = slice.batches.spins[lane / 4].rollingImpulse[lane % 4];
  return rollingImpulse == 0 ? 0 : rollingImpulse / (inverseInertia * slice.substep.seconds);
}

/// A lane whose two are close, or have met.
struct Sighting {
  static constexpr u32 kNear = 1;
  static constexpr u32 kMet = 1 << 4;

  u32 lane;
  u32 flags;
  /// The force, and the normal.
  f32x4 vectors;
};

/// Returns the end of the list. It also counts what leans on each body.
Sighting* listSightings(Slice& slice, u32 begin, u32 end, Sighting* next) {
  SolverBodies& bodies = slice.bodies;
  u32* leaners = bodies.leaners.data();
  const auto seconds = static_cast<float>(slice.substep.seconds);
  for (u32 index = begin; index < end; ++index) {
    const Batch& batch = slice.batches.all[index];
    const Relative pair(batch, bodies.states.data());
    const u32 used = signBits(load<u32x4>(batch.a) != 0);
    const u32 near = used & signBits(pair.gap < static_cast<float>(kExitGap));
    const u32 pushed = signBits(batch.peak > 0);
    const u32 met = pushed | (used & signBits(pair.gap <= static_cast<float>(kEnterGap)));
    const u32 flags = near * Sighting::kNear | met * Sighting::kMet;
    if (flags == 0) continue;

    const f32x4 inverseMass =
        Transposed({bodies.traits.data(), batch.a}).second + Transposed({bodies.traits.data(), batch.b}).second;
    const f32x4 perImpulse = 1 / (inverseMass * seconds);
    const auto byLane = as<std::array<f32x4, 4>>(
        Transposed(batch.impulseX * perImpulse, batch.impulseY * perImpulse, pair.normalX, pair.normalY));
    // The spare body stands in for those that were not pushed.
    const auto pushedEnds = [&](const u32* ends) {
      return (load<u32x4>(ends) & as<u32x4>(batch.peak > 0)) / u32{sizeof(f32x4)};
    };
    const u32x4 pushedA = pushedEnds(batch.a);
    const u32x4 pushedB = pushedEnds(batch.b);
#pragma unroll
    for (u32 lane = 0; lane < 4; ++lane) {
      ++leaners[pushedA[lane]];
      ++leaners[pushedB[lane]];
      *next = {4 * index + lane, flags >> lane, byLane[lane]};
      next += (near | met) >> lane & 1;
    }
  }
  return next;
}

void recordPairs(Slice& slice) {
  Batches& batches = slice.batches;
  Contacts& contacts = slice.scene.contacts;
  const u32* ids = slice.bodies.ids.data();
  const bool tellsForces = slice.tellsForces();
  const bool tellsTorques = tellsForces && slice.scene.spins;
  contacts.prefetchFor(batches.contacts.size());
  std::array<Sighting, 4 * kBlock + 1> sightings;
  for (u32 begin = 0; begin < batches.all.size(); begin += kBlock) {
    Sighting* end = listSightings(slice, begin, min(begin + kBlock, batches.all.size()), sightings.data());

    for (const auto& [lane, flags, vectors] : std::span(sightings.data(), end)) {
      u32 place = batches.contacts[lane];
      if (place == kNone) place = contacts.findOrAdd(ids[batches.bodyA(lane)], ids[batches.bodyB(lane)]);
      const auto [force, normal] = as<std::array<f32x2, 2>>(vectors);
      if (!contacts.haveMet(place) && (flags & Sighting::kMet) != 0) recordMeeting(slice, lane, place, widened(normal));
      if ((flags & Sighting::kNear) != 0) contacts.seeBalls(place, normal);
      if (tellsForces) contacts.forceAt(place) = force;
      if (tellsTorques) contacts.resetLoad(place, torqueOf(slice, lane));
    }
  }
}

/// Records the nearest point of each wall and obstacle that is close. The edges of one obstacle come together.
void recordSurfaces(Slice& slice, const SurfaceList& nearby) {
  Scene& scene = slice.scene;
  DynamicBody& ball = slice.sceneBody(nearby.body);
  const double motionBound = motionBoundAt(slice, nearby, slice.bodies.offset(nearby.body));
  const std::span surfaces = surfacesIn(slice, nearby);
  Proximity nearest{kExitGap};
  for (u32 index = 0; index < surfaces.size(); ++index) {
    const Surface& surface = surfaces[index];
    if (surface.dueAt - motionBound < nearest.gap) {
      const Proximity near = measure(scene, ball, surface, slice.bodies.position(nearby.body));
      if (near.gap < nearest.gap) nearest = near;
    }
    const bool goesOn =
        surface.obstacle != kNone && index + 1 < surfaces.size() && surfaces[index + 1].obstacle == surface.obstacle;
    if (goesOn || nearest.gap == kExitGap) continue;

    const Body owner = ownerOf(scene, surface);
    const u32 place = scene.contacts.findOrAdd(ball.id, owner.id);
    const Touch touch{nearest.point, -nearest.normal};
    if (!scene.contacts.haveMet(place) &&
        nearest.gap <= (dot(nearby.support, nearest.normal) > 0 ? kSupportGap : kEnterGap)) {
      const double closing = dot(nearest.velocity - ball.velocity, nearest.normal);
      scene.contacts.meet(place, ball, owner, touch, closing);
      scene.contacts.expectImpulse(
          place, blowOf(slice, closing, ownOr(owner.restitution, ball.restitution)) / ball.inverseMass());
    }
    scene.contacts.see(place, ball.id, touch, true);
    ball.misplaced |= nearest.gap < -1.5 * maxSinkOf(ball);
    nearest = {kExitGap};
  }
}

/// The closing speed at a point of a pair, when the slice began.
double closingAt(const Slice& slice, const HullPair& pair, const Meeting& point) {
  const auto startOf = [&](u32 body) {
    return Move{slice.sceneBody(body).velocity, slice.sceneBody(body).angularVelocity};
  };
  const Move ofB = pair.isSurface() ? velocitiesOf(slice, pair).second : startOf(pair.b);
  return dot(startOf(pair.a).at(point.point) - ofB.at(point.point + pair.between), point.normal);
}

void recordHull(Slice& slice, const HullPair& pair) {
  const auto [movedA, movedB] = placesOf(slice, pair);
  Meeting nearest;
  bool hasPushed = false;
  slice.hulls.forEachContact(pair, [&](const ContactConstraint& contact) {
    const Manifold& manifold = contact.manifold;
    hasPushed |= slice.hulls.batchOf(pair, contact).peak[contact.lane()] > 0;
    if (nearest.gap == kInfinity) nearest = {kInfinity, manifold.normal, manifold.points[0].at};
    for (u32 point = 0; point < manifold.count; ++point) {
      const double gap = pair.gapAt(manifold, point, movedA, movedB);
      if (gap < nearest.gap) nearest = {gap, manifold.normal, manifold.points[point].at};
    }
  });
  for (const u32 body : {pair.a, pair.b}) {
    slice.bodies.details[body].touched |= hasPushed;
    slice.bodies.leaners[body] += hasPushed && !pair.isSurface() ? 1 : 0;
    if (hasPushed && body != 0) slice.sceneBody(body).leaning = true;
  }
  Contacts& contacts = slice.scene.contacts;
  if (nearest.gap >= kExitGap && !hasPushed) {
    if (pair.contact != kNone) contacts.resetLoad(pair.contact, 0);
    return;
  }

  DynamicBody& rigid = slice.sceneBody(pair.a);
  const Body partner = partnerOf(slice, pair);
  const u32 place = pair.contact != kNone ? pair.contact : contacts.findOrAdd(rigid.id, partner.id);
  const Touch touch{slice.bodies.position(pair.a) + nearest.point, nearest.normal};
  if (!contacts.haveMet(place) && (hasPushed || nearest.gap <= kEnterGap)) {
    const double closing = closingAt(slice, pair, nearest);
    contacts.meet(place, rigid, partner, touch, closing);
    contacts.expectImpulse(place, blowOf(slice, closing, pair.restitution) * slice.bodies.reducedMass(pair.a, pair.b));
  }
  if (nearest.gap < kExitGap) contacts.see(place, rigid.id, touch, true);
  rigid.misplaced |= pair.isSurface() && nearest.gap < -2 * kMaxHullSink;
  if (!slice.tellsForces()) return;
  const double scale = slice.bodies.reducedMass(pair.a, pair.b) / slice.substep.seconds;
  contacts.resetLoad(place, 0);
  contacts.setTorque(place, scale * forEachLoad(slice, pair, [&](Vec arm, Vec impulse) {
                              contacts.addPoint(place, arm, impulse * scale);
                            }));
}

}  // namespace

void recordContacts(Slice& slice) {
  for (const HullPair& pair : slice.hulls.all) {
    if (pair.firstConstraint != kNone) recordHull(slice, pair);
  }
  recordPairs(slice);
  for (const SurfaceList& nearby : slice.surfaceLists) recordSurfaces(slice, nearby);
}

}  // namespace circlide
