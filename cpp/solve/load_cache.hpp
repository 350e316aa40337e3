#pragma once

#include <bit>

#include "math/pair_map.hpp"
#include "solve/contacts.hpp"

namespace circlide {

/// The forces between pairs of bodies, kept from one slice to warm start the next. One body of each pair, chosen so
/// that they share evenly, has it in one of four places that a single SIMD comparison searches. The rest go to a hash
/// table.
class LoadCache {
 public:
  /// Forgets everything, and makes room for bodies up to and including this number.
  void reset(u32 lastBody) {
    counts_.clear();
    owned_.resize(lastBody + 1);
    counts_.reset(lastBody + 1);
    overflow_.reset(lastBody / 4);
  }

  /// A force of 0 is not kept.
  void add(u32 a, u32 b, Load force) {
    const u32 owner = ownerOf(a, b);
    const u32 count = counts_[owner];
    if (count == kPlaces) [[unlikely]] {
      if (force.normal > 0) overflow_.add(owner, a ^ b ^ owner, force);
      return;
    }
    owned_[owner].partners[count] = a ^ b ^ owner;
    owned_[owner].forces[count] = force;
    counts_[owner] = static_cast<u8>(count + (force.normal > 0 ? 1 : 0));
  }

  [[nodiscard]] Load find(u32 a, u32 b) {
    const u32 owner = ownerOf(a, b);
    if (owner >= counts_.size()) return {};
    const u32 count = counts_[owner];
    const u32 matches = signBits(load<u32x4>(owned_[owner].partners) == (a ^ b ^ owner)) & ((1U << count) - 1);
    if ((count & ~(matches != 0 ? kPlaces : 0) & kPlaces) != 0) [[unlikely]] {
      const Load* force = overflow_.find(owner, a ^ b ^ owner);
      return force != nullptr ? *force : Load{};
    }
    // Without a branch, since whether there is a match cannot be predicted.
    const auto force = load<u64>(&owned_[owner].forces[std::countr_zero(matches | 8)]);
    return as<Load>(force & (u64{0} - (matches != 0 ? 1 : 0)));
  }

 private:
  static constexpr u32 kPlaces = 4;

  static u32 ownerOf(u32 a, u32 b) { return ((a + b) & 1) == (a < b ? 1U : 0U) ? a : b; }

  struct Owned {
    u32 partners[kPlaces];
    Load forces[kPlaces];
  };
  Array<Owned> owned_;
  Array<u8> counts_;
  PairMap<Load> overflow_;
};

}  // namespace circlide
