// The impacts between two balls.

#include "solve/contacts/rolling.hpp"
#include "solve/continuous/impacts.hpp"
#include "solve/sleep.hpp"

namespace circlide {
namespace {

/// px/s. An impulse too slight to matter, which tells the contact springs that a pair has closed and is now theirs.
constexpr double kClosed = 1e-12;

double restitutionOf(const DynamicBody& a, const DynamicBody& b) { return (a.restitution + b.restitution) / 2; }

}  // namespace

/// The fraction is of the substep, and the normal points from a to b.
Hit Impacts::pairHit(u32 lane) const {
  const SolverBodies& bodies = slice_.bodies;
  const u32 a = slice_.batches.bodyA(lane);
  const u32 b = slice_.batches.bodyB(lane);
  const Path pathA = pathOf(a);
  const Path pathB = pathOf(b);
  const double since = max(pathA.since, pathB.since);
  const Vec restA = pathA.after(since);
  const Vec restB = pathB.after(since);
  const Vec between = (bodies.origins[b] - bodies.origins[a]) + (pathB.at(since) - pathA.at(since));
  const Vec motion = restB - restA;
  if (!mayHit(between, motion, bodies.traits[a].radius + bodies.traits[b].radius)) return {};
  Hit hit = sweep({between, bodies.traits[b].radius}, motion, Circle{{}, bodies.traits[a].radius});
  if (hit.found()) hit.fraction = since + (1 - since) * hit.fraction;
  return hit;
}

void Impacts::predictPair(u32 lane) {
  const SolverBodies& bodies = slice_.bodies;
  const u32 a = slice_.batches.bodyA(lane);
  const u32 b = slice_.batches.bodyB(lane);
  // A pair that bears a load takes a harder blow, which keeps the inside of a pile quiet.
  const Vec relative = bodies.velocity(b) - bodies.velocity(a);
  const double least = slice_.batches.of(lane).minImpact[lane % 4] +
                       largestAxis(slice_.batches.impulse(lane)) * kRestingTime / slice_.substep.seconds;
  if (dot(relative, relative) <= least * least) return;
  const Hit hit = pairHit(lane);
  const double closing = -dot(relative, hit.normal);
  if (!hit.found() || closing <= least) return;

  const double restitution = restitutionOf(slice_.sceneBody(a), slice_.sceneBody(b));
  const bool goesDeep = closing * slice_.substep.seconds > kMaxGiveShare * slice_.batches.of(lane).reach[lane % 4];
  const double most = maxHitsOf(restitution, goesDeep);
  if (takesHit(a, most, closing) && takesHit(b, most, closing))
    queue_.push({hit.fraction, serial_++, Prediction::Balls, lane, hitsOf(a) + hitsOf(b)});
}

void Impacts::strikePair(u32 lane) {
  SolverBodies& bodies = slice_.bodies;
  const u32 a = slice_.batches.bodyA(lane);
  const u32 b = slice_.batches.bodyB(lane);
  const Hit hit = pairHit(lane);
  if (!hit.found()) return;
  const double time = hit.fraction;
  const Vec normal = hit.normal;
  const Vec atA = pathOf(a).at(time);
  const Vec atB = pathOf(b).at(time);
  for (const u32 body : {a, b}) {
    if (bodies.details[body].pinned) wakeBody(slice_, body);
  }

  // The velocities are the means of the substep. Energy is kept only if those at the time of the impact are reflected.
  const Vec mean = bodies.velocity(b) - bodies.velocity(a);
  const Vec gain = slice_.gainOf(b) - slice_.gainOf(a);
  const Vec relative = mean + gain * (time - 0.5);
  const double closing = -dot(relative, normal);
  const double pressing = dot(slice_.batches.impulse(lane) - gain, normal);
  const DynamicBody& ballA = slice_.sceneBody(a);
  const DynamicBody& ballB = slice_.sceneBody(b);
  const double receding = max(dot(widened(ballB.carried - ballA.carried), normal), 0.0);
  const double restitution = restitutionOf(ballA, ballB);
  const bool isResting = closing <= pressing * restingTimeOf(restitution, slice_) / slice_.substep.seconds;
  const double rebound = isResting ? 0 : reboundOf(closing, restitution, receding);
  const double push = max(rebound > 0 ? closing + rebound : 0, -dot(mean, normal));
  if (rebound == 0 && isZero(slice_.batches.impulse(lane))) slice_.batches.setImpulse(lane, normal * kClosed);

  const Batch& batch = slice_.batches.of(lane);
  const Vec change = strikeWithFriction(slice_, a, b, relative, normal, push, batch.friction[lane % 4]);
  bodies.strike(a, change * -batch.share[lane % 4]);
  bodies.strike(b, change * (1.0 - batch.share[lane % 4]));
  u32& contact = slice_.batches.contacts[lane];
  if (contact == kNone) contact = slice_.scene.contacts.findOrAdd(ballA.id, ballB.id);
  slice_.scene.contacts.meet(contact, ballA, ballB, {bodies.origins[a] + atA + normal * ballA.radius, normal}, closing);

  if (!ballA.isKinematic()) ++beginLeg(a, atA, time).bodyHits;
  if (!ballB.isKinematic()) ++beginLeg(b, atB, time).bodyHits;
  if (!ballA.isKinematic()) lookAhead(a);
  if (!ballB.isKinematic()) lookAhead(b);
}

}  // namespace circlide
