#include "broad/pair_list.hpp"

#include "math/failure.hpp"
#include "math/vec.hpp"

namespace circlide {

void PairList::checkLimit() const {
  if (count > kMostPairs) fail(Failure::TooManyPairs);
}

[[gnu::noinline]] void PairList::grow(u32 more) {
  checkLimit();
  const u32 size = lesser(count + count / 2 + 1024, kMostPairs + 1) + more;
  b.resize(size);
  a.resize(size);
}

}  // namespace circlide
