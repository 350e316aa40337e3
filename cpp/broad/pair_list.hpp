#pragma once

#include "containers/array.hpp"

namespace circlide {

inline constexpr u32 kMaxPairs = u32{1} << 24;

/// Pairs of indices as two columns. Writers ask for room, write past `count`, and then raise it.
struct PairList {
  /// Makes room for `more` pairs. Throws std::length_error if there are already too many.
  void makeRoom(u32 more) {
    if (count + more > a.size()) grow(more);
  }
  void add(u32 first, u32 second) {
    makeRoom(1);
    a[count] = first;
    b[count++] = second;
  }
  /// Throws std::length_error if there are too many.
  void checkLimit() const;

  Array<u32> a;
  Array<u32> b;
  u32 count = 0;

 private:
  void grow(u32 more);
};

}  // namespace circlide
