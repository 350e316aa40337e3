#pragma once

#include "broad/pair_list.hpp"

#include "math/wide.hpp"
#include "solve/pairs/neighbours.hpp"

namespace circlide {

/// Four pairs of bodies that may meet during the slice, one to a lane. No body is in two of them, so they are solved at
/// once. Impulses are kept as the change they make to the relative velocity, which spares the solver the masses.
struct Batch {
  /// Byte offsets into columns of 16 bytes a body.
  u32 a[4];
  u32 b[4];
  /// From a's origin to b's, and the sum of the radii.
  f32x4 offsetX;
  f32x4 offsetY;
  f32x4 reach;
  /// How much of an impulse falls to a: its share of the inverse masses.
  f32x4 share;
  /// On b, in the last substep.
  f32x4 impulseX;
  f32x4 impulseY;
  /// The greatest normal impulse so far.
  f32x4 peak;
  f32x4 friction;
  /// px. See `Creep`.
  f32x4 maxGive;
  /// See `SolverBodies::Traits`.
  f32x4 minImpact;
};

/// Passes that reach into the lasting contacts take so many batches at a time, in short loops with few branches, so
/// that the cache can miss many contacts at once.
inline constexpr u32 kBlock = 64;

/// What the same four need when balls spin; see rolling.hpp.
struct SpinBatch {
  f32x4 radiusA;
  f32x4 radiusB;
  /// What a unit of impulse along the tangent adds to each one's spin, and the impulse that stops a unit of slip.
  f32x4 turnA;
  f32x4 turnB;
  f32x4 slipShare;
  /// The impulse along the tangent whose torque has been applied.
  f32x4 tangentImpulse;
  /// Rolling friction, as the change that it makes to the relative spin: the most for a unit of normal impulse, how
  /// much of it falls to a, and that of the last substep.
  f32x4 rollingFriction;
  f32x4 rollingShare;
  f32x4 rollingImpulse;
};

/// The pairs of a slice. A pair is named by its lane: four times its batch, plus its place there. Its body a
/// has the lower id, as a contact's first does.
class Batches {
 public:
  /// Replaces everything, and goes on using `pairs`. Pairs of one colour share no body, so any four of them make a
  /// batch.
  void arrange(const PairList& pairs, u32 bodies);
  /// Adds one more pair, and returns its lane.
  u32 append(u32 a, u32 b);

  [[nodiscard]] Batch& of(u32 lane) { return all[lane / 4]; }
  [[nodiscard]] const Batch& of(u32 lane) const { return all[lane / 4]; }
  [[nodiscard]] u32 bodyA(u32 lane) const { return of(lane).a[lane % 4] / sizeof(f32x4); }
  [[nodiscard]] u32 bodyB(u32 lane) const { return of(lane).b[lane % 4] / sizeof(f32x4); }
  [[nodiscard]] Vec offset(u32 lane) const { return {of(lane).offsetX[lane % 4], of(lane).offsetY[lane % 4]}; }
  [[nodiscard]] Vec impulse(u32 lane) const { return {of(lane).impulseX[lane % 4], of(lane).impulseY[lane % 4]}; }
  void setImpulse(u32 lane, Vec impulse) {
    of(lane).impulseX[lane % 4] = static_cast<float>(impulse.x);
    of(lane).impulseY[lane % 4] = static_cast<float>(impulse.y);
  }

  /// Calls `visit(lane, otherBody)` for each pair that a body is in. The visitor may append.
  template <class Visit>
  void forEachOf(u32 body, Visit visit) {
    neighbours().forEach(body, visit);
  }
  /// They are listed when first asked for, since a pile that lies still never asks.
  Neighbours& neighbours() {
    if (unlisted_ != nullptr) neighbours_.build(*std::exchange(unlisted_, nullptr), lanes_, coloursUsed_.size());
    return neighbours_;
  }

  static constexpr u32 kMaxRun = 16;

  Array<Batch> all;
  /// The lengths of the runs that they come in. No body is twice in a run.
  Array<u32> runs;
  Array<SpinBatch> spins;
  /// By lane, the place of its lasting contact, or kNone.
  Array<u32> contacts;

 private:
  void arrangeTile(const PairList& pairs, u32 begin, u32 count, Array<u32>& leftOver);
  void put(u32 lane, u32 a, u32 b);

  Neighbours neighbours_;
  /// The pairs, until they are among the neighbours, and the lane of each.
  const PairList* unlisted_ = nullptr;
  Array<u32> lanes_;
  Array<u32> coloursUsed_;
  /// Batches from here on were appended, and may have lanes to spare.
  u32 firstAppended_ = 0;
};

/// How b lies and moves, seen from a, in each lane of a batch.
struct Relative {
  Relative() = default;
  [[gnu::always_inline]] Relative(const Batch& batch, const Gathered& a, const Gathered& b) {
    const Transposed state(a, b);
    const f32x4 x = batch.offsetX + state.third;
    const f32x4 y = batch.offsetY + state.fourth;
    const f32x4 distance = squareRoot(x * x + y * y + 1e-30F);
    const f32x4 scale = 1 / distance;
    velocityX = state.first;
    velocityY = state.second;
    normalX = x * scale;
    normalY = y * scale;
    gap = distance - batch.reach;
  }
  Relative(const Batch& batch, const f32x4* states) : Relative(batch, {states, batch.a}, {states, batch.b}) {}

  f32x4 velocityX;
  f32x4 velocityY;
  f32x4 normalX;
  f32x4 normalY;
  f32x4 gap;
};

}  // namespace circlide
