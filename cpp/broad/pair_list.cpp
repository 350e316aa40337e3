#include "broad/pair_list.hpp"

#include <stdexcept>

#include "math/vec.hpp"

namespace circlide {

void PairList::checkLimit() const {
  if (count <= kMaxPairs) return;
  throw std::length_error(
      "The result would have more than 16,777,216 pairs, which is the limit. Use fewer circles or a smaller margin");
}

void PairList::grow(u32 more) {
  checkLimit();
  const u32 size = min(count + count / 2 + 1024, kMaxPairs + 1) + more;
  b.resize(size);
  a.resize(size);
}

}  // namespace circlide
