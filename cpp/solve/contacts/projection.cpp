#include "solve/contacts/projection.hpp"

#include <utility>

#include "scene/travel.hpp"
#include "solve/contacts/contact_solver.hpp"
#include "solve/contacts/creep.hpp"
#include "solve/pairs/broad_phase.hpp"
#include "solve/pairs/manifolds.hpp"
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
  isUrgent_ = slice_.scene.crushedFor > kCrushPatience;
  for (u32 index = 0; index < batches.all.size(); ++index) {
    const Batch& batch = batches.all[index];
    const f32x4 allowed = explained(batch.impulseX, batch.impulseY, batch.reach, slice_) + slopOf(batch.reach);
    forEachLane(Relative(batch, slice_.bodies.states.data()).gap < -allowed,
                [&](u32 lane) { project(4 * index + lane); });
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
      batches.forEachOf(body, [&](u32 lane, u32) {
        project(lane);
        ++work_;
      });
      slice_.hulls.forEachOf(body, [&](u32 pair, u32) { projectHull(pair); });
    }
  }
  slice_.scene.crushedFor = foundCrush_ ? slice_.scene.crushedFor + slice_.whole.seconds : 0;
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
  if (share > 0) addMover(a);
  if (share < 1) addMover(b);
  bodies.shift(a, normal * ((distance - target) * share));
  bodies.shift(b, normal * ((target - distance) * (1 - share)));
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
    // A manifold is good for no more than its margin.
    const auto [shiftA, shiftB] = batch.separation(lane, gaps, wide(2 * kMinStride));
    for (const auto& [body, shift] : {std::pair{batch.bodyA(lane), shiftA}, std::pair{batch.bodyB(lane), shiftB}}) {
      if (shift.isNone()) continue;
      addMover(body);
      slice_.bodies.displace(body, shift);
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
  if (!bodies.isInProxy(body, bodies.offset(body)))
    renewProxy(slice_, body, bodies.offset(body), unit(pushed.shift) * most);
}

void Projection::addMover(u32 body) {
  if (slice_.bodies.details[body].pinned) wakeBody(slice_, body);
  movers_.extend(slice_.bodies.size(), {});
  Mover& mover = movers_[body];
  if (mover.round == round_) return;
  mover = {narrowed(slice_.bodies.offset(body)), mover.round + 1 == round_ ? mover.lastMove : f32x2{},
           slice_.bodies.haveSpins ? slice_.bodies.spins[body].angle : 0, round_};
  moved_.push(body);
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
    Vec coasted = widened(mover.lastMove) * kProjectionMomentum;
    if (!isUrgent_)
      coasted *= min(kMaxCoasting * max(dot(pushed, coasted), 0.0) / (dot(coasted, coasted) + kMinNumber), 1.0);
    Vec move = pushed + coasted;
    const double radius = bodies.traits[body].radius;
    if (slice_.scene.mayBeBlocked(from, radius + kSupportGap + length(move)))
      move = slide(slice_.scene, slice_.sceneBody(body), from, move) - from;
    bodies.shift(body, move - pushed);
    bodies.details[body].touched = true;
    if (!bodies.isInProxy(body, bodies.offset(body)) && work_ < budget_) {
      renewProxy(slice_, body, bodies.offset(body), unit(move) * radius / 2);
      work_ += kProjectionsPerSearch;
    }
    // The first push is often all that is needed, and would overshoot if it were repeated.
    mover.lastMove = round_ > 1 ? narrowed(move) : f32x2{};
  }
}

}  // namespace circlide
