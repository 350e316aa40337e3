// The impacts of a hull. It turns as it goes, so a leg is not swept but walked: each stride is as long as the
// clearance, and the points that it finds are taken to go straight until the next (conservative advancement).

#include <algorithm>

#include "solve/contacts/creep.hpp"
#include "solve/contacts/hull_contacts.hpp"
#include "solve/continuous/impacts.hpp"
#include "solve/pairs/hull_motion.hpp"
#include "solve/sleep.hpp"

namespace circlide {
namespace {

/// Adds the impulses that stop every point from closing, with friction. Each keeps at least what it has.
void stopClosing(Couple& couple, std::span<HullPoint> points, double friction, const Array<double>& least) {
  for (u32 pass = 0; pass < kImpactPasses; ++pass) {
    const Move before = couple.b - couple.a;
    double change = 0;
    for (u32 index = 0; index < points.size(); ++index) {
      Row& normal = points[index].normal;
      const double impulse = max(normal.impulse - couple.along(normal) * normal.mass, least[index]);
      change += std::abs(impulse - normal.impulse) * normal.inverseMass;
      couple.setImpulse(normal, impulse);
    }
    for (HullPoint& point : points) couple.resist(point.tangent, friction * point.normal.impulse);
    if (change + largestAxis((couple.b - couple.a - before).shift) < kMinImpact) return;
  }
}

/// Poisson's law: after the impulses that stop the two, each point gives `restitution` times its own again.
void collide(Couple& couple, std::span<HullPoint> points, double friction, double restitution) {
  Array<double> least;
  least.reset(points.size());
  stopClosing(couple, points, friction, least);
  if (restitution == 0) return;
  for (u32 index = 0; index < points.size(); ++index) least[index] = points[index].normal.impulse * (1 + restitution);
  stopClosing(couple, points, friction, least);
}

}  // namespace

std::pair<Move, Move> Impacts::placesAt(const HullPair& pair, double time) const {
  const auto placeOf = [&](u32 body) {
    const SolverBodies::Spin& spin = slice_.bodies.spins[body];
    return Move{pathOf(body).at(time), spin.angle + spin.velocity * slice_.substep.seconds * time};
  };
  return {placeOf(pair.a), pair.isSurface() ? placesOf(slice_, pair, time).second : placeOf(pair.b)};
}

/// The fraction of the substep at which a pair next hits, or infinity. `speed` bounds that of its points.
double Impacts::hullHit(const HullPair& pair, double speed) {
  const double seconds = slice_.substep.seconds;
  const Couple couple = velocitiesOf(slice_, pair);
  const double slop = slopOf<double>(pair.reach);
  // Between two that have closed, what would not sink far is left to their contact; and so is a blow that a load hides.
  const double load = length(impulseOf(slice_, pair)) * couple.inverseMass();
  const double least = minImpactOf(slice_, pair);
  const double minClosed = max(least, kMaxSink / seconds) + (pair.isSurface() ? 0 : load * kRestingTime / seconds);
  const auto firstOf = [&](std::span<const HullPoint> points, const Move& movedA, const Move& movedB) {
    double first = kInfinity;
    for (const HullPoint& point : points) {
      const double gap = point.gapAfter(movedA, movedB);
      const double closing = -couple.along(point.normal);
      if (closing > (pair.isClosed && gap <= slop ? minClosed : least))
        first = min(first, max(gap, 0.0) / (closing * seconds));
    }
    return first;
  };

  double time = max(pathOf(pair.a).since, pathOf(pair.b).since);
  const double travel = speed * seconds;
  const auto [placeA, placeB] = placesAt(pair, time);
  const Move movedA = placeA - pair.placeA;
  const Move movedB = placeB - pair.placeB;
  const double furthest = travelOf(pair, movedA, movedB) + travel * (1 - time);
  if (furthest < pair.clearance) return kInfinity;
  if (pair.clearance > -kInfinity && furthest <= 2 * kStride)
    return time + firstOf(slice_.hulls.pointsOf(pair), movedA, movedB);

  const double stride = max(kStride, travel / kMaxStrides);
  while (time < 1) {
    const auto [atA, atB] = placesAt(pair, time);
    const double clearance = findPoints(slice_, pair, atA, atB, time, stride, travel * (1 - time));
    const double until = time + max(clearance, stride) / travel;
    const double hit = time + firstOf(slice_.hulls.found, {}, {});
    if (hit <= until) return hit;
    time = until;
  }
  return kInfinity;
}

void Impacts::predictHull(u32 index) {
  const HullPair& pair = slice_.hulls.all[index];
  const Couple couple = velocitiesOf(slice_, pair);
  const double speed = travelOf(pair, couple.a, couple.b);
  if (speed <= minImpactOf(slice_, pair)) return;
  const bool goesDeep = speed * slice_.substep.seconds > kMaxGiveShare * pair.reach;
  const double most = maxHitsOf(pair.restitution, goesDeep && !pair.isClosed);
  if (pair.isSurface() ? pathOf(pair.a).surfaceHits >= kMaxImpacts
                       : !takesHit(pair.a, most, speed) || !takesHit(pair.b, most, speed))
    return;
  const double time = hullHit(pair, speed);
  if (time < 1) queue_.push({time, serial_++, Prediction::Hull, index, hitsOf(pair.a) + hitsOf(pair.b)});
}

void Impacts::strikeHull(u32 index, double time) {
  SolverBodies& bodies = slice_.bodies;
  const u32 a = slice_.hulls.all[index].a;
  const u32 b = slice_.hulls.all[index].b;
  for (const u32 body : {a, b}) {
    if (bodies.details[body].pinned) wakeBody(slice_, body);
  }
  slice_.hulls.makeNear(index);
  HullPair& pair = slice_.hulls.all[index];
  const double seconds = slice_.substep.seconds;
  const auto [placeA, placeB] = placesAt(pair, time);

  // The points that hit are the closing one with the least gap, and those that are no further off.
  const Couple mean = velocitiesOf(slice_, pair);
  const double stride = max(kStride, travelOf(pair, mean.a, mean.b) * seconds / kMaxStrides);
  findPoints(slice_, pair, placeA, placeB, time, stride, 0);
  Array<HullPoint>& points = slice_.hulls.found;
  HullPoint first{.gap = kInfinity};
  for (const HullPoint& point : points) {
    if (mean.along(point.normal) < -minImpactOf(slice_, pair) && point.gap < first.gap) first = point;
  }
  const double touching = max(first.gap, 0.0) + slopOf<double>(pair.reach);
  points.removeIf([&](const HullPoint& point) { return first.gap == kInfinity || point.gap > touching; });

  // As between balls, it is the velocities at the time of the impact that are reflected.
  const Move gainA = slice_.motionGainOf(a);
  const Move gainB = slice_.motionGainOf(b);
  const double closing = -mean.along(first.normal) - Couple::relativeAlong(first.normal, gainA, gainB) * (time - 0.5);
  const double pressing =
      dot(impulseOf(slice_, pair) * mean.inverseMass() - (gainB - gainA).shift, first.normal.direction);
  const bool bounces = pair.restitution > 0 && closing > pressing * restingTimeOf(pair.restitution, slice_) / seconds;
  const double lag = bounces ? time - 0.5 : 0;
  Couple couple(bodies, a, b, mean.a + gainA * lag, mean.b + gainB * lag);
  collide(couple, points, pair.friction, bounces ? pair.restitution : 0);
  couple.a = couple.a - gainA * lag;
  couple.b = couple.b - gainB * lag;
  couple.strike(bodies);
  if (!points.empty()) {
    pair.isClosed |= !bounces;
    const Touch touch{bodies.origins[a] + placeA.shift + first.arm, first.normal.direction};
    slice_.scene.contacts.meet(slice_.sceneBody(a), partnerOf(slice_, pair), touch, closing);
  }

  for (const auto& [body, place] : {std::pair{a, placeA}, std::pair{b, placeB}}) {
    if (body == 0 || slice_.sceneBody(body).isKinematic()) continue;
    Path& path = beginLeg(body, place.shift, time);
    if (++(b == 0 ? path.surfaceHits : path.bodyHits) >= kMaxImpacts && b == 0) {
      // It is wedged, and gives up the rest of its travel.
      path.motion = Vec{};
      bodies.strikeSpin(body, -bodies.spins[body].velocity);
    }
    // Its angle is wound back, as if it had turned at the new rate from the start of the substep.
    bodies.spins[body].angle = static_cast<float>(place.angle - bodies.spins[body].velocity * seconds * time);
  }
  for (const u32 body : {a, b}) {
    if (body != 0 && !slice_.sceneBody(body).isKinematic()) lookAhead(body);
  }
}

}  // namespace circlide
