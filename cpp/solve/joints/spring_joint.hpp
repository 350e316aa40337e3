#pragma once

#include "solve/joints/joint_batch.hpp"

namespace circlide {

/// A spring of finite frequency, which acts along its length, or with no length in both directions. A soft constraint
/// would damp its swing. So it pulls by its present extension, which keeps energy however springs are linked (velocity
/// Verlet), and only its damper is solved for.
struct SpringJoint : JointBatch {
  static constexpr bool kIsRigid = false;

  void prepare(u32 lane, const Joint& joint, const Coupling& coupling, double substep);
  void update(const WideState&);
  [[nodiscard]] WideVec solve(const Slice& slice, const WideState& state, bool useBias) const;

  WideVec axis{};
  /// From where b's anchor would rest to where it is.
  WideVec extension{};
  f32x4 restLength{};
  /// The impulse for a px of extension, and for a px/s in this substep and in the last.
  f32x4 stiffness{};
  f32x4 damping{};
  f32x4 formerDamping{};
  i32x4 isRope{};

 private:
  /// The part of an impulse that it can give.
  [[nodiscard]] WideVec allowed(const WideVec& wanted) const;
};

}  // namespace circlide
