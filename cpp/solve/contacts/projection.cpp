#include "solve/contacts/projection.hpp"

#include <utility>

#include "scene/travel.hpp"
#include "solve/contacts/contact_solver.hpp"
#include "solve/contacts/creep.hpp"
#include "solve/pairs/manifolds.hpp"
#include "solve/pairs/renewal.hpp"
#include "solve/sleep.hpp"

namespace circlide {
namespace {

template <class Number>
Number explained(Number impulseX, Number impulseY, Number reach, const Slice& slice) {
  return explainedOverlap(magnitude(impulseX) + magnitude(impulseY), reach, slice.substep.seconds);
}

}  // namespace

void Projection::removeOverlap() {
  Batches& batches = slice_.batches;
  movers_.clear();
  moved_.clear();
  round_ = 1;
  work_ = 0;
  budget_ = kMinProjections + 4 * batches.all.size();
  foundCrush_ = false;
  Jam& jam = slice_.scene.jam;
  survey_ = {};
  isUrgent_ = jam.crushedFor > kCrushPatience && jam.vigour() == 1;
  for (u32 index = 0; index < batches.all.size(); ++index) {
    const Batch& batch = batches.all[index];
    const f32x4 depth = -Relative(batch, slice_.bodies.states.data()).gap;
    // A jam builds up loads of its own, so deep overlap counts whatever explains it.
    const f32x4 allowed =
        min(explained(batch.impulseX, batch.impulseY, batch.reach, slice_), 2 * maxGiveOf(batch.reach));
    forEachLane(depth > allowed + slopOf(batch.reach), [&](u32 lane) {
      count(batches.bodyA(4 * index + lane), batches.bodyB(4 * index + lane), depth[lane]);
      project(4 * index + lane);
    });
  }
  findLoads();
  for (u32 index = 0; index < slice_.hulls.graphs[0].batches.size(); ++index) {
    const ContactBatch& batch = slice_.hulls.graphs[0].batches[index];
    const auto [first, second] = batch.gaps(batch.gather(slice_.bodies));
    forEachLane(min(first, second) < -kSlopPx,
                [&](u32 lane) { projectHull(slice_.hulls.graphs[0].batches[index].pairs[lane]); });
  }

  finishRound();

  for (; !moved_.empty() && work_ < budget_ && round_ < kMaxProjectionRounds; finishRound()) {
    std::swap(moved_, suspects_);
    moved_.clear();
    ++round_;
    foundCrush_ = false;
    for (const u32 body : suspects_) {
      projectAround(body);
      slice_.hulls.forEachOf(body, [&](u32 pair, u32) { projectHull(pair); });
    }
  }
  moved_.empty() ? jam.finish() : jam.observe(survey_);
  movers_.release();

  jam.crushedFor = foundCrush_ ? jam.crushedFor + slice_.whole.seconds : 0;
}

void Projection::count(u32 a, u32 b, double depth) {
  SolverBodies::Details& ofA = slice_.bodies.details[a];
  SolverBodies::Details& ofB = slice_.bodies.details[b];
  ofA.overlapped = ofB.overlapped = true;
  survey_.add(slice_.bodies.origins[a], depth, max(ofA.overlappedFor, ofB.overlappedFor));
}

/// Most of a body's pairs are clear of it, so they are sifted four at a time.
void Projection::projectAround(u32 body) {
  const SolverBodies& bodies = slice_.bodies;
  const std::array self = byteOffsetsOf(splat<u32x4>(body));
  overlapped_.clear();
  slice_.batches.neighbours().forEachFour(body, [&](u32x4 others, const u32* lanes) {
    const std::array ends = byteOffsetsOf(others);
    const Transposed states({bodies.states.data(), self.data()}, {bodies.states.data(), ends.data()});
    const WideVec between = bodies.originsBetween(self.data(), ends.data()) + WideVec{states.third, states.fourth};
    const f32x4 reach = Transposed({bodies.traits.data(), ends.data()}).first + bodies.traits[body].radius;
    const f32x4 trigger = reach - slopOf(reach) * kChasedSlops;
    work_ += std::popcount(signBits(others != 0));
    forEachLane((others != 0) & (dot(between, between) < trigger * trigger),
                [&](u32 lane) { overlapped_.push(lanes[lane]); });
  });
  for (const u32 lane : overlapped_) project(lane);
}

void Projection::project(u32 lane) {
  SolverBodies& bodies = slice_.bodies;
  const u32 a = slice_.batches.bodyA(lane);
  const u32 b = slice_.batches.bodyB(lane);
  const Batch& batch = slice_.batches.of(lane);
  const float reach = batch.reach[lane % 4];
  double share = batch.share[lane % 4];
  const Vec between = slice_.batches.offset(lane) + highHalf(bodies.states[b] - bodies.states[a]);
  const double target = reach - explained(batch.impulseX[lane % 4], batch.impulseY[lane % 4], reach, slice_);
  const double trigger = target - slopOf(reach) * (round_ > 1 ? kChasedSlops : 1);
  if (dot(between, between) >= trigger * trigger) return;

  const double distance = length(between);
  Vec normal = distance > 0 ? between / distance : scatteredDirection(lane);
  const double crush = (target - distance) / reach - kCrushShare;
  if (crush > 0 && round_ > 2) {
    foundCrush_ = true;
    normal = unit(normal + scatteredDirection(lane + round_) * (kBuckling * crush));
    // In a crushed pile the lower ball has nowhere to go, so the upper one gives way.
    const Vec gravity = slice_.scene.gravity;
    const double upward =
        isUrgent_ && !isZero(gravity) ? clamp(-dot(normal, unit(gravity)) * crush * kUpwardBias, -1.0, 1.0) : 0;
    if (share > 0 && share < 1) share -= upward * (upward > 0 ? share : 1 - share);
  }

  if (share > 0) bodies.shift(a, normal * ((distance - target) * share * addMover(a)));
  if (share < 1) bodies.shift(b, normal * ((target - distance) * (1 - share) * addMover(b)));
}

/// A light body under a heavy load is sunk into from all sides, and must not be shoved about by those that only lean on
/// it.
void Projection::findLoads() {
  loads_.reset(slice_.hulls.all.empty() ? 0 : slice_.bodies.size());
  for (const ContactBatch& batch : slice_.hulls.graphs[0].batches) {
    forEachLane(batch.peak > 0, [&](u32 lane) {
      float& ofA = loads_[batch.bodyA(lane)];
      float& ofB = loads_[batch.bodyB(lane)];
      ofA = max(ofA, batch.peak[lane] * batch.share[lane]);
      ofB = max(ofB, batch.peak[lane] * (1 - batch.share[lane]));
    });
  }
}

void Projection::projectHull(u32 index) {
  HullPairs& hulls = slice_.hulls;
  const auto [placeA, placeB] = placesOf(slice_, hulls.all[index]);
  if (hulls.all[index].isStaleAt(placeA, placeB)) hulls.markStale(index);
  updateManifolds(slice_);
  const HullPair& pair = hulls.all[index];
  work_ += pair.firstConstraint == kNone ? 1 : kProjectionsPerSearch;
  loads_.extend(slice_.bodies.size(), 0);
  const double load = pair.isSurface() ? 0 : loads_[pair.a] + loads_[pair.b];
  const float perCompliance = static_cast<float>(2 * load / softnessOf(slice_).biasRate);
  const float slop = kSlopPx * (round_ > 1 ? kChasedSlops : 1);
  // Enlisting may wake a body, which adds pairs and constraints.
  hulls.forEachContact(pair, [&](const ContactConstraint& contact) {
    const ContactBatch& batch = hulls.batchOf(hulls.all[index], contact);
    const u32 lane = contact.lane();
    WideState state = batch.gather(slice_.bodies);
    batch.addSurface(state, wide(slice_.elapsed()));
    ContactBatch::PerPoint gaps = batch.gaps(state);
    for (const u32 point : {0, 1}) gaps[point] += batch.points[point].compliance * perCompliance;
    if (min(gaps[0], gaps[1])[lane] >= -slop) return;
    count(batch.bodyA(lane), batch.bodyB(lane), -min(gaps[0], gaps[1])[lane]);
    // A manifold is good for no more than its margin.
    const auto [shiftA, shiftB] = batch.separation(lane, gaps, wide(2 * kMinStride));
    for (const auto& [body, shift] : {std::pair{batch.bodyA(lane), shiftA}, std::pair{batch.bodyB(lane), shiftB}}) {
      if (!shift.isNone()) slice_.bodies.displace(body, shift * addMover(body));
    }
  });
}

/// A hull is not swept. It is moved by less than its thickness, and then put back out of its surfaces.
void Projection::restrainHull(u32 body) {
  SolverBodies& bodies = slice_.bodies;
  const Move pushed = bodies.place(body) - Move{widened(movers_[body].start), movers_[body].startAngle};
  const double most = slice_.hullOf(body).thickness / 2;
  const double travel = length(pushed.shift) + std::abs(pushed.angle) * slice_.hullOf(body).swingRadius;
  if (travel > most) bodies.displace(body, pushed * (most / travel - 1));
  slice_.hulls.forEachOf(body, [&](u32 pair, u32 other) {
    if (other == 0) projectHull(pair);
  });
  bodies.details[body].touched = true;
  if (!slice_.isInProxy(body, bodies.offset(body)))
    renewProxy(slice_, body, bodies.offset(body), unit(pushed.shift) * most);
}

float Projection::addMover(u32 body) {
  SolverBodies& bodies = slice_.bodies;
  movers_.extend(bodies.size(), {});
  bodies.details[body].overlapped = true;
  if (movers_[body].round == 0) movers_[body].vigour = slice_.scene.jam.vigour(bodies.details[body].overlappedFor);
  const Mover former = movers_[body];
  if (former.round == round_ || former.vigour == 0) return former.vigour;
  if (bodies.details[body].pinned) wakeBody(slice_, body);
  movers_[body] = {narrowed(bodies.offset(body)), former.round + 1 == round_ ? former.lastMove : f32x2{},
                   bodies.haveSpins ? bodies.spins[body].angle : 0, former.vigour, round_};
  moved_.push(body);
  return former.vigour;
}

/// Adds momentum to the round's moves, and keeps them out of the surfaces.
void Projection::finishRound() {
  SolverBodies& bodies = slice_.bodies;
  for (const u32 body : moved_) {
    if (bodies.details[body].rigid) {
      [[maybe_unused]] const u32 count = moved_.size();
      restrainHull(body);
      assert(moved_.size() == count);
      continue;
    }
    Mover& mover = movers_[body];
    const Vec from = bodies.origins[body] + widened(mover.start);
    const Vec pushed = bodies.offset(body) - widened(mover.start);
    Vec coasted = widened(mover.lastMove) * (kProjectionMomentum * mover.vigour);
    if (!isUrgent_)
      coasted *= min(kMaxCoasting * max(dot(pushed, coasted), 0.0) / (dot(coasted, coasted) + kMinNumber), 1.0);
    Vec move = pushed + coasted;
    const double radius = bodies.traits[body].radius;
    if (slice_.scene.mayBeBlocked(from, radius + kSupportGap + length(move)))
      move = slide(slice_.scene, slice_.sceneBody(body), from, move) - from;
    bodies.shift(body, move - pushed);
    bodies.details[body].touched = true;
    if (!slice_.isInProxy(body, bodies.offset(body)) && work_ < budget_) {
      renewProxy(slice_, body, bodies.offset(body), unit(move) * radius / 2);
      work_ += kProjectionsPerSearch;
    }

    // The first push is often all that is needed, and would overshoot if it were repeated.
    mover.lastMove = round_ > 1 ? narrowed(move) : f32x2{};
  }
}

}  // namespace circlide
