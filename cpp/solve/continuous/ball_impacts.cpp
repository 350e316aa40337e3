// The impacts between two balls.

#include "solve/contacts/rolling.hpp"
#include "solve/continuous/impacts.hpp"
#include "solve/sleep.hpp"

namespace circlide {
namespace {

/// px/s. An impulse too slight to matter, which tells the contact springs that a pair has closed and is now theirs.
constexpr double kClosed = 1e-12;

double restitutionOf(const SolverBodies& bodies, u32 a, u32 b) {
  return (bodies.details[a].restitution + bodies.details[b].restitution) / 2;
}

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

/// Lists in `closing` the pairs that a new leg may hit. In a crowd it hits few, so they are sifted four at a time.
void Impacts::listClosing(const Path& path) {
  const SolverBodies& bodies = slice_.bodies;
  const f32x4 own = path.state;
  const f32x4 elapsed = wide(slice_.substep.seconds * path.since);
  const f32x4 rest = wide(slice_.substep.seconds * (1 - path.since));
  const auto stateOf = [&](u32 body) {
    return *(bodies.paths[body] == kNone ? &bodies.states[body] : &paths_.data()[bodies.paths[body]].state) - own;
  };
  const SolverBodies::Traits traits = bodies.traits[path.body];
  const std::array self = byteOffsetsOf(splat<u32x4>(path.body));
  slice_.batches.neighbours().forEachFour(path.body, [&](u32x4 others, const u32* lanes) {
    const std::array ends = byteOffsetsOf(others);
    const auto [velocityX, velocityY, x, y] =
        Transposed(stateOf(others[0]), stateOf(others[1]), stateOf(others[2]), stateOf(others[3]));
    const auto [radius, inverseMass, minImpact, friction] = Transposed({bodies.traits.data(), ends.data()});
    const WideVec velocity{velocityX, velocityY};
    const WideVec between = bodies.originsBetween(self.data(), ends.data()) + WideVec{x, y} + velocity * elapsed;
    // Lengths along the heading are scaled by its own, which spares a square root.
    const f32x4 speed = magnitude(velocityX) + magnitude(velocityY) + 1e-15F;
    const WideVec heading = velocity * (1 / speed);
    const f32x4 scale = dot(heading, heading);
    const f32x4 rounding = (magnitude(x) + magnitude(y) + speed * (elapsed + rest)) * 0x1p-18F;
    const f32x4 reach = (radius + traits.radius) * (1 + 0x1p-10F) + rounding;
    const f32x4 ahead = -dot(between, heading);
    const f32x4 aside = cross(between, heading) * cross(between, heading);
    // They touch half a chord before they would be nearest, and the chord tells how squarely. Both are squared.
    const f32x4 chord = min(reach * reach * scale - aside, ahead * ahead);
    const f32x4 shortfall = max(f32x4{}, ahead - speed * rest * scale);
    const f32x4 least = min(minImpact, wide(traits.minImpact)) * 0.98F;
    const i32x4 hits = (others != 0) & (ahead > 0) & (shortfall * shortfall <= chord) &
                       (dot(velocity, velocity) * chord > least * least * (chord + aside));
    forEachLane(hits, [&](u32 lane) { slice_.closing.push(lanes[lane]); });
  });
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

  const double restitution = restitutionOf(bodies, a, b);
  const bool goesDeep = closing * slice_.substep.seconds > kMaxGiveShare * slice_.batches.of(lane).reach[lane % 4];
  const double most = maxHitsOf(restitution, goesDeep);
  if (takesHit(a, most, closing) && takesHit(b, most, closing))
    queue_.push({hit.fraction, serial_++, Prediction::Balls, lane, hitsOf(a) + hitsOf(b)});
}

void Impacts::strikePair(u32 lane, double time) {
  Scene& scene = slice_.scene;
  SolverBodies& bodies = slice_.bodies;
  const u32 a = slice_.batches.bodyA(lane);
  const u32 b = slice_.batches.bodyB(lane);
  const Vec atA = pathOf(a).at(time);
  const Vec atB = pathOf(b).at(time);
  const Vec normal = unit((bodies.origins[b] - bodies.origins[a]) + (atB - atA));
  for (const u32 body : {a, b}) {
    if (bodies.details[body].pinned) wakeBody(slice_, body);
  }

  // The velocities are the means of the substep. Energy is kept only if those at the time of the impact are reflected.
  const Vec mean = bodies.velocity(b) - bodies.velocity(a);
  const Vec gain = slice_.gainOf(b) - slice_.gainOf(a);
  const Vec relative = mean + gain * (time - 0.5);
  const double closing = -dot(relative, normal);
  const double pressing = dot(slice_.batches.impulse(lane) - gain, normal);

  const double receding = scene.carried.empty()
                              ? 0
                              : max(dot(scene.carriedAt(bodies.ids[b]) - scene.carriedAt(bodies.ids[a]), normal), 0.0);
  const double restitution = restitutionOf(bodies, a, b);
  const bool isResting = closing <= pressing * restingTimeOf(restitution, slice_) / slice_.substep.seconds;
  const double rebound = isResting ? 0 : reboundOf(closing, restitution, receding);
  const double push = max(rebound > 0 ? closing + rebound : 0, -dot(mean, normal));
  if (rebound == 0 && isZero(slice_.batches.impulse(lane))) slice_.batches.setImpulse(lane, normal * kClosed);

  const Batch& batch = slice_.batches.of(lane);
  const Vec change = strikeWithFriction(slice_, a, b, relative, normal, push, batch.friction[lane % 4]);
  bodies.strike(a, change * -batch.share[lane % 4]);
  bodies.strike(b, change * (1.0 - batch.share[lane % 4]));
  // Otherwise the end of the slice finds those that are still close.
  if (scene.contacts.isWatched()) {
    scene.contacts.meet(slice_.sceneBody(a), slice_.sceneBody(b),
                        {bodies.origins[a] + atA + normal * bodies.traits[a].radius, normal}, closing);
    scene.contacts.addImpulse(bodies.ids[a], bodies.ids[b], push * bodies.reducedMass(a, b));
  }

  if (bodies.isFree(a)) ++beginLeg(a, atA, time).bodyHits;
  if (bodies.isFree(b)) ++beginLeg(b, atB, time).bodyHits;
  if (bodies.isFree(a)) lookAhead(a);
  if (bodies.isFree(b)) lookAhead(b);
}

}  // namespace circlide
