#pragma once

#include "broad/pair_list.hpp"
#include "broad/size_classes.hpp"
#include "shapes/shape.hpp"
#include "shapes/tape.hpp"

namespace circlide {

/// Finds the pairs whose gap is below a margin; with margin 0, those that overlap. Fill `circles` (and `others`), have
/// them surveyed, and call one of the searches. Its memory is reused from call to call.
class PairFinder {
 public:
  /// Among `circles`, with a < b. See scan.hpp for `maxHits`.
  void findWithin(double margin, u32 maxHits = kNone);
  /// Between `circles` (a) and `others` (b).
  void findAgainstOthers(double margin);
  /// Between `circles` (a) and the next `count` shapes of the tape (b). Fills `gaps` if asked.
  void findAgainstShapes(Tape& tape, u32 count, double margin, bool withGaps);

  /// Fills `gaps` for the pairs found, whose b are among `targets`.
  void measureGaps(const Circles& targets);

  /// Visits the ids of the `circles` that reached `box` at the last search, and some others, until told to stop.
  void forEachNear(const Box& box, Callback<bool(u32)> visit) const { classes_.forEachNear(box, visit); }

  Circles circles;
  Circles others;
  PairList pairs;
  Array<double> gaps;

 private:
  SizeClasses classes_;
  SizeClasses otherClasses_;
  Shape shape_;
  Array<u32> near_;
};

}  // namespace circlide
