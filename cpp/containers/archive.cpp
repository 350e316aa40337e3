#include "containers/archive.hpp"

namespace circlide {

void Archive::copyBytes(void* data, std::size_t size) {
  if (size == 0) return;
  if (written_ == nullptr) {
    std::memcpy(data, std::exchange(unread_, unread_ + size), size);
  } else {
    written_->resize(written_->size() + static_cast<u32>(size));
    std::memcpy(written_->end() - size, data, size);
  }
}

u32 Archive::copyCount(std::size_t count) {
  auto kept = static_cast<u32>(count);
  copyBytes(&kept, sizeof(kept));
  return kept;
}

}  // namespace circlide
