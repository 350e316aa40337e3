#pragma once

#include "broad/pair_finder.hpp"
#include "shapes/tape.hpp"

namespace circlide {

/// The collision force of a d3 simulation. It looks at where each node is heading, `position + velocity`, and changes
/// the velocities of each overlapping pair by `strength` times the overlap, shared in inverse proportion to area.
class CollideForce {
 public:
  struct Node {
    Vec velocity{};
    Vec position{};
    /// Padding follows it, on the tape too.
    double radius;
  };

  explicit constexpr CollideForce(PairFinder& finder) : finder_(finder) {}

  /// The tape holds the strength, the number of iterations, the number of nodes, and then each Node. Nodes that are
  /// level or at one point are parted by a tiny random offset, made from `chance`: two numbers from 0 to 1. If these
  /// are NaN and prove to be needed, it gives up and returns false.
  bool apply(Tape& tape, Vec chance);

  Array<Node> nodes;

 private:
  struct Partners {
    u32 count;
    /// The head of a list of its pairs with later nodes, counted from 1.
    u32 firstPair;
  };

  void listPartners();

  PairFinder& finder_;
  Array<Partners> partners_;
};

}  // namespace circlide
