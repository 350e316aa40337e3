#pragma once

#include "math/functions.hpp"

namespace circlide {

/// A rigid motion, or the rate of one: a shift of the pivot, and a turn about it.
struct Move {
  [[nodiscard]] bool isNone() const { return isZero(shift) && angle == 0; }
  Move operator+(const Move& other) const { return {shift + other.shift, angle + other.angle}; }
  Move operator-(const Move& other) const { return {shift - other.shift, angle - other.angle}; }
  Move operator*(double factor) const { return {shift * factor, angle * factor}; }

  /// The velocity, or for a slight turn the shift, of the point at the end of an arm from the pivot.
  [[nodiscard]] Vec at(Vec arm) const { return shift - outward(arm) * angle; }

  Vec shift{};
  double angle = 0;
};

/// Where a shape is, compared with where it was given. "Local" coordinates are those that it was given in. While it
/// has not turned, changing between them and the world's is one exact addition.
struct Pose {
  [[nodiscard]] Vec pivot() const { return anchor + shift; }

  [[nodiscard]] Vec directionToWorld(Vec local) const { return turned(local, turn); }
  [[nodiscard]] Vec directionToLocal(Vec world) const { return turned(world, turn * Vec{1, -1}); }
  [[nodiscard]] Vec toWorld(Vec local) const {
    return (angle == 0 ? local : anchor + directionToWorld(local - anchor)) + shift;
  }
  [[nodiscard]] Vec toLocal(Vec world) const {
    return angle == 0 ? world - shift : anchor + directionToLocal(world - shift - anchor);
  }

  [[nodiscard]] Pose after(const Move& move) const {
    return {anchor, shift + move.shift, move.angle == 0 ? turn : turnOf(angle + move.angle), angle + move.angle};
  }

  /// This pose in the local coordinates of another.
  [[nodiscard]] Pose seenFrom(const Pose& frame) const {
    return {anchor, frame.toLocal(pivot()) - anchor, frame.directionToLocal(turn), angle - frame.angle};
  }

  /// The same place, with another pivot.
  [[nodiscard]] Pose pivotedAt(Vec world) const {
    return {toLocal(world), angle == 0 ? shift : world - toLocal(world), turn, angle};
  }

  /// The pivot, in local coordinates.
  Vec anchor{};
  Vec shift{};
  /// The cosine and sine of `angle`.
  Vec turn{1, 0};
  double angle = 0;
};

}  // namespace circlide
