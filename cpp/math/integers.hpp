#pragma once

#include <cstdint>

namespace circlide {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using i32 = std::int32_t;
using u64 = std::uint64_t;

inline constexpr u32 kNone = ~u32{0};

}  // namespace circlide
