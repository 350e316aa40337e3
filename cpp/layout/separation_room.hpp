#pragma once

#include "narrow/meeting.hpp"
#include "shapes/shape.hpp"
#include "shapes/tape.hpp"

namespace circlide {

/// Where `separate` may put one circle, leaving the other circles aside: inside the bounds, clear of the obstacles, on
/// its line if a coordinate is locked, and at coordinates that the caller's arrays can hold.
class Room {
 public:
  /// How the caller keeps a coordinate.
  enum class Axis : u8 { Locked, Double, Float };

  /// The tape holds the margin, an Axis for x and for y, the bounds (a rectangle, or a shape of no parts), and the
  /// obstacles as one shape.
  void read(Tape& tape);

  /// The place nearest to `target`, within the box of the bounds, that `circle` can take. One too large is centred.
  [[nodiscard]] Vec confined(const Circle& circle, Vec target) const;

  /// Moves the circle to `target`, or to a place near it that is allowed. Returns how far it then is from anything that
  /// `obstruction` knows, at least; this is negative if no such place was found.
  double fit(Circle& circle, Vec target);

  /// The nearest obstacle, less the margin, or the outline of bounds that are not their own box.
  Meeting obstruction(const Circle& circle);

  /// How far the circle reaches out of the bounds or into an obstacle's margin. It is not positive if it does neither.
  double shortfall(const Circle& circle);

  /// A step, in px, that rounding cannot undo near this circle.
  [[nodiscard]] double grain(const Circle& circle) const;

  [[nodiscard]] bool isLocked() const { return freedom.x != freedom.y; }

  /// What is left of a motion under the lock.
  [[nodiscard]] Vec allowed(Vec motion) const { return motion * freedom; }

  double margin = 0;
  /// 1 for a coordinate that may change, and 0 for a locked one.
  Vec freedom{};
  /// Of the box of the bounds; with none, more than the range of coordinates.
  Vec size{};

 private:
  [[nodiscard]] double confinedOn(const Span& walls, double precision, double value, double radius) const;

  /// Twice the relative spacing of the numbers that each coordinate is kept in; 0 for a locked one.
  Vec precision_{};
  bool bounded_ = false;
  PlainRect walls_;
  Shape bounds_;
  Shape obstacles_;
};

}  // namespace circlide
