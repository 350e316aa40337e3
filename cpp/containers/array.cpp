#include "containers/array.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>
#include <utility>

#ifdef __wasm__
extern "C" void* aligned_realloc(void* old, std::size_t alignment, std::size_t bytes);
#endif

namespace circlide {
namespace {

/// Vectors must lie on 16 bytes. Native allocators see to that, but emmalloc gives 8 unless it is asked. A large array
/// begins on a line of the cache, so that its items straddle as few as they can.
void* resized(void* old, std::size_t bytes) {
#ifdef __wasm__
  return aligned_realloc(old, bytes < 4096 ? 16 : 64, bytes);
#else
  return std::realloc(old, bytes);
#endif
}

/// Leaves `old` as it was when there is no room.
void* reallocate(void* old, u64 bytes) {
  constexpr u64 kMaxBytes = u64{1} << 31;
  void* memory = bytes < kMaxBytes ? resized(old, static_cast<std::size_t>(bytes)) : nullptr;
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

}  // namespace

Storage::~Storage() { std::free(data_); }

void Storage::grow(u32 needed, std::size_t itemSize) {
  const u64 capacity = std::max<u64>(needed, u64{capacity_} + capacity_ / 4 + 4);
  // With nothing to keep, the old block can become part of the new one instead of a hole beside it.
  if (size_ == 0) release();
  data_ = reallocate(data_, capacity * itemSize);
  capacity_ = static_cast<u32>(capacity);
}

void Storage::release() {
  std::free(std::exchange(data_, nullptr));
  size_ = capacity_ = 0;
}

}  // namespace circlide
