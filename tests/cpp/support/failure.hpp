#pragma once

#include <new>

namespace circlide {

/// What a request for memory throws when it fails.
using Failed = std::bad_alloc;

}  // namespace circlide
