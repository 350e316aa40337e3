#pragma once

#include <span>

#include "broad/circles.hpp"

namespace circlide {

/// Gathers circles, a few at a time, into larger ones of the same area. Pressure crosses a heap at one circle a round,
/// so a heap of these swells in far fewer rounds, and its members have only to make room among themselves.
class Clusters {
 public:
  struct Member {
    /// Its radius includes half the margin.
    Circle circle;
    u32 id;
    bool overlaps;
  };

  struct Cluster {
    Circle circle;
    /// A range of `members`.
    u32 first;
    u32 count;
    /// It lies where there is far too little room.
    bool isCrowded;
  };

  /// Fills `all` from `members`, which it reorders.
  void gather();

  /// Takes the members along to a new centre, and spreads them over the cluster's share of the heap.
  void move(const Cluster& cluster, Vec centre);

  [[nodiscard]] std::span<Member> membersOf(const Cluster& cluster) { return {&members[cluster.first], cluster.count}; }

  Array<Member> members;
  Array<Cluster> all;
  /// How many circles are in crowded clusters.
  u32 crowded = 0;

 private:
  void split(u32 first, u32 count, bool isCrowded);
};

}  // namespace circlide
