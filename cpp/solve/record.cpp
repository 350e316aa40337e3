#include "solve/record.hpp"

#include "solve/surfaces.hpp"

namespace circlide {
namespace {

void recordPair(Slice& slice, u32 lane, Vec normal, double gap) {
  Bodies& bodies = slice.bodies;
  Contacts& contacts = slice.scene.contacts;
  const u32 a = slice.batches.bodyA(lane);
  const u32 b = slice.batches.bodyB(lane);
  const u32 idA = bodies.details[a].id;
  const u32 idB = bodies.details[b].id;
  const bool pushed = slice.batches.of(lane).peak[lane % 4] > 0;
  const u32 known = slice.batches.contacts[lane];
  const u32 place = known != kNone ? known : contacts.findOrAdd(idA, idB);
  const Touch touch{bodies.position(a) + normal * (bodies.traits[a].radius + gap / 2), normal};

  if (!contacts[place].entered && (pushed || gap <= kEnterGap)) {
    const Ball& ballA = slice.ballOf(a);
    const Ball& ballB = slice.ballOf(b);
    contacts.meet(place, ballA, ballB, touch, dot(ballA.velocity - ballB.velocity, normal));
  }
  if (gap < kExitGap) contacts.see(place, idA, touch, true);
  bodies.details[a].touched |= pushed;
  bodies.details[b].touched |= pushed;
  if (!slice.tellsForces()) return;
  const double perImpulse = 1 / ((bodies.traits[a].inverseMass + bodies.traits[b].inverseMass) * slice.substep.seconds);
  contacts[place].force = narrowed(slice.batches.impulse(lane) * (idA < idB ? perImpulse : -perImpulse));
}

void recordPairs(Slice& slice) {
  for (u32 index = 0; index < slice.batches.all.size(); ++index) {
    const Batch& batch = slice.batches.all[index];
    const Relative pair(batch, slice.bodies.states.data());
    const i32x4 isKnown = load<u32x4>(&slice.batches.contacts[4 * index]) != kNone;
    const i32x4 matters = (pair.gap < static_cast<float>(kExitGap)) | (batch.peak > 0) | isKnown;
    forEachLane(matters & (load<u32x4>(batch.a) != 0), [&](u32 lane) {
      recordPair(slice, 4 * index + lane, Vec{pair.normalX[lane], pair.normalY[lane]}, pair.gap[lane]);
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

}  // namespace

void recordContacts(Slice& slice) {
  recordPairs(slice);
  for (const Vicinity& vicinity : slice.vicinities) recordSurfaces(slice, vicinity);
}

}  // namespace circlide
