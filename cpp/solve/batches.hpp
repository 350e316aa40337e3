#pragma once

#include "solve/contacts.hpp"

namespace circlide {

/// Links arranged four to a batch. Links of one colour share no body, so any four of them can be solved at once.
struct Batches {
  /// Sets each link's `place`. Spare lanes refer to body 0, which stands for nothing. The slice lasts `seconds`, in
  /// substeps of `substep`.
  void build(Array<Link>& links, const Array<f32x2>& velocities, float seconds, float substep);

  Array<Batch> batches;
  Array<BatchSurface> surfaces;
  bool hasFriction = false;
  bool hasBounce = false;

 private:
  Array<u32> coloursUsed_;
};

/// The velocities or positions of the bodies at one end of a batch: x and y of lanes 0 and 1, then of 2 and 3.
struct Gathered {
  f32x4 low;
  f32x4 high;
};

inline Gathered gather(const f32x2* values, const u32* offsets) {
  const auto* bytes = reinterpret_cast<const u8*>(values);
  return {loadHalves(bytes + offsets[0], bytes + offsets[1]), loadHalves(bytes + offsets[2], bytes + offsets[3])};
}

/// b minus a for each lane.
struct Difference {
  Difference(const Gathered& a, const Gathered& b)
      : x(evens(b.low - a.low, b.high - a.high)), y(odds(b.low - a.low, b.high - a.high)) {}

  f32x4 x;
  f32x4 y;
};

}  // namespace circlide
