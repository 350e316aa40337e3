#pragma once

#include "math/vec.hpp"
#include "scene/tuning.hpp"

namespace circlide {

/// How the removal of overlap is getting on. Where bodies do not fit it gets nowhere, and would stir them for ever. So
/// its pushes fade while it makes no headway, which leaves the overlap shared out and lets the bodies rest.
class Jam {
 public:
  /// The overlapped pairs of one slice.
  struct Survey {
    void add(Vec place, double depth, u32 overlappedFor) {
      if (depths == 0) origin = place;
      depths += depth;
      freshDepths += overlappedFor < kJammedSlices - kFadingSlices ? depth : 0;
      places += (place - origin) * depth;
      squares += (place - origin) * (place - origin) * depth;
    }
    /// The depths over the area that they are spread on. A dense crush has too many pairs to find them all, so at first
    /// it is only the area that shows it easing.
    [[nodiscard]] double severity() const {
      const Vec variance = max(squares / depths - places * places / (depths * depths), Vec{}) + 1;
      return depths / std::sqrt(variance.x * variance.y);
    }

    double depths = 0;
    double freshDepths = 0;
    /// Sums that are weighted by the depths.
    Vec origin{};
    Vec places{};
    Vec squares{};
  };

  /// After a slice that could not remove all the overlap that it found.
  void observe(const Survey& survey) {
    if (survey.depths == 0 || stuckFor_ == kJammedSlices) return;
    const double severity = survey.severity();
    const bool isFresh = survey.freshDepths > kMaxFreshShare * survey.depths;
    if (isFresh || mildest_ == 0) mildest_ = severity;
    if (isFresh) return;
    const double headway = clamp((1 - severity / mildest_) / kMinHeadway, 0.0, kMaxHeadway);
    stuckFor_ = clamp<double>(stuckFor_ + 1 - headway, 0, kJammedSlices);
    mildest_ = min(mildest_, severity);
  }
  /// After one that moved all that it tried to.
  void finish() {
    if (stuckFor_ < kJammedSlices) stuckFor_ = mildest_ = 0;
  }
  /// When overlapped bodies wake or fall asleep, so that surveys cannot be compared.
  void recount() { mildest_ = 0; }
  /// After a change that may have made room.
  void retry() { stuckFor_ = min(stuckFor_, kRetrySlices); }
  /// While an obstacle shoves bodies into each other, as fast as they are moved apart.
  void restart() { stuckFor_ = 0; }

  /// The share of its push that moves a body which has been overlapped for so many slices.
  [[nodiscard]] float vigour(u32 overlappedFor = kJammedSlices) const {
    const double left = min((kJammedSlices - min<double>(stuckFor_, overlappedFor)) / kFadingSlices, 1.0);
    return static_cast<float>(left * left * left);
  }

  /// s. For how long some bodies have been left crushed.
  double crushedFor = 0;

 private:
  /// The least severity so far, and the slices without headway.
  double mildest_ = 0;
  double stuckFor_ = 0;
};

}  // namespace circlide
