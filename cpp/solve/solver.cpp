#include "solve/solver.hpp"

#include "solve/ball_contacts.hpp"
#include "solve/integrate.hpp"
#include "solve/neighbours.hpp"
#include "solve/record.hpp"
#include "solve/sleep.hpp"
#include "solve/supports.hpp"

namespace circlide {

void Solver::advance(double start, double seconds) {
  begin(start, seconds);
  while (slice.substepsDone < slice.substeps) substep(start);
  slice.scene.advanceCourses(start + seconds, start + seconds);
  if (seconds > 0) projection_.removeOverlap();
  recordContacts(slice);
  if (seconds > 0) storeBodies(slice);
}

void Solver::begin(double start, double seconds) {
  slice.scene.advanceCourses(start, start);
  gatherBodies(slice, seconds);
  findNeighbours(slice);
  chooseSubsteps(slice, prepareContacts(slice));
  warmStartContacts(slice);
  warmStartSupports(slice);
  staggerVelocities(slice);
}

void Solver::substep(double start) {
  const double seconds = slice.substep.seconds;
  slice.scene.advanceCourses(start + seconds * slice.substepsDone, start + seconds * (slice.substepsDone + 1));
  integrateVelocities(slice);
  solveContacts(slice);
  wakePushed(slice);
  solveSupports(slice);
  impacts_.resolve();
  integratePositions(slice);
  impacts_.placeBodies();
  ++slice.substepsDone;
}

}  // namespace circlide
