#pragma once

#include "narrow/meeting.hpp"
#include "shapes/shape.hpp"

namespace circlide {

/// Two convex shapes, with `b` moved by `offset`. The gap is the true distance or depth. The point lies midway between
/// the features that face each other, so in a deep overlap it may be outside one of the shapes.
Meeting meet(Fan a, Fan b, Vec offset, Detail detail);

/// How far a convex shape reaches in a unit direction.
double reachOf(Fan fan, Vec direction);

}  // namespace circlide
