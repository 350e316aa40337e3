#pragma once

#include "containers/archive.hpp"
#include "containers/incidence.hpp"
#include "containers/pair_map.hpp"
#include "scene/body.hpp"

namespace circlide {

/// Rods, ropes and pins are springs, and a weld is a hinge with a spring. A grab is a hand, which steers `a`.
enum class JointKind : u8 { Spring, Grab, Hinge, Slider, Wheel };

/// Joins a body to another or to a point.
struct Joint {
  [[nodiscard]] double angularFrequency() const { return 2 * std::numbers::pi * frequency; }
  [[nodiscard]] bool isArticulated() const { return kind >= JointKind::Hinge; }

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
  JointKind kind = JointKind::Spring;
  /// As `force`, about the anchor.
  float torque = 0;
  /// How far the point has been moved since the last step. The joint covers that at a steady pace.
  Vec lag{};
  /// On `b`, in the last substep. It warm starts the solver.
  Vec force{};
};

/// What a hinge, slider or wheel does with the motion that it leaves free. Amounts are those of a, relative to b.
struct Articulation {
  /// Fixed in b, when that is unturned.
  Vec axis{1, 0};
  /// The difference of the two bodies' angles that counts as 0.
  double angle = 0;
  double low = -kInfinity;
  double high = kInfinity;
  /// Hz, of a spring toward 0.
  double frequency = 0;
  double dampingRatio = 0;
  double motorSpeed = 0;
  /// A force or a torque. With 0 there is no motor.
  double maxMotor = 0;
};

/// A removal moves the last joint into the hole.
class Joints {
 public:
  /// Call after changing `collide`.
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

  [[nodiscard]] bool articulates(u32 id) const { return id < articulated_.size() && articulated_[id]; }
  /// px². The least moment of inertia, over its mass, that a body's joints allow it. See kMaxLeverage.
  [[nodiscard]] float armatureOf(u32 id) const { return id < armatures_.size() ? armatures_[id] : 0; }
  [[nodiscard]] bool articulatesAny() const { return !articulated_.empty(); }

  void add(const Joint& joint);
  void removeAt(u32 index);

  void archive(Archive& copy) {
    copy(all, articulations, anyLag, ends_, counts_, armatures_, articulated_, excused_, isIndexed_);
  }

  Array<Joint> all;
  /// One for each, or none until one is needed.
  Array<Articulation> articulations;
  /// Some have a `lag`.
  bool anyLag = false;

 private:
  Incidence ends_;
  Array<u32> counts_;
  Array<float> armatures_;
  Array<bool> articulated_;
  PairMap<bool> excused_;
  bool isIndexed_ = true;
};

}  // namespace circlide
