#pragma once

// The law of a lasting contact between balls: a stiff spring that creeps. It only ever pushes back against a load, so
// overlap alone gives no speed. `Number` is one contact or four, and impulses are the changes that they make to the
// closing speed.

#include "math/wide.hpp"
#include "scene/tuning.hpp"

namespace circlide {

/// The overlap that is too slight to remove, for a sum of radii.
template <class Number>
Number slopOf(Number reach) {
  return min(Number{} + kSlopPx, reach * kSlopShare);
}

/// The overlap up to which a contact creeps.
inline f32x4 maxGiveOf(f32x4 reach) { return min(wide(kMaxGivePx), reach * kMaxGiveShare); }

/// The overlap that the spring takes care of, under an impulse in each substep.
template <class Number>
Number explainedOverlap(Number impulse, Number reach, double seconds) {
  return min(reach * kMaxExplainedShare, impulse * static_cast<float>(2 / (kStiffness * seconds)));
}

/// A spring of stiffness k at rest has overlap = impulse / (k h), for a substep h. Creeping toward that at the rate r
/// adds r overlap to the impulse, and takes away leak = r / (k h) of it.
class Creep {
 public:
  explicit Creep(double substep) {
    const auto seconds = static_cast<float>(substep);
    const float leak = kCreepRate / (kStiffness * seconds);
    perSecond_ = wide(1 / seconds);
    kept_ = wide(1 / (1 + leak));
    twiceLeak_ = wide(2 * leak);
  }

  /// `stopping` is the impulse that would just stop the two from closing. Across a gap they may close by that much.
  /// Overlap beyond `maxGive` creeps out at the share `recovery` of the usual rate.
  [[nodiscard, gnu::always_inline]] f32x4 impulseAfter(f32x4 before, f32x4 stopping, f32x4 gap, f32x4 maxGive,
                                                       f32x4 recovery) const {
    // The spring sees at most twice the overlap that its load explains.
    const f32x4 maxCreep = maxGive * kCreepRate;
    const f32x4 creep = gap * -kCreepRate;
    const f32x4 eased = min(creep, maxCreep + (creep - maxCreep) * recovery);
    const f32x4 pressed = stopping + min(eased, before * twiceLeak_);
    return max(f32x4{}, gap > 0 ? stopping - gap * perSecond_ : max(pressed * kept_, pressed - maxCreep));
  }

 private:
  f32x4 perSecond_;
  f32x4 kept_;
  f32x4 twiceLeak_;
};

}  // namespace circlide
