#pragma once

// Shapes and columns are bulk data, and a contact is asked for in users' inner loops. Both cross through memory, which
// is many times as quick as Embind's objects and makes no garbage. JavaScript is given addresses.

#include <cstdint>
#include <initializer_list>

#include "shapes/tape.hpp"

namespace circlide::bindings {

inline u32 addressOf(const void* pointer) { return static_cast<u32>(reinterpret_cast<std::uintptr_t>(pointer)); }

inline double numberOf(const void* pointer) { return addressOf(pointer); }

/// The numbers that JavaScript last wrote through `reserveTape`.
Tape inputTape();

/// The same numbers, for a call that leaves its results in their place.
double* tapeNumbers();

/// Leaves up to 16 numbers where JavaScript reads the results of a call.
void answer(std::initializer_list<double> numbers);

}  // namespace circlide::bindings
