#pragma once

#include "containers/archive.hpp"
#include "containers/incidence.hpp"
#include "containers/pair_map.hpp"
#include "scene/body.hpp"

namespace circlide {

/// Joins a body to another or to a point. Rods, ropes, hinges and grabs are all joints.
struct Joint {
  [[nodiscard]] double angularFrequency() const { return 2 * std::numbers::pi * frequency; }

  /// Ids. `b` is kNone for a point.
  u32 a = kNone;
  u32 b = kNone;
  /// From the centres of the bodies, when they are unturned; or the point itself.
  Vec anchorA{};
  Vec anchorB{};
  double length = 0;
  /// Hz, for the pair's effective mass.
  double frequency = 0;
  double dampingRatio = 0;
  bool slack = false;
  bool collide = true;
  /// A hand, which steers `a` toward the point. `lag` is how far the point has been moved since the last step;
  /// the hand covers that at a steady pace.
  bool isGrab = false;
  Vec lag{};
  /// On `b`, in the last substep. It warm starts the solver.
  Vec force{};
};

/// A removal moves the last joint into the hole.
class Joints {
 public:
  /// Call after adding, removing or changing `collide`.
  void invalidate() { isIndexed_ = false; }
  /// Brings the questions below up to date.
  void index();

  /// Calls `visit(index, otherId)` for each joint of a body.
  template <class Visit>
  void forEachOf(u32 id, Visit visit) const {
    ends_.forEachEnd(id, [&](u32 end) { visit(end / 2, end % 2 == 0 ? all[end / 2].b : all[end / 2].a); });
  }
  [[nodiscard]] float countOf(u32 id) const { return id < counts_.size() ? counts_[id] : 0; }
  /// Whether a joint lets two bodies pass through each other.
  [[nodiscard]] bool excuses(u32 a, u32 b) const { return excused_.has(min(a, b), max(a, b)); }
  [[nodiscard]] bool excusesAny() const { return !excused_.entries.empty(); }

  void archive(Archive& copy) { copy(all, anyLag, ends_, counts_, excused_, isIndexed_); }

  Array<Joint> all;
  /// Some have a `lag`.
  bool anyLag = false;

 private:
  Incidence ends_;
  Array<u32> counts_;
  PairMap<bool> excused_;
  bool isIndexed_ = true;
};

}  // namespace circlide
