#pragma once

#include "solve/joints/joint_batch.hpp"

namespace circlide {

/// What the axes of a hinge, slider or wheel are prepared from.
struct Mounting {
  /// The same, with only this of an articulation.
  [[nodiscard]] Mounting with(const Articulation& part) const {
    Mounting other = *this;
    other.articulation = part;
    return other;
  }
  [[nodiscard]] Mounting locked() const { return with({.low = 0, .high = 0}); }

  Articulation articulation;
  /// When the slice began: the angle of b relative to a, and the axis.
  double angle;
  Vec axis;
  /// px. The size of the smaller body, which relates a turn to a shift.
  double reach;
  double reducedMass;
  /// See `Coupling::atCentres`.
  double coupling;
  /// The impulse with which a limit drives back.
  double maxRecovery;
  double substep;
};

/// One way in which b can move relative to a, along a line or about a point, with its spring, motor and limits. Those
/// three act on one speed, so they are solved together, in closed form.
class JointAxis {
 public:
  /// `unit` is how many px a unit of it stands for.
  [[gnu::noinline]] void prepare(u32 lane, const Mounting& mounting, double unit) {
    const Articulation& given = mounting.articulation;
    const double substep = mounting.substep;
    const auto set = [&](f32x4& lanes, double value) { lanes[lane] = static_cast<float>(value); };
    const double rate = 2 * std::numbers::pi * given.frequency;
    const bool isRigid = rate * rate > kJointStiffness;
    const double rest = clamp(0.0, given.low, given.high);
    // Users count the motion of a.
    set(low_, -(isRigid ? rest : given.high));
    set(high_, -(isRigid ? rest : given.low));
    set(motorSpeed_, -given.motorSpeed);
    set(maxMotor_, accepted(given.maxMotor * substep / mounting.reducedMass));

    // As in `SpringJoint`, the spring is explicit, and damped only if a substep cannot follow it.
    const double phase = isRigid ? 0 : rate * substep;
    const double unresolved = max(phase * phase - kResolvedSquaredPhase / mounting.coupling, 0.0);
    set(stiffness_, phase * phase / substep);
    set(yield_, 1 / (1 + 2 * given.dampingRatio * phase + unresolved));

    const Softness softness(kJointStiffness, substep);
    biasRate_ = softness.biasRate;
    compliance_ = softness.compliance;
    perSecond_ = static_cast<float>(1 / substep);
    set(maxRecoverySpeed_, kMaxRecoverySpeed / unit);
    set(maxRecoveryImpulse_, accepted(mounting.maxRecovery * unit));
  }

  /// After a move. An impulse along it changes its speed by `inverseMass`, which is 0 if it cannot move.
  void follow(f32x4 position, f32x4 inverseMass) {
    former_ = std::exchange(position_, position);
    inverseMass_ = inverseMass;
    mass_ = where(inverseMass > 1e-30F, 1 / inverseMass);
  }

  [[nodiscard]] f32x4 mass() const { return mass_; }

  /// Returns the change to `impulse`, which is what it has given in this substep.
  [[nodiscard, gnu::always_inline]] f32x4 solve(f32x4 speed, f32x4 impulse, bool useBias) const {
    // The spring pulls by where the substep began. To pull again after the move would damp it.
    const f32x4 sprung = (speed - impulse * inverseMass_ - stiffness_ * (useBias ? position_ : former_)) * yield_;
    const f32x4 strength = maxMotor_ * inverseMass_ * yield_;
    const f32x4 driven = clamp(motorSpeed_, sprung - strength, sprung + strength);

    // A limit that is yet to be reached is speculative.
    const float biasRate = useBias ? biasRate_ : 0;
    const auto leastSpeed = [&](f32x4 depth) { return min(depth * perSecond_, max(depth, f32x4{}) * biasRate); };
    const f32x4 limited = clamp(driven, leastSpeed(low_ - position_), -leastSpeed(position_ - high_));
    if (!useBias) return (limited - speed) * mass_;

    // It stops anything, but drives back with a bounded force and speed, so limits that contradict each other only jam.
    const f32x4 reach = maxRecoveryImpulse_ * inverseMass_;
    const f32x4 least = min(min(driven, f32x4{}), max(driven - reach, -maxRecoverySpeed_));
    const f32x4 most = max(max(driven, f32x4{}), min(driven + reach, maxRecoverySpeed_));
    return (clamp(driven + (limited - driven) / (1 + compliance_), least, most) - speed) * mass_;
  }

 private:
  f32x4 position_{};
  f32x4 former_{};
  f32x4 inverseMass_{};
  f32x4 mass_{};
  f32x4 low_{};
  f32x4 high_{};
  f32x4 motorSpeed_{};
  f32x4 maxMotor_{};
  /// What the spring adds to the speed for a unit of position, and the share of that which the damper leaves.
  f32x4 stiffness_{};
  f32x4 yield_{};
  f32x4 maxRecoverySpeed_{};
  f32x4 maxRecoveryImpulse_{};
  float biasRate_ = 0;
  float compliance_ = 0;
  float perSecond_ = 0;
};

}  // namespace circlide
