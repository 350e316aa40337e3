#pragma once

#include "containers/incidence.hpp"
#include "scene/narrow_phase.hpp"
#include "solve/contacts/contact_batch.hpp"

namespace circlide {

struct Slice;

/// A manifold, and where the solver has its rows. One with no points is a spare of its pair.
struct ContactConstraint {
  [[nodiscard]] u32 lane() const { return slot % 4; }

  Manifold manifold;
  u32 slot;
  /// The next of the same pair.
  u32 next;
};

/// A hull, and a body, obstacle or wall that it may meet during the slice.
struct HullPair {
  [[nodiscard]] bool isSurface() const { return b == 0; }
  /// A bound on how far, or how fast, the outlines of the two move past each other.
  [[nodiscard]] double travel(const Move& ofA, const Move& ofB) const {
    return length(ofB.shift - ofA.shift) + swing(ofA, ofB);
  }
  [[nodiscard]] double swing(const Move& ofA, const Move& ofB) const {
    return std::abs(ofA.angle) * radiusA + std::abs(ofB.angle) * radiusB;
  }
  /// Whether its manifolds must be found anew, with the two at these places.
  [[nodiscard]] bool isStaleAt(const Move& atA, const Move& atB) const {
    return travel(atA - placeA, atB - placeB) > slack;
  }
  /// The gap of a point, to first order in how far the two have moved.
  [[nodiscard]] double gapAt(const Manifold& manifold, u32 point, const Move& atA, const Move& atB) const {
    const auto [arm, gap] = manifold.points[point];
    return gap + dot((atB - placeB).at(arm + between) - (atA - placeA).at(arm), manifold.normal);
  }

  /// Body a has a hull, and of two the lower id. For a surface b is 0, and `obstacle` is kNone if it is a wall.
  u32 a;
  u32 b;
  u32 obstacle = kNone;
  u32 wall = 0;
  /// Its place among the scene's contacts, and the first of its constraints; or kNone.
  u32 contact = kNone;
  u32 firstConstraint = kNone;
  /// px. How far a unit of each one's turning can move its outline.
  float radiusA = 0;
  float radiusB = 0;
  /// px. See kMaxStride.
  float maxStride = 0;
  float stride = 0;
  float friction = 0;
  float restitution = 0;
  /// px/s. A slower approach is no impact.
  float minImpact = 0;

  /// When its manifolds were found: the places of the two, the way from b's centre to a's, and the travel that they
  /// are good for.
  Move placeA{};
  Move placeB{};
  Vec between{};
  float slack = -1;
  /// It is yet to take up the forces of its lasting contact.
  bool isWarm = false;

  /// It is in `HullPairs::stale`.
  bool isListed = false;
};

/// The pairs of a slice that have a hull in them.
struct HullPairs {
  /// A pair cannot be stale until the sways of its bodies add up to `sway`. Most never get there, and this is all that
  /// a substep reads of them.
  struct Allowance {
    u32 a;
    u32 b;
    float sway;
  };

  void clear() {
    all.clear();
    allowances.clear();
    constraints.clear();
    for (auto& graph : graphs) graph.clear();
    ends.clear();
    stale.clear();
    outrun.clear();
    closing.clear();
  }
  /// Calls `visit(pair, otherBody)` for each pair that a body is in. The visitor may add more.
  template <class Visit>
  void forEachOf(u32 body, Visit visit) const {
    ends.forEachEnd(body, [&](u32 end) { visit(end / 2, end % 2 == 0 ? all[end / 2].b : all[end / 2].a); });
  }
  template <class Visit>
  void forEachContact(const HullPair& pair, Visit visit) {
    for (u32 index = pair.firstConstraint; index != kNone; index = constraints[index].next) visit(constraints[index]);
  }
  ContactBatch& batchOf(const HullPair& pair, const ContactConstraint& contact) {
    return graphs[pair.isSurface()].batches[contact.slot / 4];
  }
  /// The sum of a pair's normal impulses.
  double loadOf(const HullPair& pair) {
    double load = 0;
    forEachContact(pair, [&](const ContactConstraint& each) { load += batchOf(pair, each).load()[each.lane()]; });
    return load;
  }
  void markStale(u32 pair) {
    if (!std::exchange(all[pair].isListed, true)) stale.push(pair);
  }

  Array<HullPair> all;
  Array<Allowance> allowances;
  Array<ContactConstraint> constraints;
  /// The constraints between bodies, and those against surfaces.
  std::array<ConstraintGraph<ContactBatch>, 2> graphs;
  Incidence ends;
  /// Lists of pairs: for `updateManifolds` now and after this substep, and for the continuous pass.
  Array<u32> stale;
  Array<u32> outrun;
  Array<u32> closing;

  /// By body: the turn of a hull when the slice began, and a bound on how far its outline has gone since.
  Array<Vec> turns;
  Array<float> sways;
  NarrowPhase narrowPhase;
};

/// Adds a pair of bodies, of which one or both have a hull.
void addHullPair(Slice& slice, u32 a, u32 b, bool isWarm);

/// Adds the walls and obstacles that a hull's proxy reaches, and that it is not paired with yet.
void addHullSurfaces(Slice& slice, u32 body, const Circle& proxy, bool isWarm);

/// Whether a hull may come to rest on something in this slice, or bear it.
bool mayHullsStack(const Slice& slice);

/// The body, obstacle or wall at the b end.
Body partnerOf(const Slice& slice, const HullPair& pair);

}  // namespace circlide
