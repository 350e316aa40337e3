#pragma once

#include <cstdint>

namespace circlide {

/// Why a call could not finish. web/src/core/failures.ts words them, in this order.
enum class Failure : std::uint8_t { OutOfMemory, TooManyPairs, TooManyCrossings };

/// Abandons the current call; the host (the bindings or the tests) defines it. In WebAssembly it throws a JavaScript
/// error through the core and no destructor runs, so memory is owned by long-lived objects, never by locals.
[[noreturn]] void fail(Failure failure, std::uint32_t first = 0, std::uint32_t second = 0);

}  // namespace circlide
