#pragma once

#include <array>

#include "solve/couple.hpp"

namespace circlide {

/// A spring with an end that is awake, as one slice has it. It acts along its length; or with none, along two axes.
struct Tether {
  /// A row's impulse is to be -(preload + resistance × its speed).
  struct Strand : Row {
    double preload = 0;
    double resistance = 0;
  };

  u32 spring;
  /// Bodies; b is 0 for a point.
  u32 a;
  u32 b;
  bool isRigid;
  /// When the slice began: from the centres to the anchors, and from a's centre to b's or to the point.
  Vec armA{};
  Vec armB{};
  Vec span{};
  std::array<Strand, 2> strands{};
};

}  // namespace circlide
