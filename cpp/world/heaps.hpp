#pragma once

#include "scene/scene.hpp"

namespace circlide {

/// The balls that rest on obstacles which carry, directly or on each other. It reads the scene's contacts, and expects
/// the courses of the jump.
class Heaps {
 public:
  explicit Heaps(Scene& scene);

  /// What carries a ball, or null.
  [[nodiscard]] const Carrier* carrierOf(u32 ball) const {
    return carriers_.empty() || riding_[ball] == kNone ? nullptr : &carriers_[riding_[ball]];
  }

 private:
  void board(u32 ball, u32 carrier);
  void boardNear(const Array<u32>& byObstacle);

  Scene& scene_;
  Array<Carrier> carriers_;
  /// By ball, its carrier; and the riders, in the order that they were found.
  Array<u32> riding_;
  Array<u32> riders_;
};

}  // namespace circlide
