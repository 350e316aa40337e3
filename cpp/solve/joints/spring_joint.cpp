#include "solve/joints/spring_joint.hpp"

#include "solve/slice.hpp"

namespace circlide {

void SpringJoint::prepare(u32 lane, const Joint& joint, const Coupling& coupling, double substep) {
  const double phase = joint.angularFrequency() * substep;
  // A swing that takes only a few substeps would gain energy by chance, so it is damped, as in an implicit step.
  // Alone, and between centres, it is not chaotic, and can be followed further.
  const double resolved = coupling.atAnchors > 1 ? kResolvedSquaredPhase : kMaxSquaredPhase / 2;
  const double unresolved = max(1 - resolved / coupling.squaredPhase(joint, substep), 0.0);
  stiffness[lane] = static_cast<float>(phase * joint.angularFrequency());
  // The damper acts on the mean of the two velocities, unless that would reverse them.
  formerDamping[lane] = static_cast<float>(min(joint.dampingRatio * phase, 0.5 / coupling.atAnchors));
  damping[lane] = static_cast<float>(phase * (2 * joint.dampingRatio + phase * unresolved) - formerDamping[lane]);
  restLength[lane] = static_cast<float>(joint.length);
  isRope[lane] = joint.slack && joint.length > 0 ? -1 : 0;
  extension.set(lane, separation.at(lane) - unit(separation.at(lane)) * joint.length);
}

WideVec SpringJoint::allowed(const WideVec& wanted) const {
  const f32x4 along = dot(wanted, axis);
  const f32x4 pull = where(dot(extension, axis) >= 0, min(along, f32x4{}));
  return axis * (isRope ? pull : along) + outward(axis) * where(restLength == 0, cross(wanted, axis));
}

/// The warm start becomes the force at the new place, which is what the stored velocities need.
void SpringJoint::update(const WideState&) {
  axis = directionOf(separation, length(separation));
  const WideVec former = std::exchange(extension, separation - axis * restLength);
  impulse = allowed(impulse - (extension - former) * stiffness);
}

WideVec SpringJoint::solve(const Slice& slice, const WideState& state, bool) const {
  // Without their pushes and gravity, the bodies move as they did in the last substep.
  const SolverBodies& bodies = slice.bodies;
  const auto [x, y, gravityScale, dampingScale] = Transposed({bodies.drives.data(), a}, {bodies.drives.data(), b});
  const Vec kick = slice.substep.kick();
  WideState former = state;
  former.velocity = WideVec{x, y} - WideVec{wide(kick.x), wide(kick.y)} * gravityScale;
  if (turns) {
    former.spinA = Transposed({bodies.spins.data(), a}).third;
    former.spinB = Transposed({bodies.spins.data(), b}).third;
  }

  const WideVec excess =
      impulse + extension * stiffness + velocityOf(state) * damping + velocityOf(former) * formerDamping;
  const WideVec alongAxis = axis * (dot(excess, axis) / (1 + damping * dot(velocityFrom(axis), axis)));
  const f32x4 compliance = 1 / (damping + 1e-20F);
  const WideVec freely = impulseFor(excess, compliance) * compliance;
  const i32x4 hasLength = restLength > 0;
  return allowed(impulse - WideVec{hasLength ? alongAxis.x : freely.x, hasLength ? alongAxis.y : freely.y});
}

}  // namespace circlide
