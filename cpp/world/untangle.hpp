#pragma once

#include "world/scene.hpp"

namespace circlide {

/// Parts balls that overlap more than their load explains, as when they are added at one point or swept together by an
/// obstacle. It moves them and gives them no speed, where a spring would make them explode.
class Untangler {
 public:
  void begin(u32 balls);

  /// Notes two balls whose centres should be `distance` apart. In a crowd each ball takes on only a few of the others.
  void add(u32 a, u32 b, double distance);

  /// Returns whether any ball moved.
  bool run(Scene& scene);

  /// Whether `add` has been given this ball.
  [[nodiscard]] bool involves(u32 ball) const { return partners_[ball] != 0; }
  [[nodiscard]] bool isCrowded(u32 a, u32 b) const { return lesser(partners_[a], partners_[b]) >= kMostPartners; }
  [[nodiscard]] bool empty() const { return tangles_.empty(); }

 private:
  static constexpr u32 kMostPartners = 8;

  struct Tangle {
    u32 a;
    u32 b;
    double distance;
  };

  Array<Tangle> tangles_;
  Array<u8> partners_;
  Array<Vec> wanted_;
  bool wasBusy_ = false;
};

}  // namespace circlide
