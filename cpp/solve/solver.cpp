#include "solve/solver.hpp"

#include "solve/ball_contacts.hpp"
#include "solve/fields.hpp"
#include "solve/hull_contacts.hpp"
#include "solve/integrate.hpp"
#include "solve/neighbours.hpp"
#include "solve/record.hpp"
#include "solve/rolling.hpp"
#include "solve/sleep.hpp"
#include "solve/supports.hpp"
#include "solve/tethers.hpp"

namespace circlide {

void Solver::advance(double start, double seconds) {
  begin(start, seconds);
  while (slice.substepsDone < slice.substeps) substep(start);
  slice.scene.advanceCourses(start + seconds, start + seconds);
  if (seconds > 0) projection_.removeOverlap();
  recordContacts(slice);
  recordTethers(slice);
  if (slice.tellsForces()) lendMassToHulls(slice);
  if (seconds > 0) storeBodies(slice);
}

void Solver::begin(double start, double seconds) {
  slice.start = start;
  slice.scene.advanceCourses(start, start);
  gatherBodies(slice, seconds);
  findNeighbours(slice);
  const bool hasStiffSprings = gatherTethers(slice);
  chooseSubsteps(slice, greater(prepareContacts(slice), heaviestHullLoad(slice)), hasStiffSprings);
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
  slice.scene.advanceCourses(start + seconds * slice.substepsDone, start + seconds * (slice.substepsDone + 1));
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
