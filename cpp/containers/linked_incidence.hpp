#pragma once

#include "containers/array.hpp"

namespace circlide {

/// As `Incidence`, but an edge can also be taken out, at once, however many its nodes have.
class LinkedIncidence {
 public:
  /// Makes room for so many nodes and edges in all.
  void extend(u32 nodes, u32 edges) {
    firstEnds_.extend(nodes, kNone);
    links_.extend(2 * edges, {});
  }
  void link(u32 end, u32 node) {
    const u32 next = std::exchange(firstEnds_[node], end);
    links_[end] = {kNone, next};
    if (next != kNone) links_[next].previous = end;
  }
  void unlink(u32 end, u32 node) {
    const auto [previous, next] = links_[end];
    (previous == kNone ? firstEnds_[node] : links_[previous].next) = next;
    if (next != kNone) links_[next].previous = previous;
  }

  template <class Visit>
  void forEachEnd(u32 node, Visit visit) const {
    for (u32 end = node < firstEnds_.size() ? firstEnds_[node] : kNone; end != kNone; end = links_[end].next)
      visit(end);
  }

 private:
  struct Link {
    u32 previous;
    u32 next;
  };

  Array<u32> firstEnds_;
  Array<Link> links_;
};

}  // namespace circlide
