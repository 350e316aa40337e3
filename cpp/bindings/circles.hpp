#pragma once

#include "broad/pair_finder.hpp"

namespace circlide::bindings {

/// Holds the circles that JavaScript last sent. Calls that keep nothing between them share it, and so its memory.
extern PairFinder finder;  // NOLINT(bugprone-dynamic-static-initializers): the core has one thread

}  // namespace circlide::bindings
