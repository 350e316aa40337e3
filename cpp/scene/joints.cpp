#include "scene/joints.hpp"

#include <algorithm>

#include "scene/tuning.hpp"

namespace circlide {

void Joints::add(const Joint& joint) {
  all.reserve(all.size() + 1);
  if (joint.isArticulated() || !articulations.empty()) articulations.extend(all.size() + 1, {});
  all.push(joint);
  invalidate();
}

void Joints::removeAt(u32 index) {
  all.removeAt(index);
  if (!articulations.empty()) articulations.removeAt(index);
  invalidate();
}

void Joints::index() {
  if (isIndexed_) return;
  const auto excuses = [](const Joint& joint) { return !joint.collide && joint.b != kNone; };
  excused_.reset(std::ranges::count_if(all, excuses));
  ends_.clear();
  counts_.clear();
  armatures_.clear();
  articulated_.clear();
  for (u32 index = 0; index < all.size(); ++index) {
    const Joint& joint = all[index];
    ends_.extend(max(joint.a + 1, joint.b + 1), all.size());
    counts_.extend(max(joint.a + 1, joint.b + 1), 0);
    for (const auto& [end, id] : {std::pair{2 * index, joint.a}, std::pair{2 * index + 1, joint.b}}) {
      if (id == kNone) continue;
      ends_.link(end, id);
      ++counts_[id];
      // A torque that one body feels from the other comes over either arm.
      const bool hasArmB = joint.b != kNone && (joint.isArticulated() || id == joint.b);
      const double arm =
          max(joint.isArticulated() || id == joint.a ? length(joint.anchorA) : 0, hasArmB ? length(joint.anchorB) : 0) /
          kMaxLeverage;
      if (arm > 0) {
        armatures_.extend(id + 1, 0);
        armatures_[id] = max(armatures_[id], static_cast<float>(arm * arm));
      }
      if (!joint.isArticulated()) continue;
      articulated_.extend(id + 1, false);
      articulated_[id] = true;
    }
    if (excuses(joint)) excused_.add(min(joint.a, joint.b), max(joint.a, joint.b), true);
  }
  isIndexed_ = true;
}

}  // namespace circlide
