#include "support/failure.hpp"

namespace circlide {

void fail(Failure failure, std::uint32_t /*first*/, std::uint32_t /*second*/) { throw Failed{failure}; }

}  // namespace circlide
