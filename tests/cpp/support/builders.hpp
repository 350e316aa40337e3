#pragma once

#include <vector>

#include "shapes/prepare.hpp"

namespace circlide {

/// The contents of a tape.
using Numbers = std::vector<double>;

inline double tagOf(Tag tag) { return static_cast<double>(tag); }

inline Numbers joined(Numbers first, const Numbers& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

inline Numbers polygonOf(const std::vector<std::vector<Vec>>& rings) {
  Numbers numbers{1, tagOf(Tag::Polygon), 0, 0, 0, static_cast<double>(rings.size())};
  for (const auto& ring : rings) {
    numbers.push_back(static_cast<double>(ring.size()));
    for (const Vec point : ring) numbers.insert(numbers.end(), {point.x, point.y});
  }
  return numbers;
}

inline void prepare(Shape& shape, const Numbers& numbers) {
  Tape tape(numbers.data());
  prepare(shape, tape);
}

/// The same sequence on every platform, which the distributions of <random> do not promise.
class Random {
 public:
  explicit Random(u32 seed) : state_(seed) {}

  u32 below(u32 limit) { return ((state_ = state_ * 1664525 + 1013904223) >> 8) % limit; }
  double between(double low, double high) { return low + (high - low) * below(1U << 24) * 0x1p-24; }
  Vec point(double size) { return {between(0, size), between(0, size)}; }

 private:
  u32 state_;
};

/// Any kind of shape, in or near the square from 0 to `size`.
inline Numbers randomShape(Random& random, double size) {
  const Vec at = random.point(size);
  const Vec extent = random.point(60);
  const double angle = random.below(2) * random.between(-4, 4);
  switch (random.below(7)) {
    case 0:
      return {1, tagOf(Tag::Circle), at.x, at.y, extent.x / 2};
    case 1:
      return {1, tagOf(Tag::Rect), at.x, at.y, extent.x, -extent.y, angle};
    case 2:
      return {1, tagOf(Tag::RoundedRect), at.x, at.y, extent.x, extent.y, angle, 9, 9, 30, 5, 0, 0, 20, 20};
    case 3:
      return {1, tagOf(Tag::Ellipse), at.x, at.y, extent.x, extent.y, angle};
    case 4:
      return {1, tagOf(Tag::Capsule), at.x, at.y, at.x + extent.x, at.y + extent.y, 3.0 * random.below(3)};
    case 5:
      return {2, tagOf(Tag::Rect), at.x, at.y, 20, 20, 0, tagOf(Tag::Circle), at.x + 20, at.y, extent.x / 2};
    default: {
      std::vector<std::vector<Vec>> rings(1 + random.below(2));
      for (auto& ring : rings) {
        for (u32 left = 3 + random.below(14); left > 0; --left) ring.push_back(at + random.point(60));
      }
      return polygonOf(rings);
    }
  }
}

}  // namespace circlide
