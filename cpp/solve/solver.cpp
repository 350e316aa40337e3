#include "solve/solver.hpp"

#include "solve/contacts/ball_contacts.hpp"
#include "solve/contacts/contact_solver.hpp"
#include "solve/contacts/record.hpp"
#include "solve/contacts/rolling.hpp"
#include "solve/contacts/supports.hpp"
#include "solve/fields.hpp"
#include "solve/forces.hpp"
#include "solve/integrate.hpp"
#include "solve/joints/joint_solver.hpp"
#include "solve/pairs/broad_phase.hpp"
#include "solve/sleep.hpp"

namespace circlide {

void Solver::advance(double start, double seconds) {
  begin(start, seconds);
  while (slice.substepsDone < slice.substeps) substep(start);

  slice.scene.advanceTrajectories(start + seconds, start + seconds);
  if (seconds > 0) projection_.removeOverlap();
  recordContacts(slice);
  recordJoints(slice);
  storeBodies(slice);
}

void Solver::begin(double start, double seconds) {
  slice.start = start;
  slice.scene.advanceTrajectories(start, start);
  gatherBodies(slice, seconds);
  findPairs(slice);
  const bool areJointsStiff = gatherJoints(slice);
  chooseSubsteps(slice, prepareBallContacts(slice), areJointsStiff || mayHullsStack(slice));
  updateManifolds(slice);
  prepareJoints(slice);
  warmStartFields(slice);
  warmStartForces(slice);
  warmStartBallContacts(slice);
  warmStartSpin(slice);
  warmStartContacts(slice);
  warmStartSupports(slice);
  staggerVelocities(slice);
  updateForces(slice);
}

void Solver::substep(double start) {
  const double seconds = slice.substep.seconds;
  slice.scene.advanceTrajectories(start + seconds * slice.substepsDone, start + seconds * (slice.substepsDone + 1));
  integrateVelocities(slice);
  solveJoints(slice);
  solveBodyContacts(slice);
  solveBallContacts(slice);
  wakePushed(slice, seconds);
  solveSurfaceContacts(slice);
  solveSupports(slice);
  impacts_.resolve();
  integratePositions(slice);
  impacts_.placeBodies();
  ++slice.substepsDone;
  if (!slice.hulls.all.empty() || !slice.joints.areEmpty()) relax();
  updateFields(slice);
  updateForces(slice);
  assert(isZero(slice.bodies.velocity(0)) && isZero(slice.bodies.offset(0)) && isZero(slice.bodies.push(0)));
}

void Solver::relax() {
  updateOutrunManifolds(slice);
  updateJoints(slice);
  relaxBodyContacts(slice);
  for (u32 pass = slice.joints.areEmpty() ? 1 : kJointPasses; pass > 0; --pass) {
    relaxJoints(slice);
    relaxSurfaceContacts(slice);
    relaxSupports(slice);
  }
  wakePushed(slice, 0);
  assert(slice.hulls.stale.empty());
}

}  // namespace circlide
