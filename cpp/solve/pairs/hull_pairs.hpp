#pragma once

#include <span>

#include "containers/incidence.hpp"
#include "scene/narrow_phase.hpp"
#include "solve/couple.hpp"

namespace circlide {

struct Slice;

struct HullPoint {
  /// The gap once the two have moved this far from where they were measured.
  [[nodiscard]] double gapAfter(const Move& a, const Move& b) const {
    return gap + Couple::relativeAlong(normal, a, b);
  }

  Row normal;
  Row tangent;
  /// From a's centre; and the gap, when the pair was measured.
  Vec arm{};
  double gap = 0;
};

inline Vec impulseOf(const HullPoint& point) {
  return point.normal.direction * point.normal.impulse + point.tangent.direction * point.tangent.impulse;
}

inline void applyImpulses(Couple& couple, std::span<const HullPoint> points) {
  for (const HullPoint& point : points) {
    couple.apply(point.normal, point.normal.impulse);
    couple.apply(point.tangent, point.tangent.impulse);
  }
}

/// A hull, and a body, obstacle or wall that it may meet during the slice.
struct HullPair {
  [[nodiscard]] bool isSurface() const { return b == 0; }

  /// Body a has a hull, and of two the lower id. For a surface b is 0, and `obstacle` is kNone if it is a wall.
  u32 a;
  u32 b;
  u32 obstacle = kNone;
  u32 wall = 0;
  /// Its lasting contact, or kNone.
  u32 contact = kNone;
  /// A range of `HullPairs::points`.
  u32 first = 0;
  u32 count = 0;
  u32 capacity = 0;

  /// When it was measured: the places of the two, and the least gap. Until then that is only a bound.
  Move placeA{};
  Move placeB{};
  double clearance = 0;
  /// px. How far a unit of each one's turning can move the points that matter.
  float radiusA = 0;
  float radiusB = 0;

  float friction = 0;
  float restitution = 0;
  /// See `kHullReach`.
  float reach = 0;
  /// Against a ball that spins: px of rolling friction, and its row.
  float rollingFriction = 0;
  Row rolling{};
  bool isNear = false;
  /// They have met before, it has pushed, or an impact has left them together. Slow hits are then no impacts.
  bool isClosed = false;
};

/// The pairs of a slice that have a hull in them. Most never come close, and only wait in `distant`.
struct HullPairs {
  struct Distant {
    u32 pair;
    u32 a;
    u32 b;
    /// px. How far the two may sway in all before they are near.
    float slack;
  };

  void clear() {
    all.clear();
    points.clear();
    near.clear();
    nearBodies.clear();
    nearSurfaces.clear();
    distant.clear();
    ends.clear();
  }
  /// Calls `visit(pair, otherBody)` for each pair that a body is in. The visitor may add more.
  template <class Visit>
  void forEachOf(u32 body, Visit visit) const {
    ends.forEachEnd(body, [&](u32 end) { visit(end / 2, end % 2 == 0 ? all[end / 2].b : all[end / 2].a); });
  }
  std::span<HullPoint> pointsOf(const HullPair& pair) { return {points.data() + pair.first, pair.count}; }
  void makeNear(u32 pair) {
    if (std::exchange(all[pair].isNear, true)) return;
    near.push(pair);
    (all[pair].isSurface() ? nearSurfaces : nearBodies).push(pair);
  }

  Array<HullPair> all;
  Array<HullPoint> points;
  /// The pairs that are solved: all of them, and by kind.
  Array<u32> near;
  Array<u32> nearBodies;
  Array<u32> nearSurfaces;
  Array<Distant> distant;
  Incidence ends;
  /// The pairs that the continuous pass has yet to look at.
  Array<u32> closing;
  /// By body, the turn of a hull when the slice began.
  Array<Vec> turns;

  /// Scratch.
  NarrowPhase narrowPhase;
  Array<HullPoint> found;
  /// By body: bounds on the speed of its points, and on how far they will be from where the slice began.
  Array<float> speeds;
  Array<float> sways;
};

/// Adds a pair of bodies, of which one or both have a hull. With `isWarm` it takes up the forces of its lasting
/// contact, without applying them.
void addHullPair(Slice& slice, u32 a, u32 b, bool isWarm);

/// Adds the same for the walls and obstacles that a hull's proxy reaches, and that it is not paired with yet.
void addHullSurfaces(Slice& slice, u32 body, const Circle& proxy, bool isWarm);

/// Moves to `near` the distant pairs that may come close by the end of this substep, and lists in `closing` the near
/// ones that may be fast enough for an impact.
void findClosingHulls(Slice& slice);

/// A bound on how far, or how fast, the points of the two move past each other.
inline double travelOf(const HullPair& pair, const Move& a, const Move& b) {
  return length(b.shift - a.shift) + std::abs(a.angle) * pair.radiusA + std::abs(b.angle) * pair.radiusB;
}

/// Puts in `found` the points within `margin`, with the two at these places. Returns the clearance, up to `horizon`.
double findPoints(Slice& slice, const HullPair& pair, const Move& placeA, const Move& placeB, double time,
                  double margin, double horizon);

/// Finds a pair's points anew. They take over the impulses of the old.
void replacePoints(Slice& slice, HullPair& pair);

/// The body, obstacle or wall at the b end.
Body partnerOf(const Slice& slice, const HullPair& pair);

}  // namespace circlide
