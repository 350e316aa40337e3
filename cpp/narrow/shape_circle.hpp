#pragma once

#include "narrow/meeting.hpp"
#include "shapes/shape.hpp"

namespace circlide {

/// Any shape against a circle, in world coordinates. The gap is the centre's signed distance to the outline, minus the
/// radius. A gap above `limit` (not negative) may be reported as infinite, which spares looking far.
Meeting meet(Shape& shape, const Circle& circle, Detail detail, double limit = kInfinity);

}  // namespace circlide
