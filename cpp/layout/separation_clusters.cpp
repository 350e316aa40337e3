#include "layout/separation_clusters.hpp"

#include <algorithm>
#include <numbers>

#include "math/functions.hpp"

namespace circlide {
namespace {

/// The most circles in a cluster, and how far apart they may lie, in its radii.
constexpr u32 kMaxMembers = 8;
constexpr double kWidest = 4;

/// Crowding is judged on no more circles than this at a time, and on more than half as many.
constexpr u32 kRegion = 256;

/// The share of a region that overlapping circles must cover for it to be crowded. Circles jam at about this.
constexpr double kJammed = 0.85;

/// A cluster's area as a share of its members'. A heap that is left tight finishes swelling by itself, and ends more
/// compact; but that takes rounds in proportion to its width, which a large heap cannot afford.
double tightness(u32 count) { return max(1 - 500.0 / count, 0.9); }

}  // namespace

void Clusters::gather() {
  all.clear();
  crowded = 0;
  if (!members.empty()) split(0, members.size(), false);
}

/// Halves a range across its longer side, as a k-d tree does.
void Clusters::split(u32 first, u32 count, bool isCrowded) {
  const std::span range(&members[first], count);
  Box centres;
  Vec moment{};
  double squares = 0;
  double overlapping = 0;
  for (const auto& [circle, id, overlaps] : range) {
    const double square = circle.radius * circle.radius;
    centres = centres.joined(Box::at(circle.centre));
    moment += (circle.centre - range[0].circle.centre) * square;
    squares += square;
    overlapping += overlaps ? square : 0;
  }
  const Vec size = centres.size();
  if (count <= kRegion && 2 * count >= kRegion) {
    const Vec covered = size + 2 * std::sqrt(squares / count);
    isCrowded = std::numbers::pi * overlapping > kJammed * covered.x * covered.y;
  }
  const double radius = std::sqrt(squares * tightness(members.size()));
  if (count == 1 || (count <= kMaxMembers && largestAxis(size) <= kWidest * radius)) {
    all.push({{range[0].circle.centre + (squares > 0 ? moment / squares : Vec{}), radius}, first, count, isCrowded});
    crowded += isCrowded ? count : 0;
    return;
  }
  const int axis = size.x >= size.y ? 0 : 1;
  std::ranges::nth_element(range, range.begin() + count / 2, {},
                           [&](const Member& member) { return std::pair{member.circle.centre[axis], member.id}; });
  split(first, count / 2, isCrowded);
  split(first + count / 2, count - count / 2, isCrowded);
}

void Clusters::move(const Cluster& cluster, Vec centre) {
  const auto [former, radius] = cluster.circle;
  // Over a disc, the mean square of the distance from the centre is half that of the radius.
  double spread = 0;
  double wanted = radius * radius * radius * radius / (2 * kJammed);
  for (const Member& member : membersOf(cluster)) {
    const double square = member.circle.radius * member.circle.radius;
    spread += square * dot(member.circle.centre - former, member.circle.centre - former);
    wanted -= square * square / 2;
  }
  // Their own places are stretched, up to twice as far. Chance makes up the rest, for those on one spot or one line.
  const double stretch = spread < wanted ? std::sqrt(min(wanted / spread, 4.0)) : 1;
  const double scatter = radius > 0 ? std::sqrt(max(wanted - 4 * spread, 0.0)) / radius : 0;
  for (Member& member : membersOf(cluster)) {
    member.circle.centre = centre + (member.circle.centre - former) * stretch + scatteredDirection(member.id) * scatter;
  }
}

}  // namespace circlide
