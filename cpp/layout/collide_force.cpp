#include "layout/collide_force.hpp"

#include <numbers>
#include <utility>

namespace circlide {
namespace {

/// The pushes of one pass make new overlaps, which the same pass should see, so pairs are sought this much wider.
constexpr double kLookAhead = 1.25;

/// As in d3-force, a node's heading is taken once, before its pushes. A node with more neighbours than this takes it
/// afresh for each, because stale headings make a crowd settle more slowly.
constexpr u32 kFewNeighbours = 4;

/// Keeps the work in proportion to the number of nodes when they are heaped far deeper than they can stay.
constexpr u32 kMaxHits = 24;

/// The width of the random offset, in px, as in d3-force.
constexpr double kJiggle = 1e-6;

/// Uses the first of two random numbers, and stirs both into a new one.
double jiggle(Vec& chance) {
  const double drawn = chance.x;
  const double next = drawn * 61 + chance.y * 7 + std::numbers::phi;
  chance = {chance.y, next - std::floor(next)};
  return drawn == 0.5 ? kJiggle : (drawn - 0.5) * kJiggle;
}

}  // namespace

bool CollideForce::apply(Tape& tape, Vec chance) {
  const double strength = tape.number();
  const double iterations = tape.number();
  nodes.resize(tape.count());
  for (Node& node : nodes) node = {tape.vec(), tape.vec(), tape.vec().x};

  for (u64 pass = 0; static_cast<double>(pass) < iterations; ++pass) {
    listPartners();
    for (u32 index = 0; index < nodes.size(); ++index) {
      Node& a = nodes[index];
      const Vec given = a.velocity;
      const Vec heading = a.position + given;
      for (u32 pair = partners_[index].firstPair; pair != 0; pair = finder_.pairs.a[pair - 1]) {
        Node& b = nodes[finder_.pairs.b[pair - 1]];
        Vec apart = heading - b.position - b.velocity;
        // Nodes that began level keep their own random offsets, or a heap at one point would unfold into a line.
        if (partners_[index].count > kFewNeighbours && apart.x != 0 && apart.y != 0) apart += a.velocity - given;
        const double reach = a.radius + b.radius;
        if (dot(apart, apart) >= reach * reach) continue;
        if (apart.x == 0) apart.x = jiggle(chance);
        if (apart.y == 0) apart.y = jiggle(chance);
        const double distance = length(apart);
        if (std::isnan(distance)) return false;
        const Vec push = apart * ((reach - distance) / distance * strength);
        const double share = b.radius * b.radius / (a.radius * a.radius + b.radius * b.radius);
        a.velocity += push * share;
        b.velocity -= push * (1 - share);
      }
    }
  }
  return true;
}

/// Finds the pairs, and threads those of each node into a list through `pairs.a`.
void CollideForce::listPartners() {
  finder_.circles.resize(nodes.size());
  for (u32 index = 0; index < nodes.size(); ++index) {
    const Node& node = nodes[index];
    finder_.circles.set(index, {node.position + node.velocity, node.radius * kLookAhead});
  }
  finder_.circles.survey();
  finder_.findWithin(0, kMaxHits);
  partners_.reset(nodes.size());
  for (u32 pair = 0; pair < finder_.pairs.count; ++pair) {
    u32& link = finder_.pairs.a[pair];
    ++partners_[link].count;
    ++partners_[finder_.pairs.b[pair]].count;
    link = std::exchange(partners_[link].firstPair, pair + 1);
  }
}

}  // namespace circlide
