#pragma once

// A C++ exception would reach JavaScript as an opaque WebAssembly.Exception. Bind `guarded<function>` in place of a
// function that may throw, and JavaScript gets a RangeError with the message, after the call has unwound.

#include <exception>
#include <functional>
#include <utility>

namespace circlide::bindings {

/// These are two steps because JavaScript must not throw while C++ is still handling the exception.
void keepMessage(const std::exception& error);
[[noreturn]] void throwRangeError();

template <auto Function, class Result, class... Arguments>
Result callGuarded(Arguments... arguments) {
  try {
    return std::invoke(Function, std::forward<Arguments>(arguments)...);
  } catch (const std::exception& error) {
    keepMessage(error);
  }
  throwRangeError();
}

template <auto Function, class Result, class... Arguments>
constexpr auto guard(Result (* /*signature*/)(Arguments...)) {
  return &callGuarded<Function, Result, Arguments...>;
}

template <auto Method, class Result, class Class, class... Arguments>
constexpr auto guard(Result (Class::* /*signature*/)(Arguments...)) {
  return &callGuarded<Method, Result, Class&, Arguments...>;
}

template <auto Function>
// NOLINTNEXTLINE(bugprone-dynamic-static-initializers): it is constant
inline constexpr auto guarded = guard<Function>(Function);

}  // namespace circlide::bindings
