#pragma once

#include "math/failure.hpp"

namespace circlide {

/// What `fail` throws in native builds.
struct Failed {
  Failure failure;
};

}  // namespace circlide
