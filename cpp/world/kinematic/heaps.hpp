#pragma once

#include "scene/scene.hpp"

namespace circlide {

/// The bodies that rest on obstacles which carry, directly or on each other. It reads the scene's contacts, and expects
/// the trajectories of the jump.
class Heaps {
 public:
  explicit Heaps(Scene& scene);

  /// What carries a body, or null.
  [[nodiscard]] const Carrier* carrierOf(u32 body) const {
    return carriers_.empty() || riding_[body] == kNone ? nullptr : &carriers_[riding_[body]];
  }

 private:
  void board(u32 body, u32 carrier);
  void boardNear(const Array<u32>& byObstacle);

  Scene& scene_;
  Array<Carrier> carriers_;
  /// By body, its carrier; and the riders, in the order that they were found.
  Array<u32> riding_;
  Array<u32> riders_;
};

}  // namespace circlide
