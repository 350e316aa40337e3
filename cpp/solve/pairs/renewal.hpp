#pragma once

#include "solve/slice.hpp"

namespace circlide {

/// Gives a new proxy, and the pairs that go with it, to a body that has left its own because it was struck or woken. It
/// is at the offset `from`, and has `motion` to go in this substep. The lanes of its new pairs are added to `closing`.
void renewProxy(Slice& slice, u32 body, Vec from, Vec motion, bool wasAsleep = false);

}  // namespace circlide
