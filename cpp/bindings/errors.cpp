#include "bindings/errors.hpp"

#include <emscripten/em_js.h>
#include <emscripten/em_macros.h>
#include <emscripten/stack.h>

#include <array>
#include <cstdint>
#include <new>
#include <string_view>

// A JavaScript error leaves the frames that it passes on the stack. The core never calls users' code, so it is never
// entered twice, and the whole stack is free.
// clang-format off
EM_JS_DEPS(errors, "$stackRestore,$UTF8ToString")
EM_JS(void, throwFromEmptyStack, (const char* message, std::uintptr_t stackBase), {
  stackRestore(stackBase);
  throw new RangeError(UTF8ToString(message));
})
// clang-format on

namespace circlide::bindings {
namespace {

constexpr std::string_view kOutOfMemory =
    "circlide ran out of memory, and the call changed nothing. Use fewer bodies, or dispose of worlds you no longer "
    "need";

/// Not a std::string, since there may be no memory for one.
std::array<char, 256> message;

}  // namespace

void keepMessage(const std::exception& error) {
  const std::string_view text = dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? kOutOfMemory : error.what();
  message[text.copy(message.data(), message.size() - 1)] = '\0';
}

void throwRangeError() {
  throwFromEmptyStack(message.data(), emscripten_stack_get_base());
  __builtin_unreachable();
}

}  // namespace circlide::bindings
