#include "scene/joints.hpp"

#include <algorithm>

namespace circlide {

void Joints::index() {
  if (isIndexed_) return;
  const auto excuses = [](const Joint& joint) { return !joint.collide && joint.b != kNone; };
  excused_.reset(std::ranges::count_if(all, excuses));
  ends_.clear();
  counts_.clear();
  for (u32 index = 0; index < all.size(); ++index) {
    const Joint& joint = all[index];
    ends_.extend(max(joint.a + 1, joint.b + 1), all.size());
    counts_.extend(max(joint.a + 1, joint.b + 1), 0);
    for (const auto& [end, id] : {std::pair{2 * index, joint.a}, std::pair{2 * index + 1, joint.b}}) {
      if (id == kNone) continue;
      ends_.link(end, id);
      ++counts_[id];
    }
    if (excuses(joint)) excused_.add(min(joint.a, joint.b), max(joint.a, joint.b), true);
  }
  isIndexed_ = true;
}

}  // namespace circlide
