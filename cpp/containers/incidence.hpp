#pragma once

#include "containers/archive.hpp"
#include "containers/array.hpp"

namespace circlide {

/// For each node of a graph, a list of the edges that end at it. An end is twice its edge's number, plus 1 for the
/// second.
class Incidence {
 public:
  void clear() { firstEnds_.clear(); }
  /// Makes room for so many nodes and edges in all.
  void extend(u32 nodes, u32 edges) {
    firstEnds_.extend(nodes, kNone);
    nextEnds_.resize(2 * edges);
  }
  void link(u32 end, u32 node) { nextEnds_[end] = std::exchange(firstEnds_[node], end); }

  /// Calls `visit(end)`, latest first. The visitor may add edges.
  template <class Visit>
  void forEachEnd(u32 node, Visit visit) const {
    for (u32 end = node < firstEnds_.size() ? firstEnds_[node] : kNone; end != kNone; end = nextEnds_[end]) visit(end);
  }

  void archive(Archive& copy) { copy(firstEnds_, nextEnds_); }

 private:
  Array<u32> firstEnds_;
  Array<u32> nextEnds_;
};

}  // namespace circlide
