#pragma once

#include "solve/bodies.hpp"

namespace circlide {

/// One direction in which a constraint acts: a row of its Jacobian, with the impulse on b so far.
struct Row {
  Vec direction{};
  /// The torque on each body for a unit of impulse.
  double leverA = 0;
  double leverB = 0;
  /// The change of speed along it for a unit of impulse, and the inverse of that. Both are 0 if nothing can move.
  double inverseMass = 0;
  double mass = 0;
  double impulse = 0;
};

/// Two bodies that may turn, as the constraints between them see them. It works on copies of their velocities, or of
/// their displacements, until one of the last three calls. Body 0 stands for whatever cannot be moved.
class Couple {
 public:
  Couple(const SolverBodies& bodies, u32 bodyA, u32 bodyB, const Move& ofA, const Move& ofB)
      : a(ofA),
        b(ofB),
        bodyA_(bodyA),
        bodyB_(bodyB),
        inverseMassA_(bodies.traits[bodyA].inverseMass),
        inverseMassB_(bodyB == 0 ? 0 : bodies.traits[bodyB].inverseMass),
        inverseInertiaA_(bodies.spins[bodyA].inverseInertia),
        inverseInertiaB_(bodies.spins[bodyB].inverseInertia) {}

  [[nodiscard]] double inverseMass() const { return inverseMassA_ + inverseMassB_; }

  [[nodiscard]] Row rowAlong(Vec direction, Vec armA, Vec armB) const {
    return rowWith(direction, cross(armA, direction), cross(armB, direction));
  }
  [[nodiscard]] Row turningRow() const { return rowWith(Vec{}, 1, 1); }

  /// How fast, or how far, b moves along a row, seen from a.
  [[nodiscard]] double along(const Row& row) const { return relativeAlong(row, a, b); }
  static double relativeAlong(const Row& row, const Move& a, const Move& b) {
    return dot(b.shift - a.shift, row.direction) + (b.angle * row.leverB - a.angle * row.leverA);
  }

  void apply(const Row& row, double impulse) {
    a.shift -= row.direction * (impulse * inverseMassA_);
    a.angle -= impulse * (row.leverA * inverseInertiaA_);
    b.shift += row.direction * (impulse * inverseMassB_);
    b.angle += impulse * (row.leverB * inverseInertiaB_);
  }
  /// Applies the difference between a new impulse and the row's.
  void setImpulse(Row& row, double impulse) { apply(row, impulse - std::exchange(row.impulse, impulse)); }
  /// Brings the speed along a row as near to 0 as an impulse of at most `most` can.
  void resist(Row& row, double most) { setImpulse(row, clamp(row.impulse - along(row) * row.mass, -most, most)); }

  /// The changes become pushes, strikes or shifts; see `Bodies`.
  void push(SolverBodies& bodies) const {
    bodies.pushTo(bodyA_, a);
    if (bodyB_ != 0) bodies.pushTo(bodyB_, b);
  }
  void strike(SolverBodies& bodies) const {
    bodies.strikeTo(bodyA_, a);
    if (bodyB_ != 0) bodies.strikeTo(bodyB_, b);
  }
  void shift(SolverBodies& bodies) const {
    bodies.displace(bodyA_, a);
    if (bodyB_ != 0) bodies.displace(bodyB_, b);
  }

  Move a;
  Move b;

 private:
  [[nodiscard]] Row rowWith(Vec direction, double leverA, double leverB) const {
    const double inverse = inverseMass() * dot(direction, direction) + inverseInertiaA_ * leverA * leverA +
                           inverseInertiaB_ * leverB * leverB;
    return {direction, leverA, leverB, inverse, inverse > 0 ? 1 / inverse : 0};
  }

  u32 bodyA_;
  u32 bodyB_;
  double inverseMassA_;
  double inverseMassB_;
  double inverseInertiaA_;
  double inverseInertiaB_;
};

}  // namespace circlide
