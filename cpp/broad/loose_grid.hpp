#pragma once

#include <array>

#include "containers/archive.hpp"
#include "containers/array.hpp"
#include "containers/callback.hpp"
#include "shapes/plain.hpp"

namespace circlide {

/// Circles that come and go one at a time, under small whole keys. Each is filed by its centre in the hashed grid of
/// its size. Each level's cells are four times as wide as the last's, and the first circle is in the middle of a level,
/// so that circles of about one size share theirs.
class LooseGrid {
 public:
  /// Adds a circle or replaces it. If there is no memory, nothing changes.
  void set(u32 key, const Circle& circle);
  /// The key must be there. It needs no memory.
  void remove(u32 key);
  void clear();

  /// Visits, once each, the circles that overlap or touch `area`. The visitor must not change the grid.
  void forEachMeeting(const Circle& area, Callback<void(u32, const Circle&)> visit) const;

  [[nodiscard]] u32 size() const { return entries_.size(); }
  [[nodiscard]] bool has(u32 key) const {
    return key < places_.size() && places_[key] < size() && entries_[places_[key]].key == key;
  }

  void archive(Archive& copy) { copy(entries_, places_, heads_, extent_, levels_, largest_, perRadius_); }

 private:
  static constexpr u32 kLevels = 32;

  struct Entry {
    Circle circle;
    u32 key;
    u32 cell;
    u32 next;
  };

  [[nodiscard]] u32 levelOf(double radius) const;
  [[nodiscard]] Vec cellOf(Vec point, u32 level) const;
  u32& linkTo(u32 place);
  void link(u32 place);

  Array<Entry> entries_;
  /// By key, where its entry is; by hash, the first entry of a chain.
  Array<u32> places_;
  Array<u32> heads_;
  /// Of all that were added since it was last empty: their box, a bit for each level, and each level's largest radius.
  Box extent_;
  u32 levels_ = 0;
  std::array<double, kLevels> largest_{};
  /// The inverse of the radius that the levels are fitted to.
  double perRadius_ = 1;
};

}  // namespace circlide
