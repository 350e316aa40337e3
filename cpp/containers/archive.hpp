#pragma once

#include <memory>
#include <vector>

#include "containers/array.hpp"

namespace circlide {

/// Copies state to bytes or back again, so that one list of fields serves both ways. A class that is not plain data
/// lists its own in `archive(Archive&)`. The bytes mean nothing to another build, and are never checked.
class Archive {
 public:
  static Archive writing(Array<u8>& bytes) { return {&bytes, nullptr}; }
  static Archive reading(const u8* bytes) { return {nullptr, bytes}; }

  template <class... Fields>
  void operator()(Fields&... fields) {
    (copy(fields), ...);
  }

 private:
  Archive(Array<u8>* written, const u8* unread) : written_(written), unread_(unread) {}

  void copyBytes(void* data, std::size_t size);
  /// Returns the count that the archive has.
  u32 copyCount(std::size_t count);

  template <class T>
  void copy(T& field) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      copyBytes(&field, sizeof(T));
    } else {
      field.archive(*this);
    }
  }
  template <class T>
  void copy(Array<T>& items) {
    items.resize(copyCount(items.size()));
    copyBytes(items.data(), items.size() * sizeof(T));
  }
  template <class T>
  void copy(std::vector<T>& items) {
    items.resize(copyCount(items.size()));
    for (T& item : items) copy(item);
  }
  template <class T>
  void copy(std::unique_ptr<T>& item) {
    if (copyCount(item ? 1 : 0) == 0) return item.reset();
    if (!item) item = std::make_unique<T>();
    copy(*item);
  }

  Array<u8>* written_;
  const u8* unread_;
};

}  // namespace circlide
