#include "solve/pairs/manifolds.hpp"

#include "solve/contacts/contact_solver.hpp"

namespace circlide {
namespace {

/// Whether both bear a load, and move as their contacts allow. A velocity that a user has written may not.
bool areLeaning(const Slice& slice, const HullPair& pair) {
  return slice.bodies.details[pair.a].leaning && (pair.isSurface() || slice.bodies.details[pair.b].leaning);
}

float strideOf(const Slice& slice, const HullPair& pair) {
  const auto [velocityA, velocityB] = velocitiesOf(slice, pair);
  return min(static_cast<float>(max(pair.travel(velocityA, velocityB) * 2 * kCoarseSubstep, kMinStride)),
             pair.maxStride);
}

/// Replaces a pair's manifolds. Their lanes are left as they were.
void collide(Slice& slice, HullPair& pair, const Places& places) {
  HullPairs& hulls = slice.hulls;
  const double horizon = pair.obstacle == kNone ? kInfinity : slice.bodies.traits[pair.a].radius;
  std::tie(pair.placeA, pair.placeB) = places;
  pair.stride = strideOf(slice, pair);
  pair.between = collideAt(slice, pair, places, 2 * pair.stride, horizon);
  pair.slack = static_cast<float>(hulls.narrowPhase.clearance() > 2 * pair.stride
                                      ? hulls.narrowPhase.clearance() - pair.stride
                                      : pair.stride / (areLeaning(slice, pair) ? 2 : 1));
  const bool bMoves = pair.obstacle != kNone && !trajectoryOf(slice, pair).rate.isNone();
  hulls.allowances[&pair - hulls.all.data()].sway =
      bMoves ? -1 : pair.slack - static_cast<float>(pair.travel(pair.placeA, pair.placeB));
  hulls.forEachContact(pair, [](ContactConstraint& contact) { contact.manifold.count = 0; });
  u32 next = pair.firstConstraint;
  for (const Manifold& manifold : hulls.narrowPhase.manifolds()) {
    if (next != kNone) {
      hulls.constraints[next].manifold = manifold;
      next = hulls.constraints[next].next;
      continue;
    }
    const u32 slot = hulls.graphs[pair.isSurface()].add(slice.bodies, pair.a, pair.b);
    hulls.constraints.push({manifold, slot, std::exchange(pair.firstConstraint, hulls.constraints.size())});
  }
}

/// Puts a pair's impulses into the bodies' warm start, or with -1 takes them out.
void addToWarmStart(Slice& slice, const HullPair& pair, float sign) {
  slice.hulls.forEachContact(pair, [&](const ContactConstraint& contact) {
    const ContactBatch& batch = slice.hulls.batchOf(pair, contact);
    f32x4 only{};
    only[contact.lane()] = -sign;
    const WideImpulse total = batch.total();
    batch.withdraw(slice.bodies, {total.linear * only, total.torqueA * only, total.torqueB * only});
  });
}

/// Gives an old point's impulse to the nearest new one, and between two in one place to the one that faces it.
void inherit(Slice& slice, const HullPair& pair, Vec arm, Vec impulse) {
  const ContactConstraint* heir = nullptr;
  u32 point = 0;
  double least = kInfinity;
  const Vec direction = unit(impulse);
  slice.hulls.forEachContact(pair, [&](const ContactConstraint& contact) {
    for (u32 index = 0; index < contact.manifold.count; ++index) {
      const Vec apart = contact.manifold.points[index].at - arm;
      const double cost = dot(apart, apart) - dot(contact.manifold.normal, direction);
      if (cost < least) std::tie(least, heir, point) = std::tuple{cost, &contact, index};
    }
  });
  if (heir == nullptr) return;
  ContactBatch& batch = slice.hulls.batchOf(pair, *heir);
  batch.points[point].impulse[heir->lane()] += static_cast<float>(max(dot(impulse, heir->manifold.normal), 0.0));
  batch.tangent.impulse[heir->lane()] += static_cast<float>(cross(impulse, heir->manifold.normal));
}

void inheritTorque(Slice& slice, const HullPair& pair, double torque) {
  const double load = slice.hulls.loadOf(pair);
  slice.hulls.forEachContact(pair, [&](const ContactConstraint& contact) {
    ContactBatch& batch = slice.hulls.batchOf(pair, contact);
    if (load > 0)
      batch.rollingImpulse[contact.lane()] = static_cast<float>(torque * batch.load()[contact.lane()] / load);
  });
}

/// Takes up the forces of a pair's lasting contact, without applying them.
void recall(Slice& slice, HullPair& pair) {
  const Contacts& contacts = slice.scene.contacts;

  pair.contact = contacts.find(slice.bodies.ids[pair.a], partnerOf(slice, pair).id);
  const Load load = contacts.loadOf(pair.contact);
  const double scale = slice.impulseSeconds() / slice.bodies.reducedMass(pair.a, pair.b);
  for (u32 index = load.firstPoint; index != kNone; index = contacts.point(index).next) {
    inherit(slice, pair, widened(contacts.point(index).arm), widened(contacts.point(index).force) * scale);
  }
  inheritTorque(slice, pair, load.torque * scale);
}

/// Two that lean are measured where they will be in the middle of the manifolds' use. A point that always
/// lagged would keep a rocking body rocking.
Places placesAhead(const Slice& slice, const HullPair& pair) {
  const auto [placeA, placeB] = placesOf(slice, pair);
  if (!areLeaning(slice, pair)) return {placeA, placeB};
  const auto [velocityA, velocityB] = velocitiesOf(slice, pair);
  const double lead = min(kLead * (slice.whole.seconds - slice.elapsed()),
                          strideOf(slice, pair) / 2 / (pair.travel(velocityA, velocityB) + kMinImpact));
  return {placeA + velocityA * lead, placeB + velocityB * lead};
}

}  // namespace

Pose poseAt(const Slice& slice, u32 body, const Move& place) {
  const Vec centre = slice.bodies.origins[body] + place.shift;
  if (!slice.bodies.details[body].rigid) return {Vec{}, centre};
  return {Vec{}, centre, turned(slice.hulls.turns[body], quickTurnOf(place.angle)),
          slice.sceneBody(body).angle + place.angle};
}

Pose partnerPoseAt(const Slice& slice, const HullPair& pair, const Move& place) {
  if (!pair.isSurface()) return poseAt(slice, pair.b, place);
  if (pair.obstacle == kNone) return {Vec{}, slice.bodies.origins[pair.a]};
  const Trajectory& trajectory = trajectoryOf(slice, pair);
  return trajectory.start.after(trajectory.rate * slice.start + place);
}

Vec collideAt(Slice& slice, const HullPair& pair, const Places& places, double margin, double horizon) {
  NarrowPhase& narrowPhase = slice.hulls.narrowPhase;
  const Pose poseA = poseAt(slice, pair.a, places.first);
  const Pose poseB = partnerPoseAt(slice, pair, places.second);
  narrowPhase.begin(slice.hullOf(pair.a), poseA, margin, horizon);
  if (pair.obstacle != kNone) {
    narrowPhase.againstSolid(slice.scene.obstacles[pair.obstacle], poseB);
  } else if (pair.isSurface()) {
    narrowPhase.againstWall(wallNormal(pair.wall), depthIn(slice.scene.bounds, pair.wall, poseA.shift));
  } else if (slice.bodies.details[pair.b].rigid) {
    narrowPhase.against(slice.hullOf(pair.b), poseB);
    DynamicBody& a = slice.sceneBody(pair.a);
    DynamicBody& b = slice.sceneBody(pair.b);
    if (narrowPhase.isTangled() && a.tangledFor + b.tangledFor > 0) {
      narrowPhase.untangle(poseB.shift - poseA.shift);
      a.tangledFor = b.tangledFor = kTangleSlices;
    }
  } else {
    narrowPhase.against(Circle{poseB.shift, slice.sceneBody(pair.b).radius});
  }
  return poseA.shift - poseB.pivot();
}

void findMovingPairs(Slice& slice) {
  HullPairs& hulls = slice.hulls;
  if (hulls.all.empty()) return;
  const SolverBodies& bodies = slice.bodies;
  const double seconds = slice.substep.seconds;
  hulls.sways.resize(bodies.size());
  float* sways = hulls.sways.data();
  const f32x4* states = bodies.states.data();
  const SolverBodies::Spin* spins = bodies.spins.data();
  const SolverBodies::Details* details = bodies.details.data();
  const SolverBodies::Traits* traits = bodies.traits.data();
  for (u32 body = 0, count = bodies.size(); body < count; ++body) {
    const f32x4 state = states[body];
    const f32x4 offset = magnitude(state * wide(seconds) + pick<2, 3, 2, 3>(state, state));
    const float angle = spins[body].angle + spins[body].velocity * static_cast<float>(seconds);
    sways[body] = offset[0] + offset[1] + (details[body].rigid ? std::abs(angle) * traits[body].radius : 0);
  }
  // Which pairs have used up their allowance is hard to guess, so they are listed with no branch.
  slice.chosen.resize(hulls.allowances.size());
  u32* next = slice.chosen.data();
  u32 listed = 0;
#pragma unroll 4
  for (const HullPairs::Allowance& allowance : hulls.allowances) {
    *next = listed++;
    next += static_cast<u32>(!(sways[allowance.a] + sways[allowance.b] < allowance.sway));
  }
  for (const u32 index : std::span(slice.chosen.data(), next)) {
    const HullPair& pair = hulls.all[index];
    const auto [placeA, placeB] = placesOf(slice, pair);
    const auto [velocityA, velocityB] = velocitiesOf(slice, pair);
    if (!pair.isStaleAt(placeA + velocityA * seconds, placeB + velocityB * seconds)) continue;
    (pair.travel(velocityA, velocityB) * seconds > pair.stride ? hulls.closing : hulls.outrun).push(index);
  }
}

void updateOutrunManifolds(Slice& slice) {
  while (!slice.hulls.outrun.empty()) slice.hulls.markStale(slice.hulls.outrun.pop());
  updateManifolds(slice);
}

void updateManifolds(Slice& slice) {
  if (!slice.hulls.stale.empty())
    updateManifolds(slice, [&](const HullPair& pair) { return placesAhead(slice, pair); });
}

void updateManifolds(Slice& slice, Callback<Places(const HullPair&)> placesFor) {
  HullPairs& hulls = slice.hulls;
  struct Borne {
    Vec arm;
    Vec impulse;
    u32 pair;
  };
  Array<Borne> borne;
  Array<double> torques;
  torques.reset(hulls.stale.size());
  for (u32 listed = 0; listed < hulls.stale.size(); ++listed) {
    const u32 index = hulls.stale[listed];
    HullPair& pair = hulls.all[index];
    if (pair.firstConstraint != kNone) {
      assert(!pair.isWarm);
      addToWarmStart(slice, pair, -1);
      torques[listed] = forEachLoad(slice, pair, [&](Vec arm, Vec impulse) { borne.push({arm, impulse, index}); });
    }
    collide(slice, pair, placesFor(pair));
  }
  // A seam shows only among all of a body's manifolds, so this waits until they have been found.
  const Borne* next = borne.begin();
  for (u32 listed = 0; listed < hulls.stale.size(); ++listed) {
    HullPair& pair = hulls.all[hulls.stale[listed]];
    pair.isListed = false;
    const bool isWarm = std::exchange(pair.isWarm, false);
    if (pair.firstConstraint == kNone) continue;
    hulls.forEachContact(pair, [&](ContactConstraint& contact) {
      if (isAtSeam(slice, pair, contact.manifold)) contact.manifold.count = 0;
      prepareContact(slice, pair, contact);
    });
    if (isWarm) {
      recall(slice, pair);
      continue;
    }
    for (; next != borne.end() && next->pair == hulls.stale[listed]; ++next)
      inherit(slice, pair, next->arm, next->impulse);
    inheritTorque(slice, pair, torques[listed]);
    addToWarmStart(slice, pair, 1);
  }
  assert(next == borne.end());
  hulls.stale.clear();
}

double forEachLoad(Slice& slice, const HullPair& pair, Callback<void(Vec, Vec)> visit) {
  double torque = 0;
  slice.hulls.forEachContact(pair, [&](const ContactConstraint& contact) {
    const ContactBatch& batch = slice.hulls.batchOf(pair, contact);
    const Manifold& manifold = contact.manifold;
    const u32 lane = contact.lane();
    torque += batch.rollingImpulse[lane];
    for (u32 index = 0; index < manifold.count; ++index) {
      const double impulse = batch.points[index].impulse[lane];
      if (!(impulse > 0)) continue;
      const double friction = batch.tangent.impulse[lane] * (impulse / batch.load()[lane]);
      visit(manifold.points[index].at, manifold.normal * impulse + outward(manifold.normal) * friction);
    }
  });
  return torque;
}

}  // namespace circlide
