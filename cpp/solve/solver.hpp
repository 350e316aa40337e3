#pragma once

#include "solve/contacts/projection.hpp"
#include "solve/continuous/impacts.hpp"

namespace circlide {

/// Moves the bodies that are awake. solver.cpp lists the stages.
class Solver {
 public:
  explicit Solver(Scene& scene) : slice(scene), impacts_(slice), projection_(slice) {}

  /// Simulates one slice, from `start` seconds into the step. With no seconds it only brings the contacts up to date.
  void advance(double start, double seconds);

  /// The stages before the substeps, and one substep. Tests call them apart.
  void begin(double start, double seconds);
  void substep(double start);

  Slice slice;

 private:
  /// After the move, solves joints and the contacts of hulls again with no bias.
  void relax();

  Impacts impacts_;
  Projection projection_;
};

}  // namespace circlide
