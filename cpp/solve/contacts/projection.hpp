#pragma once

#include "solve/slice.hpp"

namespace circlide {

/// The one remedy for overlap between bodies that no load explains, whether they were added, grown or swept into it.
/// They are moved apart, pair by pair, and given no speed. The cost of a slice is bounded, and where there is no
/// room they stay overlapped.
class Projection {
 public:
  explicit Projection(Slice& slice) : slice_(slice) {}

  void removeOverlap();

 private:
  struct Mover {
    /// Where it began this round, and its move in the last.
    f32x2 start{};
    f32x2 lastMove{};

    float startAngle = 0;
    float vigour = 0;
    /// The last round that moved it.
    u32 round = 0;
  };

  void count(u32 a, u32 b, double depth);
  void projectAround(u32 body);
  void project(u32 lane);
  void findLoads();
  void projectHull(u32 index);
  void restrainHull(u32 body);
  /// Returns the share of its push that is to move it; see `Jam`.
  float addMover(u32 body);
  void finishRound();

  Slice& slice_;
  Array<Mover> movers_;
  /// By body, the greatest impulse that a contact with a hull has given it in a substep, for its mass.
  Array<float> loads_;
  /// The bodies that this round has moved, and that the last one did.
  Array<u32> moved_;
  Array<u32> suspects_;
  /// The lanes of one of those.
  Array<u32> overlapped_;
  u32 round_ = 0;
  Jam::Survey survey_;
  /// Counted in contacts looked at.
  u32 work_ = 0;
  u32 budget_ = 0;
  /// Whether this round found balls crushed, and whether that has gone on for long enough to call for force.
  bool foundCrush_ = false;
  bool isUrgent_ = false;
};

}  // namespace circlide
