#pragma once

#include "solve/slice.hpp"

namespace circlide {

/// At the end of a slice, tells the scene's contacts which bodies are close, which have met, and the forces between
/// them. The balls must still have the velocities that they began with.
void recordContacts(Slice& slice);

}  // namespace circlide
