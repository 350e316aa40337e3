#pragma once

#include "shapes/shape.hpp"

namespace circlide {

/// Adds to `cuts` the fractions of `edge`'s chord, between 0 and 1, at which `other` crosses, joins or leaves it, or
/// comes within `slack` px of that. Both are thin. A spare cut does no harm, so doubtful ones are kept.
void addCuts(const Edge& edge, const Edge& other, double slack, Array<double>& cuts);

/// Visits the pieces of `edge` between the cuts, in order, with each one's middle and the outward normal there. Cuts
/// within `slack` px of each other count as one. Empties `cuts`.
void forEachPiece(const Edge& edge, Array<double>& cuts, double slack, Callback<void(const Edge&, Vec, Vec)> visit);

}  // namespace circlide
