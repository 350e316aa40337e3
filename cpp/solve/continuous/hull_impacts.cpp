// The impacts of a hull. A slow pair's are read from its manifolds, and a fast pair's found by conservative
// advancement.

#include "solve/continuous/impacts.hpp"
#include "solve/pairs/manifolds.hpp"
#include "solve/sleep.hpp"

namespace circlide {
namespace {

/// Sequential impulses on the velocities, until they stop changing. A pass costs about what another impact would.
template <class Solve>
void iterate(SolverBodies& bodies, std::span<Impacts::Collision> collisions, Solve solve) {
  for (u32 pass = 0; pass < kMaxImpacts; ++pass) {
    float change = 0;
    for (Impacts::Collision& collision : collisions) {
      WideState state = collision.batch.gather(bodies);
      collision.batch.addSurface(state, f32x4{});
      const auto [linear, torqueA, torqueB] = solve(collision, state);
      const WideImpulse impulse{accepted(linear), accepted(torqueA), accepted(torqueB)};
      // An impact that was warm started would act as a bounce.
      collision.batch.apply(bodies, impulse);
      collision.batch.withdraw(bodies, impulse);
      change += length(impulse.linear)[0];
    }
    if (change < kMinImpact) return;
  }
}

}  // namespace

Places Impacts::placesAt(const HullPair& pair, double time) const {
  const double seconds = slice_.substep.seconds * time;
  const auto placeOf = [&](u32 body) {
    const SolverBodies::Spin& spin = slice_.bodies.spins[body];
    return Move{pathOf(body).at(time), spin.angle + spin.velocity * seconds};
  };
  return {placeOf(pair.a),
          pair.obstacle == kNone ? placeOf(pair.b) : trajectoryOf(slice_, pair).rate * (slice_.elapsed() + seconds)};
}

/// The fraction of the substep at which a point of a pair's manifolds first arrives, or infinity.
double Impacts::manifoldHit(const HullPair& pair, double since, const Places& from, const Places& to) const {
  const double least =
      (pair.minImpact * slice_.substep.seconds + (pair.isSurface() ? 0 : slice_.hulls.loadOf(pair) * kRestingTime)) *
      (1 - since);
  double first = kInfinity;
  slice_.hulls.forEachContact(pair, [&](const ContactConstraint& contact) {
    for (u32 point = 0; point < contact.manifold.count; ++point) {
      const double gap = pair.gapAt(contact.manifold, point, from.first, from.second);
      const double closing = gap - pair.gapAt(contact.manifold, point, to.first, to.second);
      if (closing > least) first = min(first, max(gap, 0.0) / closing);
    }
  });
  return first <= 1 ? since + (1 - since) * first : kInfinity;
}

/// The same for any motion, up to the fraction `until`. Each advance is one in which no two pieces can sink deeper than
/// a graze into each other, so a body that slides along a floor takes only one.
double Impacts::timeOfImpact(const HullPair& pair, double since, double until, const Places& rates) {
  const auto& [rateA, rateB] = rates;
  const double graze = pair.stride / 2;
  // A first arrival is caught at once. After it, a body that rolls on would otherwise hit again and again.
  const double slop = hitsTaken(pair) == 0 ? graze / 8 : graze * 0.75;
  const double swing = pair.swing(rateA, rateB);
  double time = since;
  for (u32 advances = 0; advances < kMaxAdvances && time <= until; ++advances) {
    const double reach = pair.travel(rateA, rateB) * (until - time);
    const Vec between = collideAt(slice_, pair, placesAt(pair, time), reach, 0);
    double next = kInfinity;
    for (const Manifold& manifold : slice_.hulls.narrowPhase.manifolds()) {
      for (const auto& [arm, gap] : manifold.span()) {
        const double closing = dot(rateA.at(arm) - rateB.at(arm + between), manifold.normal);
        if (gap < -slop && closing > slop) return max(since, time + gap / closing);
      }
      const double approach = dot(rateA.shift - rateB.shift, manifold.normal);
      const double gap = max(manifold.gap(), 0.0);
      if ((approach + swing) * (until - time) <= gap + slop) continue;
      // A spin that would take too many advances is sampled evenly.
      const double sampled = (gap + graze) / max(approach, (gap + graze) * kMaxAdvances / 2);
      next = min(next, min(until, time + max((gap + graze) / (approach + swing), sampled)));
    }
    time = next;
  }
  return time;
}

u32 Impacts::lighterOf(const HullPair& pair) const {
  const SolverBodies& bodies = slice_.bodies;
  return pair.isSurface() || bodies.traits[pair.a].inverseMass >= bodies.traits[pair.b].inverseMass ? pair.a : pair.b;
}

u32 Impacts::hitsTaken(const HullPair& pair) const {
  return pair.isSurface() ? pathOf(pair.a).surfaceHits : pathOf(lighterOf(pair)).bodyHits;
}

void Impacts::predictHull(u32 index) {
  const HullPair& pair = slice_.hulls.all[index];
  const double since = max(pathOf(pair.a).since, pathOf(pair.b).since);
  const Places from = placesAt(pair, since);
  const Places to = placesAt(pair, 1);
  const Places rates{(to.first - from.first) * (1 / (1 - since)), (to.second - from.second) * (1 / (1 - since))};
  const double travel = pair.travel(rates.first, rates.second);
  const bool goesStale = pair.isStaleAt(to.first, to.second);
  if (goesStale) slice_.hulls.outrun.push(index);
  const bool isFast = goesStale && travel > pair.stride;
  const double most = maxHitsOf(pair.restitution, false);
  const double speed = travel / slice_.substep.seconds;
  const bool mayHit = isFast || pair.isSurface() ? hitsTaken(pair) < kMaxImpacts
                                                 : takesHit(pair.a, most, speed) && takesHit(pair.b, most, speed);
  // A body that is wedged between surfaces has stopped, and must not be sent on through them.
  const bool isWedged = max(pathOf(pair.a).surfaceHits, pathOf(pair.b).surfaceHits) >= kMaxImpacts;
  if (since >= 1 || !mayHit || isWedged) return;

  double time = manifoldHit(pair, since, from, to);
  if (isFast) {
    const Places then = placesAt(pair, min(time, 1.0));
    const bool isInMargin = pair.travel(then.first - pair.placeA, then.second - pair.placeB) <= 2 * pair.stride;
    const double until = isInMargin ? min(time, 1.0) : 1;
    time = min(until, timeOfImpact(pair, since, until, rates));
  }
  if (time < 1) queue_.push({time, serial_++, Prediction::Hull, index, hitsOf(pair.a) + hitsOf(pair.b)});
}

/// Adds a collision for each manifold of a pair that touches, and reports the meeting.
void Impacts::addCollisions(HullPair& pair, double time) {
  const double seconds = slice_.substep.seconds;
  const Places places = placesAt(pair, time);
  const Places velocities = velocitiesOf(slice_, pair);
  const Move gainA = slice_.motionGainOf(pair.a);
  const Move gainB = slice_.motionGainOf(pair.b);
  const Joints& joints = slice_.scene.joints;
  const bool isJointed = joints.articulates(slice_.bodies.ids[pair.a]) || joints.articulates(slice_.bodies.ids[pair.b]);
  const double minImpact = pair.minImpact;
  slice_.hulls.forEachContact(pair, [&](const ContactConstraint& contact) {
    const Manifold& manifold = contact.manifold;
    Manifold touching{manifold.normal};
    Collision collision;
    for (u32 point = 0; point < manifold.count; ++point) {
      const Vec arm = manifold.points[point].at;
      const auto closingOf = [&](const Move& a, const Move& b) {
        return dot(a.at(arm) - b.at(arm + pair.between), manifold.normal);
      };
      const double mean = closingOf(velocities.first, velocities.second);
      if (pair.gapAt(manifold, point, places.first, places.second) > kSlopPx || mean < -minImpact) continue;
      // As between balls, it is the velocity at the time of the impact that is reflected.
      const double lag = closingOf(gainA, gainB) * (time - 0.5);
      const double pressing = closingOf(gainA, gainB) + slice_.hulls.loadOf(pair);
      const double resting = max<double>(pressing * restingTimeOf(pair.restitution, slice_) / seconds, minImpact);
      const bool bounces = pair.restitution > 0 && mean + lag > resting;
      collision.rebounds[touching.count][0] = bounces ? static_cast<float>(pair.restitution * (mean + lag) + lag) : 0;
      touching.points[touching.count++] = manifold.points[point];
      if (mean <= minImpact) continue;
      const Touch touch{slice_.bodies.origins[pair.a] + places.first.shift + arm, manifold.normal};
      slice_.scene.contacts.meet(slice_.sceneBody(pair.a), partnerOf(slice_, pair), touch, mean + lag);
      // Whatever goes on pressing the two together is a load for their contact, and no string of impacts.
      // So is the rest of a jointed assembly, which is yet to be stopped.
      if (isJointed) pair.minImpact = static_cast<float>(2 * mean);
      if (!bounces || isJointed)
        slice_.hulls.batchOf(pair, contact).minImpact[contact.lane()] = static_cast<float>(2 * mean);
    }
    if (touching.count == 0) return;
    ContactBatch& batch = collision.batch;
    batch.join(0, slice_.bodies, pair.a, pair.b);
    batch.prepare(0, touching, pair.between, {}, {}, kRigidCompliance);
    // Friction acts only in the compression, where it cannot add energy. It has the rebound's share too.
    const bool bounces = max(collision.rebounds[0], collision.rebounds[1])[0] > 0;
    batch.friction[0] = pair.friction * (bounces ? 1 + pair.restitution : 1);
    batch.surfaceVelocity.set(0, pair.isSurface() ? velocities.second.shift : Vec{});
    batch.surfaceSpin[0] = static_cast<float>(pair.isSurface() ? velocities.second.angle : 0);
    batch.pairs[0] = static_cast<u32>(&pair - slice_.hulls.all.data());
    collisions_.push(collision);
  });
}

void Impacts::strikeHull(u32 index, double time) {
  SolverBodies& bodies = slice_.bodies;
  HullPairs& hulls = slice_.hulls;
  const std::array<u32, 2> ends{hulls.all[index].a, hulls.all[index].b};
  for (const u32 body : ends) {
    if (bodies.details[body].pinned) wakeBody(slice_, body);
  }
  // The surfaces that either hull touches take part, so a box lands flat on two tiles, and is not driven into a floor.
  involved_.clear();
  if (ends[1] != 0) involved_.push(index);
  hulls.markStale(index);
  for (const u32 body : ends) {
    hulls.forEachOf(body, [&](u32 pair, u32 other) {
      if (other != 0) return;
      involved_.push(pair);
      const auto [placeA, placeB] = placesAt(hulls.all[pair], time);
      if (hulls.all[pair].isStaleAt(placeA, placeB)) hulls.markStale(pair);
    });
  }
  updateManifolds(slice_, [&](const HullPair& pair) { return placesAt(pair, time); });
  const auto [placeA, placeB] = placesAt(hulls.all[index], time);

  collisions_.clear();
  for (const u32 each : involved_) addCollisions(hulls.all[each], time);
  iterate(bodies, collisions_, [](Collision& each, const WideState& state) { return each.batch.solve(state, {}); });
  iterate(bodies, collisions_, [](Collision& each, const WideState& state) {
    const auto [first, second] = each.batch.solveNormals(state, each.rebounds);
    return each.batch.sumOf(first, second, f32x4{}, f32x4{});
  });

  for (const Collision& each : collisions_) {
    const HullPair& struck = hulls.all[each.batch.pairs[0]];
    slice_.scene.contacts.addImpulse(bodies.ids[struck.a], partnerOf(slice_, struck).id,
                                     each.batch.load()[0] * bodies.reducedMass(struck.a, struck.b));
  }

  const HullPair& pair = hulls.all[index];
  const auto [velocityA, velocityB] = velocitiesOf(slice_, pair);
  for (const auto& [body, place] : {std::pair{pair.a, placeA}, std::pair{pair.b, placeB}}) {
    if (body == 0 || slice_.sceneBody(body).isKinematic()) continue;
    Path& path = beginLeg(body, place.shift, time);
    ++(pair.isSurface() ? path.surfaceHits : path.bodyHits);
    SolverBodies::Spin& spin = bodies.spins[body];
    if (body == lighterOf(pair) && hitsTaken(pair) >= kMaxImpacts) {
      // It has had all its impacts, and goes along with the other for the rest of the substep.
      const Move leader = body == pair.a ? velocityB : velocityA;
      path.setMotion(leader.at(body == pair.a ? pair.between : -pair.between) * (slice_.substep.seconds * (1 - time)),
                     slice_.substep.seconds);
      if (bodies.details[body].rigid && spin.inverseInertia > 0) bodies.strikeSpin(body, leader.angle - spin.velocity);
    }
    // Its angle is wound back, as if it had turned at the new rate from the start of the substep.
    spin.angle = static_cast<float>(place.angle - spin.velocity * slice_.substep.seconds * time);
  }
  for (const u32 body : ends) {
    if (body != 0 && !slice_.sceneBody(body).isKinematic()) lookAhead(body);
  }
}

}  // namespace circlide
