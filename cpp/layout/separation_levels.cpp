// How a Separation swells a large heap: first as clusters, and as clusters of those.

#include <utility>

#include "layout/separation.hpp"
#include "layout/separation_clusters.hpp"
#include "narrow/plain_pairs.hpp"

namespace circlide {
namespace {

/// Fewer crowded circles than this swell quickly enough by themselves.
constexpr u32 kMinCrowded = 400;

/// Clusters need not part exactly: this is the mean square of overlap, as a share of their size, that may be left.
constexpr double kTolerance = 1e-4;

/// Clusters pack badly in bounds that are narrower than so many of their radii.
constexpr double kMinRoom = 12;

}  // namespace

/// Does nothing unless many circles are crowded.
void Separation::swell() {
  const u32 count = movers_.size();
  if (count < kMinCrowded) return;
  Clusters clusters = gatherClusters();
  if (clusters.crowded < kMinCrowded) return;
  double radii = 0;
  for (const Clusters::Cluster& cluster : clusters.all) radii += cluster.circle.radius;
  if (kMinRoom * radii > min(room_.size.x, room_.size.y) * clusters.all.size()) return;

  // The clusters take the place of the circles for a while.
  Circles circles = std::exchange(finder_.circles, {});
  Array<Mover> movers = std::exchange(movers_, {});
  Array<Vec> spare = std::exchange(spare_, {});
  finder_.circles.resize(clusters.all.size());
  spare_.resize(clusters.all.size());
  for (const auto& [circle, first, members, isCrowded] : clusters.all) {
    place(movers_.size(), circle.centre);
    // They pay obstacles no heed, since their members fit through gaps that they would not.
    movers_.push(
        {.radius = max(circle.radius - room_.margin / 2, 0.0), .clearance = kInfinity, .isStirred = isCrowded});
  }
  swell();
  relax(maxRounds(), 0, kTolerance);
  std::swap(circles, finder_.circles);
  std::swap(movers, movers_);
  spare_ = std::move(spare);

  for (u32 index = 0; index < clusters.all.size(); ++index) {
    if (!movers[index].isStirred) continue;
    clusters.move(clusters.all[index], circles[index].centre);
    for (const auto& [circle, id, overlaps] : clusters.membersOf(clusters.all[index])) {
      place(id, room_.confined(circleOf(id), circle.centre));
      movers_[id].isStirred = true;
    }
  }
}

/// It also brings the circles into the box of the bounds, which may be what crowds them.
Clusters Separation::gatherClusters() {
  Clusters clusters;
  clusters.members.resize(movers_.size());
  for (u32 id = 0; id < movers_.size(); ++id) {
    place(id, room_.confined(circleOf(id), circleOf(id).centre));
    clusters.members[id] = {{circleOf(id).centre, movers_[id].radius + room_.margin / 2}, id, false};
  }
  findPairs(1 - kFilter * 2, 0, kMaxHits);
  for (u32 pair = 0; pair < finder_.pairs.count; ++pair) {
    for (const u32 id : {finder_.pairs.a[pair], finder_.pairs.b[pair]})
      clusters.members[id].overlaps = movers_[id].isStirred;
  }
  clusters.gather();
  return clusters;
}

}  // namespace circlide
