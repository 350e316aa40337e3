#pragma once

#include "broad/pair_list.hpp"
#include "math/wide.hpp"

namespace circlide {

struct Slice;

/// Drops the pairs of balls whose circles meet but whose courses do not. In a stream that is most of them.
class Pruner {
 public:
  /// It also settles each ball's leeway: enough for the hits that it is heading for, and then all that the dropped
  /// pairs leave to spare.
  void prune(Slice& slice);

 private:
  void describeCourses(const Slice& slice);
  void measureGaps(const Slice& slice);
  void dropDistant(PairList& pairs);

  /// By body: its travel in the slice, its radius with the margin of contacts, and its first leeway.
  Array<f32x4> courses_;
  /// By body: the leeway that it needs, and the most that it can be given.
  /// They are the bits of floats, which compare alike and need no branch.
  Array<i32> needs_;
  Array<i32> limits_;
  /// By pair, the least gap between the courses.
  Array<f32x4> gaps_;
};

}  // namespace circlide
