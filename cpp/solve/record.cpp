#include "solve/record.hpp"

#include "solve/hull_contacts.hpp"
#include "solve/hull_motion.hpp"
#include "solve/surfaces.hpp"

namespace circlide {
namespace {

std::array<f32x2, 4> pairsOf(f32x4 x, f32x4 y) {
  return as<std::array<f32x2, 4>>(std::array{zipLow(x, y), zipHigh(x, y)});
}

[[gnu::noinline]] void recordMeeting(Slice& slice, u32 lane, u32 place, Vec normal) {
  const u32 a = slice.batches.bodyA(lane);
  const Ball& ballA = slice.ballOf(a);
  const Ball& ballB = slice.ballOf(slice.batches.bodyB(lane));
  const Touch touch{slice.bodies.position(a) + normal * ballA.radius, normal};
  slice.scene.contacts.meet(place, ballA, ballB, touch, dot(ballA.velocity - ballB.velocity, normal));
}

/// That of rolling friction.
double torqueOf(const Slice& slice, u32 lane) {
  const Array<Bodies::Spin>& spins = slice.bodies.spins;
  const double inverseInertia =
      spins[slice.batches.bodyA(lane)].inverseInertia + spins[slice.batches.bodyB(lane)].inverseInertia;
  const double brake = slice.batches.spins[lane / 4].brake[lane % 4];
  return brake == 0 ? 0 : brake / (inverseInertia * slice.substep.seconds);
}

void recordPairs(Slice& slice) {
  Bodies& bodies = slice.bodies;
  Contacts& contacts = slice.scene.contacts;
  const bool tellsForces = slice.tellsForces();
  const auto seconds = static_cast<float>(slice.substep.seconds);
  for (u32 index = 0; index < slice.batches.all.size(); ++index) {
    const Batch& batch = slice.batches.all[index];
    const Relative pair(batch, bodies.states.data());
    const i32x4 isUsed = load<u32x4>(batch.a) != 0;
    const u32 near = signBits(isUsed & (pair.gap < static_cast<float>(kExitGap)));
    const u32 pushed = signBits(batch.peak > 0);
    const u32 met = pushed | signBits(isUsed & (pair.gap <= static_cast<float>(kEnterGap)));
    if ((near | met) == 0) continue;

    const f32x4 inverseMass =
        Transposed({bodies.traits.data(), batch.a}).second + Transposed({bodies.traits.data(), batch.b}).second;
    const f32x4 perImpulse = 1 / (inverseMass * seconds);
    const auto forces = pairsOf(batch.impulseX * perImpulse, batch.impulseY * perImpulse);
    const auto normals = pairsOf(pair.normalX, pair.normalY);
    forEachLane(near | met, [&](u32 lane) {
      Bodies::Details& a = bodies.details[batch.a[lane] / sizeof(f32x4)];
      Bodies::Details& b = bodies.details[batch.b[lane] / sizeof(f32x4)];
      a.stacked |= (pushed >> lane & 1) != 0;
      b.stacked |= (pushed >> lane & 1) != 0;
      const u32 known = slice.batches.contacts[4 * index + lane];
      const u32 place = known != kNone ? known : contacts.findOrAdd(a.id, b.id);
      Contact& contact = contacts[place];
      if ((met >> lane & (contact.entered ? 0 : 1)) != 0)
        recordMeeting(slice, 4 * index + lane, place, widened(normals[lane]));
      if ((near >> lane & 1) != 0) contacts.seeBalls(contact, normals[lane]);
      if (!tellsForces) return;
      contact.force = forces[lane];
      if (slice.scene.spins) contacts.resetLoad(place, torqueOf(slice, 4 * index + lane));
    });
  }
}

/// Records the nearest point of each wall and obstacle that is close. The edges of one obstacle come together.
void recordSurfaces(Slice& slice, const Vicinity& vicinity) {
  Scene& scene = slice.scene;
  Ball& ball = slice.ballOf(vicinity.body);
  const double odometer = odometerAt(slice, vicinity, slice.bodies.offset(vicinity.body));
  const std::span surfaces = surfacesIn(slice, vicinity);
  Proximity nearest{kExitGap};
  for (u32 index = 0; index < surfaces.size(); ++index) {
    const Surface& surface = surfaces[index];
    if (surface.dueAt - odometer < nearest.gap) {
      const Proximity near = measure(scene, ball, surface, slice.bodies.position(vicinity.body));
      if (near.gap < nearest.gap) nearest = near;
    }
    const bool goesOn =
        surface.obstacle != kNone && index + 1 < surfaces.size() && surfaces[index + 1].obstacle == surface.obstacle;
    if (goesOn || nearest.gap == kExitGap) continue;

    const Body owner = ownerOf(scene, surface);
    const u32 place = scene.contacts.findOrAdd(ball.id, owner.id);
    const Touch touch{nearest.point, -nearest.normal};
    if (nearest.gap <= (dot(vicinity.support, nearest.normal) > 0 ? kSupportGap : kEnterGap)) {
      scene.contacts.meet(place, ball, owner, touch, dot(nearest.velocity - ball.velocity, nearest.normal));
    }
    scene.contacts.see(place, ball.id, touch, true);
    ball.misplaced |= nearest.gap < -1.5 * mostSinkOf(ball);
    nearest = {kExitGap};
  }
}

/// The closing speed at a point, when the slice began.
double closingAt(const Slice& slice, const HullPair& pair, const HullPoint& point) {
  const auto startOf = [&](u32 body) { return Move{slice.ballOf(body).velocity, slice.ballOf(body).angularVelocity}; };
  return -Couple::relativeAlong(point.normal, startOf(pair.a),
                                pair.isSurface() ? velocitiesOf(slice, pair).b : startOf(pair.b));
}

void recordHull(Slice& slice, HullPair& pair) {
  const auto [movedA, movedB] = refreshPoints(slice, pair);
  for (const u32 body : {pair.a, pair.b}) {
    slice.bodies.details[body].touched |= pair.isClosed;
    slice.bodies.details[body].stacked |= pair.isClosed && !pair.isSurface();
  }
  const HullPoint* nearest = nullptr;
  double gap = kExitGap;
  for (const HullPoint& point : slice.hulls.pointsOf(pair)) {
    const double now = point.gapAfter(movedA, movedB);
    if (now >= gap) continue;
    gap = now;
    nearest = &point;
  }
  if (nearest == nullptr) return;

  Contacts& contacts = slice.scene.contacts;
  Ball& ball = slice.ballOf(pair.a);
  const Body partner = partnerOf(slice, pair);
  const u32 place = pair.contact != kNone ? pair.contact : contacts.findOrAdd(ball.id, partner.id);
  const Touch touch{slice.bodies.position(pair.a) + nearest->arm, nearest->normal.direction};
  if (!contacts[place].entered && (pair.isClosed || gap <= kEnterGap))
    contacts.meet(place, ball, partner, touch, closingAt(slice, pair, *nearest));
  contacts.see(place, ball.id, touch, true);
  ball.misplaced |= pair.isSurface() && gap < -2 * kMostHullSink;
  if (!slice.tellsForces()) return;
  contacts.resetLoad(place, pair.rolling.impulse / slice.substep.seconds);
  for (const HullPoint& point : slice.hulls.pointsOf(pair)) {
    if (point.normal.impulse > 0) contacts.addPoint(place, point.arm, impulseOf(point) / slice.substep.seconds);
  }
}

}  // namespace

void recordContacts(Slice& slice) {
  for (const u32 index : slice.hulls.near) recordHull(slice, slice.hulls.all[index]);
  recordPairs(slice);
  for (const Vicinity& vicinity : slice.vicinities) recordSurfaces(slice, vicinity);
}

}  // namespace circlide
