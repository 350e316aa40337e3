#pragma once

#include <cstdlib>
#include <new>

#include "math/array.hpp"

namespace circlide {

/// `new` and `delete`, with a lack of memory reported through `fail`.
template <class T>
T* create() {
  return new (reallocate(nullptr, sizeof(T))) T;
}

template <class T>
[[gnu::noinline]] void destroy(T* object) {
  if (object == nullptr) return;
  object->~T();
  std::free(object);
}

}  // namespace circlide
