#pragma once

#include "narrow/meeting.hpp"
#include "shapes/shape.hpp"

namespace circlide {

/// Two shapes of any kind, after `findConvexParts`, with the point in `a`'s coordinates. The distance is true; the
/// depth is that of a push which was tried and found to separate them.
Meeting meetConcave(Shape& a, Shape& b, Detail detail);

}  // namespace circlide
