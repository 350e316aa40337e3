#include "scene/springs.hpp"

#include <algorithm>

namespace circlide {

void Springs::index() {
  if (isIndexed_) return;
  const auto excuses = [](const Spring& spring) { return !spring.collide && spring.b != kNone; };
  excused_.reset(std::ranges::count_if(all, excuses));
  ends_.clear();
  for (u32 index = 0; index < all.size(); ++index) {
    const Spring& spring = all[index];
    ends_.extend(max(spring.a + 1, spring.b + 1), all.size());
    ends_.link(2 * index, spring.a);
    if (spring.b != kNone) ends_.link(2 * index + 1, spring.b);
    if (excuses(spring)) excused_.add(min(spring.a, spring.b), max(spring.a, spring.b), true);
  }
  isIndexed_ = true;
}

}  // namespace circlide
