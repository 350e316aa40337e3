#include "solve/solver.hpp"

#include "solve/contacts/ball_contacts.hpp"
#include "solve/contacts/hull_contacts.hpp"
#include "solve/contacts/record.hpp"
#include "solve/contacts/rolling.hpp"
#include "solve/contacts/supports.hpp"
#include "solve/fields.hpp"
#include "solve/integrate.hpp"
#include "solve/joints/tethers.hpp"
#include "solve/pairs/broad_phase.hpp"
#include "solve/sleep.hpp"

namespace circlide {

void Solver::advance(double start, double seconds) {
  begin(start, seconds);
  while (slice.substepsDone < slice.substeps) substep(start);
  slice.scene.advanceTrajectories(start + seconds, start + seconds);
  if (seconds > 0) projection_.removeOverlap();
  recordContacts(slice);
  recordTethers(slice);
  if (slice.tellsForces()) lendMassToHulls(slice);
  if (seconds > 0) storeBodies(slice);
}

void Solver::begin(double start, double seconds) {
  slice.start = start;
  slice.scene.advanceTrajectories(start, start);
  gatherBodies(slice, seconds);
  findPairs(slice);
  const bool hasStiffSprings = gatherTethers(slice);
  chooseSubsteps(slice, max(prepareContacts(slice), heaviestHullLoad(slice)), hasStiffSprings);
  warmStartFields(slice);
  warmStartTethers(slice);
  warmStartContacts(slice);
  warmStartSpin(slice);
  warmStartHulls(slice);
  warmStartSupports(slice);
  staggerVelocities(slice);
}

void Solver::substep(double start) {
  const double seconds = slice.substep.seconds;
  slice.scene.advanceTrajectories(start + seconds * slice.substepsDone, start + seconds * (slice.substepsDone + 1));
  integrateVelocities(slice);
  solveTethers(slice);
  solveHullContacts(slice);
  solveContacts(slice);
  wakePushed(slice);
  solveHullSurfaces(slice);
  solveSupports(slice);
  impacts_.resolve();
  integratePositions(slice);
  impacts_.placeBodies();
  updateFields(slice);
  ++slice.substepsDone;
}

}  // namespace circlide
