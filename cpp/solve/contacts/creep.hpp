#pragma once

// The law of a lasting contact: a stiff spring that creeps. It only ever pushes back against a load, so overlap alone
// gives no speed. `Number` is one contact or four, and impulses are the changes that they make to the closing speed.

#include "math/vec.hpp"
#include "scene/tuning.hpp"

namespace circlide {

/// The most overlap that a load can explain, and the overlap that is too slight to remove, for a sum of radii.
template <class Number>
Number maxGive(Number reach) {
  return min(Number{} + kMaxGivePx, reach * kMaxGiveShare);
}
template <class Number>
Number slopOf(Number reach) {
  return min(Number{} + kSlopPx, reach * kSlopShare);
}

/// The overlap that the spring takes care of, under an impulse in each substep.
template <class Number>
Number explainedOverlap(Number impulse, Number reach, double seconds) {
  return min(reach * kMaxExplainedShare, impulse * static_cast<float>(2 / (kStiffness * seconds)));
}

/// A spring of stiffness k at rest has overlap = impulse / (k h), for a substep h. Creeping toward that at the rate r
/// adds r overlap to the impulse, and takes away leak = r / (k h) of it.
template <class Number>
class Creep {
 public:
  explicit Creep(double substep) {
    const auto seconds = static_cast<float>(substep);
    const float leak = kCreepRate / (kStiffness * seconds);
    perSecond_ = Number{} + 1 / seconds;
    kept_ = Number{} + 1 / (1 + leak);
    twiceLeak_ = Number{} + 2 * leak;
  }

  /// `stopping` is the impulse that would just stop the two from closing. Across a gap they may close by that much.
  /// Overlap beyond `maxGive` creeps out at the share `recovery` of the usual rate.
  [[nodiscard, gnu::always_inline]] Number impulseAfter(Number before, Number stopping, Number gap, Number reach,
                                                        Number recovery = {}) const {
    // The spring sees at most twice the overlap that its load explains, and gives no further than `maxGive`.
    const Number maxCreep = maxGive(reach) * kCreepRate;
    const Number creep = gap * -kCreepRate;
    const Number eased = min(creep, maxCreep + (creep - maxCreep) * recovery);
    const Number pressed = stopping + min(eased, before * twiceLeak_);
    return max(Number{}, gap > 0 ? stopping - gap * perSecond_ : max(pressed * kept_, pressed - maxCreep));
  }

 private:
  Number perSecond_;
  Number kept_;
  Number twiceLeak_;
};

}  // namespace circlide
