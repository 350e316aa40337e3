#pragma once

#include "math/pose.hpp"
#include "math/wide.hpp"
#include "scene/body.hpp"

namespace circlide {

/// The bodies of one slice, by column: those that are awake, and the sleepers next to them. They are in single
/// precision but move by offsets from where they began, so they are as precise far from the origin as near. Body 0 is a
/// spare, which fills the empty lanes of batches.
///
/// A body's velocity is its mean over the current substep (the leapfrog scheme), which follows a parabola exactly.
struct SolverBodies {
  /// What the passes over all bodies do not read.
  struct Details {
    u32 sceneIndex = 0;
    /// Its places in `Slice::surfaceLists` and in `Slice::fieldLists`.
    u32 surfaceList = kNone;
    u32 fieldList = kNone;
    /// The last of `Slice::marks` that it was given, so that a search takes it once.
    u32 mark = 0;
    float restitution = 0;
    float rollingFriction = 0;
    /// A sleeper is held still, and only adds up what pushes it, until that passes its tolerance.
    bool pinned = false;
    /// Something other than gravity has acted on it.
    bool touched = false;
    /// `Projection` has found it overlapped.
    bool overlapped = false;
    /// As `DynamicBody::isCalm`, for a sleeper and at the end of a step.
    bool calm = false;
    /// As `DynamicBody::leaning`, when the slice began.
    bool leaning : 1 = false;
    /// As `DynamicBody::hemmed`, likewise.
    bool hemmed : 1 = false;
    /// These spare the search for neighbours a pass over the scene.
    bool rigid : 1 = false;
    bool sensor : 1 = false;
    u8 layer = 0;
    u8 overlappedFor = 0;
  };

  struct Traits {
    float radius;
    float inverseMass;
    /// px/s. A slower impact with its like is left to the contact springs.
    float minImpact;
    float friction;
  };

  /// A row of `drives`. The scales are 0 for a body that is kinematic or asleep.
  struct Drive {
    /// Without the push.
    f32x2 velocity;
    float gravityScale;
    float dampingScale;
  };

  /// The angular twin of a state and a drive. The angle is from the start of the slice.
  struct Spin {
    float velocity = 0;
    float angle = 0;
    float drive = 0;
    float inverseInertia = 0;
  };

  /// Keeps the first bodies, or makes room for more.
  void resize(u32 count) {
    origins.resize(count);
    // A pass that takes four at a time may read past the end.
    states.reserve(count + 3);
    drives.reserve(count + 3);
    traits.reserve(count + 3);
    states.resize(count);
    drives.resize(count);

    traits.resize(count);
    details.resize(count);
    ids.resize(count);
    paths.resize(count);
    leaners.resize(count);
    spins.resize(haveSpins ? count : 0);
  }

  [[nodiscard]] u32 size() const { return details.size(); }
  [[nodiscard]] Vec velocity(u32 body) const { return lowHalf(states[body]); }
  [[nodiscard]] Vec offset(u32 body) const { return highHalf(states[body]); }
  [[nodiscard]] Vec position(u32 body) const { return origins[body] + offset(body); }
  [[nodiscard]] double gravityScale(u32 body) const { return as<Drive>(drives[body]).gravityScale; }
  [[nodiscard]] bool isFree(u32 body) const { return as<Drive>(drives[body]).dampingScale > 0; }
  /// Body 0 stands for what cannot be moved.
  [[nodiscard]] float reducedMass(u32 a, u32 b) const {
    return 1 / (traits[a].inverseMass + (b == 0 ? 0 : traits[b].inverseMass));
  }
  [[nodiscard]] Body identityOf(u32 body) const { return {.id = ids[body], .layer = details[body].layer}; }
  [[nodiscard]] bool areCrushed(u32 a, u32 b) const {
    const Vec between = position(b) - position(a);
    const double reach = traits[a].radius + traits[b].radius;
    return dot(between, between) < (1 - kCrushShare) * reach * reach;
  }
  /// Of four bodies in a row.
  [[nodiscard]] f32x4 radiiFrom(u32 first) const {
    return Transposed(reinterpret_cast<const f32x4*>(traits.data() + first)).first;
  }
  /// From the origins of four bodies to those of four others. They are named by byte offsets.
  [[nodiscard, gnu::always_inline]] WideVec originsBetween(const u32* a, const u32* b) const {
    const auto* rows = reinterpret_cast<const u8*>(origins.data());
    const auto between = [&](u32 lane) { return load<Vec>(rows + b[lane]) - load<Vec>(rows + a[lane]); };
    const f32x4 low = toSingles(between(0), between(1));
    const f32x4 high = toSingles(between(2), between(3));
    return {evens(low, high), odds(low, high)};
  }
  /// The velocity and the offset, with their angular twins.
  [[nodiscard]] Move motion(u32 body) const { return {velocity(body), spins[body].velocity}; }
  [[nodiscard]] Move place(u32 body) const { return {offset(body), spins[body].angle}; }
  [[nodiscard]] double spinPush(u32 body) const { return haveSpins ? spins[body].velocity - spins[body].drive : 0; }
  /// The change of velocity that its contacts and supports make in a substep.
  [[nodiscard]] Vec push(u32 body) const { return velocity(body) - lowHalf(drives[body]); }

  /// An impulse that is repeated in the next substep, as a warm start.
  void addPush(u32 body, Vec change) { states[body] += halves(change, {}); }
  /// An impulse that is not.
  void strike(u32 body, Vec change) {
    const f32x4 before = states[body];
    states[body] = halves(kAcceptedNumbers.nearestTo(velocity(body) + change), offset(body));
    drives[body] = pick<0, 1, 6, 7>(states[body] - (before - drives[body]), drives[body]);
  }
  void strikeSpin(u32 body, double change) {
    Spin& spin = spins[body];
    const float push = spin.velocity - spin.drive;
    spin.velocity = static_cast<float>(accepted(spin.velocity + change));
    spin.drive = spin.velocity - push;
  }
  void stop(u32 body) {
    strike(body, -velocity(body));
    if (haveSpins) strikeSpin(body, -spins[body].velocity);
  }
  void shift(u32 body, Vec by) { states[body] += halves({}, by); }

  void displace(u32 body, const Move& by) {
    shift(body, by.shift);
    spins[body].angle += static_cast<float>(by.angle);
    details[body].touched = true;
  }

  Array<Vec> origins;
  /// Rows that passes take as vectors. A state is the velocity and the offset.
  Array<f32x4> states;
  Array<f32x4> drives;

  Array<Traits> traits;
  Array<Details> details;
  Array<u32> ids;
  /// Its place in the paths of this substep's impacts.
  Array<u32> paths;
  /// How many other bodies have leant on it.
  Array<u32> leaners;
  /// It is empty unless something can turn.
  Array<Spin> spins;
  bool haveSpins = false;
};

}  // namespace circlide
