#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstring>
#include <initializer_list>
#include <new>
#include <type_traits>
#include <utility>

#include "math/integers.hpp"

namespace circlide {

/// Loads a line of the cache, and waits for nothing. WebAssembly has no instruction for it, so this must be a place
/// that can be read. A miss that decides a branch costs some 100 ns, while a loop of these takes 2 ns for each.
inline void prefetch(const void* address) { static_cast<void>(*static_cast<const volatile u8*>(address)); }

/// The untyped half of Array, so that growing is compiled once.
class Storage {
 public:
  Storage() = default;
  Storage(const Storage&) = delete;
  Storage& operator=(const Storage&) = delete;
  Storage(Storage&& other) noexcept
      : data_(std::exchange(other.data_, nullptr)),
        size_(std::exchange(other.size_, 0)),
        capacity_(std::exchange(other.capacity_, 0)) {}
  Storage& operator=(Storage&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
    return *this;
  }
  ~Storage();

  [[nodiscard]] u32 size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  void clear() { size_ = 0; }
  /// Clears it, and gives its memory back.
  void release();

 protected:
  /// Keeps the contents, also when there is no room and it throws std::bad_alloc.
  void grow(u32 needed, std::size_t itemSize);

  void* data_ = nullptr;
  u32 size_ = 0;
  u32 capacity_ = 0;
};

/// A growable array of plain data. Unlike std::vector it leaves new items unset and grows in place, by a quarter,
/// which matters for the large buffers that are refilled on every call.
template <class T>
class Array : public Storage {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  [[nodiscard]] T* data() { return static_cast<T*>(data_); }
  [[nodiscard]] const T* data() const { return static_cast<const T*>(data_); }
  [[nodiscard]] T* begin() { return data(); }
  [[nodiscard]] T* end() { return data() + size_; }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] const T* end() const { return data() + size_; }
  [[nodiscard]] T& back() { return (*this)[size_ - 1]; }

  T& operator[](u32 index) {
    assert(index < size_);
    return data()[index];
  }
  const T& operator[](u32 index) const {
    assert(index < size_);
    return data()[index];
  }

  void reserve(u32 count) {
    if (count > capacity_) grow(count, sizeof(T));
  }
  void resize(u32 count) {
    reserve(count);
    size_ = count;
  }
  /// Resizes, and sets every byte.
  void reset(u32 count, int byte = 0) {
    resize(count);
    if (count > 0) std::memset(data_, byte, count * sizeof(T));
  }
  /// Appends copies of `item` until there are at least `count`.
  void extend(u32 count, T item) {
    reserve(count);
    while (size_ < count) data()[size_++] = item;
  }
  void push(T item) {
    reserve(size_ + 1);
    data()[size_++] = item;
  }
  /// Makes the new item in place, which spares a large one a copy.
  template <class... Fields>
  T& emplace(Fields... fields) {
    reserve(size_ + 1);
    return *new (data() + size_++) T{fields...};
  }
  T pop() {
    assert(size_ > 0);
    return data()[--size_];
  }
  /// Brings it all into the cache, if `visits` in no order are to follow and they are many. In order, a line of memory
  /// comes ten times as fast.
  void prefetchFor(u32 visits) const {
    const auto* bytes = static_cast<const u8*>(data_);
    const std::size_t end = size_ * sizeof(T);
    if (end / 64 > 8 * u64{visits}) return;
    for (std::size_t at = 0; at < end; at += 64) prefetch(bytes + at);
  }
  /// Moves the last item into the hole.
  void removeAt(u32 index) {
    (*this)[index] = back();
    --size_;
  }
  /// Keeps the others in their order.
  template <class Predicate>
  void removeIf(Predicate goes) {
    size_ -= static_cast<u32>(std::ranges::remove_if(*this, goes).size());
  }
};

}  // namespace circlide
