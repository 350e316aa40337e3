#pragma once

// 128-bit SIMD through Clang's vector extensions. The few operations that these cannot express have a WebAssembly
// instruction and a portable twin with the same result, bit for bit.

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace circlide {

using f32x2 = float __attribute__((vector_size(8)));
using f32x4 = float __attribute__((vector_size(16)));
using f64x2 = double __attribute__((ext_vector_type(2)));
using i64x2 = std::int64_t __attribute__((vector_size(16)));
using i32x4 = std::int32_t __attribute__((vector_size(16)));
using u32x4 = std::uint32_t __attribute__((vector_size(16)));
using i16x8 = std::int16_t __attribute__((vector_size(16)));
using u16x8 = std::uint16_t __attribute__((vector_size(16)));
using u8x16 = std::uint8_t __attribute__((vector_size(16)));

template <class Lanes>
Lanes load(const void* from) {
  Lanes lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

template <class Lanes>
void store(void* to, Lanes lanes) {
  std::memcpy(to, &lanes, sizeof lanes);
}

template <class To, class From>
To as(From lanes) {
  return std::bit_cast<To>(lanes);
}

template <class Lanes, class Value>
Lanes splat(Value value) {
  if constexpr (sizeof(Lanes) == 2 * sizeof(Value)) {
    return Lanes{value, value};
  } else {
    return Lanes{value, value, value, value};
  }
}

/// Lanes 0 to 3 come from `a`, and 4 to 7 from `b`.
template <int First, int Second, int Third, int Fourth, class Lanes>
Lanes pick(Lanes a, Lanes b) {
  return __builtin_shufflevector(a, b, First, Second, Third, Fourth);
}
template <class Lanes>
Lanes evens(Lanes a, Lanes b) {
  return pick<0, 2, 4, 6>(a, b);
}
template <class Lanes>
Lanes odds(Lanes a, Lanes b) {
  return pick<1, 3, 5, 7>(a, b);
}
template <class Lanes>
Lanes zipLow(Lanes a, Lanes b) {
  return pick<0, 4, 1, 5>(a, b);
}
template <class Lanes>
Lanes zipHigh(Lanes a, Lanes b) {
  return pick<2, 6, 3, 7>(a, b);
}

/// Each lane of `values` where `mask` is set, and 0 elsewhere.
inline f32x4 where(i32x4 mask, f32x4 values) { return as<f32x4>(mask & as<i32x4>(values)); }

/// For numbers, or lane by lane. Where `b` is NaN, these give `a`. Each is one instruction, unlike the IEEE minimum and
/// maximum.
template <class Lanes>
constexpr Lanes min(Lanes a, Lanes b) {
  return b < a ? b : a;
}
template <class Lanes>
constexpr Lanes max(Lanes a, Lanes b) {
  return a < b ? b : a;
}
template <class Lanes>
Lanes magnitude(Lanes values) {
  return __builtin_elementwise_abs(values);
}

inline f32x4 squareRoot(f32x4 values) { return __builtin_elementwise_sqrt(values); }

inline f32x4 toSingles(f64x2 low, f64x2 high) {
#ifdef __wasm_simd128__
  return pick<0, 1, 4, 5>(as<f32x4>(wasm_f32x4_demote_f64x2_zero(as<v128_t>(low))),
                          as<f32x4>(wasm_f32x4_demote_f64x2_zero(as<v128_t>(high))));
#else
  return __builtin_convertvector(__builtin_shufflevector(low, high, 0, 1, 2, 3), f32x4);
#endif
}

/// Lanes 0 and 1.
inline f64x2 toDoubles(f32x4 lanes) {
#ifdef __wasm_simd128__
  return as<f64x2>(wasm_f64x2_promote_low_f32x4(as<v128_t>(lanes)));
#else
  return f64x2{lanes[0], lanes[1]};
#endif
}

/// The sign of each lane, lane 0 in bit 0.
inline std::uint32_t signBits(i32x4 lanes) {
#ifdef __wasm_simd128__
  return wasm_i32x4_bitmask(as<v128_t>(lanes));
#else
  const u32x4 signs = as<u32x4>(lanes) >> 31;
  return signs[0] | signs[1] << 1 | signs[2] << 2 | signs[3] << 3;
#endif
}

/// Each lane holds two 16-bit integers; gives the sum of their squares, wrapping at 2^31.
inline i32x4 sumOfSquares(i16x8 halves) {
#ifdef __wasm_simd128__
  return as<i32x4>(wasm_i32x4_dot_i16x8(as<v128_t>(halves), as<v128_t>(halves)));
#else
  const i32x4 low = as<i32x4>(as<u32x4>(halves) << 16) >> 16;
  const i32x4 high = as<i32x4>(halves) >> 16;
  return as<i32x4>(as<u32x4>(low * low) + as<u32x4>(high * high));
#endif
}

/// Each lane times `fraction` / 2^15, rounded. `fraction` is positive.
inline i16x8 timesFraction(i16x8 lanes, std::int16_t fraction) {
#ifdef __wasm_simd128__
  return as<i16x8>(wasm_i16x8_q15mulr_sat(as<v128_t>(lanes), wasm_i16x8_splat(fraction)));
#else
  for (int i = 0; i < 8; ++i) lanes[i] = static_cast<std::int16_t>((lanes[i] * fraction + 0x4000) >> 15);
  return lanes;
#endif
}

/// Byte i of the result is byte `order[i]`, which is below 16, of `lanes`.
inline u32x4 swizzle(u32x4 lanes, u8x16 order) {
#ifdef __wasm_simd128__
  return as<u32x4>(wasm_i8x16_swizzle(as<v128_t>(lanes), as<v128_t>(order)));
#else
  u8x16 bytes{};
  for (int i = 0; i < 16; ++i) bytes[i] = as<u8x16>(lanes)[order[i]];
  return as<u32x4>(bytes);
#endif
}

/// For each set of lanes, the byte order that packs them to the front.
inline constexpr auto kPackings = [] {
  std::array<std::array<std::uint8_t, 16>, 16> packings{};
  for (unsigned lanes = 0; lanes < 16; ++lanes) {
    for (unsigned byte = 0, count = 0; byte < 16; ++byte) {
      if ((lanes >> (byte / 4) & 1) != 0) packings[lanes][count++] = static_cast<std::uint8_t>(byte);
    }
  }
  return packings;
}();

/// Moves the lanes whose bits are set to the front.
inline u32x4 packed(u32x4 values, std::uint32_t lanes) { return swizzle(values, load<u8x16>(&kPackings[lanes])); }

}  // namespace circlide
