#pragma once

#include "solve/joints/joint_batch.hpp"

namespace circlide {

/// A grab: a motor that drives a's anchor toward the hand, with a bounded speed and force. With another body in the way
/// it is gentler, and first slows what it holds, so that nothing is flung.
struct MouseJoint : JointBatch {
  static constexpr bool kIsRigid = false;

  void prepare(u32, const Joint&, const Coupling&, double) {}
  void update(const WideState&) {}
  [[nodiscard]] WideVec solve(Slice& slice, const WideState& state, bool useBias) const;
};

}  // namespace circlide
