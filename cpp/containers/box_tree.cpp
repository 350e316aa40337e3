#include "containers/box_tree.hpp"

#include <array>
#include <bit>

namespace circlide {

double Search::fractionTo(const Box& other) const {
  const Vec low = other.low - box.high;
  const Vec high = other.high - box.low;
  const auto isStill = motion == 0;
  if (!both((low <= high) & (~isStill | ((low <= 0) & (high >= 0))))) return kInfinity;
  // On each axis, the fractions between which the boxes are level.
  const Vec enter = isStill ? Vec{} : min(low / motion, high / motion);
  const Vec leave = isStill ? Vec{1, 1} : max(low / motion, high / motion);
  // Rounding must not hide a box that is only grazed.
  const double first = max(Vec{}, max(enter, enter.yx)).x * (1 - 0x1p-48);
  return first <= min(Vec{1, 1}, min(leave, leave.yx)).x ? first : kInfinity;
}

BoxTree BoxTree::build(Array<Box>& pool, u32 first, u32 count, Callback<Box(u32)> boxOf) {
  if (count <= kFewItems) return {first, count, 0, 0};
  const BoxTree tree{first, count, pool.size(), std::bit_ceil((count + kLeafItems - 1) / kLeafItems)};
  pool.resize(tree.firstNode + 2 * tree.leaves);
  Box* nodes = &pool[tree.firstNode];
  for (u32 node = 2 * tree.leaves - 1; node > 0; --node) {
    Box box;
    if (node < tree.leaves) {
      const u32 child = 2 * node;
      box = nodes[child].joined(nodes[child + 1]);
    } else {
      const u32 begin = (node - tree.leaves) * kLeafItems;
      for (u32 item = begin; item < min(begin + kLeafItems, count); ++item) box = box.joined(boxOf(first + item));
    }
    nodes[node] = box;
  }
  return tree;
}

void BoxTree::walk(const Array<Box>& pool, Search& search, Callback<void(u32, u32)> visit) const {
  if (leaves == 0) {
    if (search.limit >= 0) visit(first, end());
    return;
  }
  struct Waiting {
    u32 node;
    double ranked;
  };
  std::array<Waiting, 32> stack;  // NOLINT(cppcoreguidelines-pro-type-member-init): written before it is read
  u32 waiting = 0;
  stack[waiting++] = {1, 0};
  while (waiting > 0) {
    auto [node, ranked] = stack[--waiting];
    while (node < leaves && search.reaches(ranked)) {
      node *= 2;
      const double left = search.rank(pool[firstNode + node]);
      const double right = search.rank(pool[firstNode + node + 1]);
      const u32 rightFirst = right < left ? 1 : 0;
      stack[waiting++] = {node + 1 - rightFirst, max(left, right)};
      node += rightFirst;
      ranked = min(left, right);
    }
    if (!search.reaches(ranked)) continue;
    const u32 begin = first + (node - leaves) * kLeafItems;
    visit(begin, min(begin + kLeafItems, end()));
  }
}

}  // namespace circlide
