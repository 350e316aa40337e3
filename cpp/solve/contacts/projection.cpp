#include "solve/contacts/projection.hpp"

#include <utility>

#include "scene/travel.hpp"
#include "solve/contacts/creep.hpp"
#include "solve/pairs/broad_phase.hpp"
#include "solve/pairs/hull_motion.hpp"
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
  for (u32 index = 0; index < slice_.hulls.near.size(); ++index) projectHull(slice_.hulls.near[index]);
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
  if (share > 0) enlist(a);
  if (share < 1) enlist(b);
  bodies.shift(a, normal * ((distance - target) * share));
  bodies.shift(b, normal * ((target - distance) * (1 - share)));
}

void Projection::projectHull(u32 index) {
  HullPairs& hulls = slice_.hulls;
  const auto [movedA, movedB] = refreshPoints(slice_, hulls.all[index]);
  const HullPair& pair = hulls.all[index];
  ++work_;
  if (pair.count == 0) return;
  hulls.makeNear(index);
  work_ += kProjectionsPerHull;

  const double trigger = slopOf<double>(pair.reach) * (round_ > 1 ? kChasedSlops : 1);
  Couple shifts(slice_.bodies, pair.a, pair.b, {}, {});
  for (const HullPoint& point : hulls.pointsOf(pair)) {
    const double gap = point.gapAfter(movedA + shifts.a, movedB + shifts.b);
    const double load = point.normal.impulse * point.normal.inverseMass;
    const double excess = -gap - explainedOverlap<double>(load, pair.reach, slice_.substep.seconds);
    // A point is good for no more than a stride.
    if (excess > trigger) shifts.apply(point.normal, min(excess, 2 * kStride) * point.normal.mass);
  }
  // Enlisting may wake a body, which adds pairs.
  const u32 b = pair.b;
  if (!shifts.a.isNone()) enlist(pair.a);
  if (!shifts.b.isNone()) enlist(b);
  shifts.shift(slice_.bodies);
}

/// A hull is not swept. It is moved by less than its thickness, and then put back out of its surfaces.
void Projection::restrainHull(u32 body) {
  SolverBodies& bodies = slice_.bodies;
  const Vec pushed = bodies.offset(body) - widened(movers_[body].start);
  const double most = slice_.scene.hullOf(slice_.sceneBody(body)).thickness / 2;
  if (length(pushed) > most) bodies.shift(body, unit(pushed) * most - pushed);
  for (u32 pass = 0; pass < kSurfacePasses; ++pass) {
    slice_.hulls.forEachOf(body, [&](u32 pair, u32 other) {
      if (other == 0) projectHull(pair);
    });
  }
  bodies.details[body].touched = true;
  if (!bodies.isInProxy(body, bodies.offset(body))) renewProxy(slice_, body, bodies.offset(body), unit(pushed) * most);
}

void Projection::enlist(u32 body) {
  if (slice_.bodies.details[body].pinned) wakeBody(slice_, body);
  movers_.extend(slice_.bodies.size(), {});
  Mover& mover = movers_[body];
  if (mover.round == round_) return;
  mover = {narrowed(slice_.bodies.offset(body)), mover.round + 1 == round_ ? mover.lastMove : f32x2{}, round_};
  moved_.push(body);
}

/// Adds momentum to the round's moves, and keeps them out of the surfaces.
void Projection::finishRound() {
  SolverBodies& bodies = slice_.bodies;
  for (const u32 body : moved_) {
    if (bodies.details[body].rigid) {
      restrainHull(body);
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
