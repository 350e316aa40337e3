#include "solve/pairs/hull_pairs.hpp"

#include <algorithm>

#include "solve/pairs/manifolds.hpp"

namespace circlide {
namespace {

/// Takes up the pair that was pushed last. `thickness` is that of b, and `apart` a bound on their gap where the slice
/// began.
void takeUp(Slice& slice, double thickness, double apart, bool isWarm) {
  HullPairs& hulls = slice.hulls;
  const u32 index = hulls.all.size() - 1;
  HullPair& pair = hulls.all[index];
  const Hull& hull = slice.hullOf(pair.a);
  const bool isFar = apart > 2 * kMinStride;
  pair.radiusA = static_cast<float>(hull.swingRadius);
  pair.maxStride = static_cast<float>(min(kMaxStride, (hull.thickness + thickness) / 4));
  pair.stride = min<float>(kMinStride, pair.maxStride);
  pair.slack = isFar ? static_cast<float>(apart - pair.stride) : -1;
  pair.isWarm = isWarm && !isFar;
  hulls.allowances.push({pair.a, pair.b, pair.slack});
  hulls.ends.extend(slice.bodies.size(), index + 1);
  hulls.ends.link(2 * index, pair.a);
  if (!pair.isSurface()) hulls.ends.link(2 * index + 1, pair.b);
  if (!isFar) hulls.markStale(index);
  if (slice.substeps > 0) hulls.closing.push(index);
}

void addSurface(Slice& slice, u32 body, u32 obstacle, u32 wall, bool isWarm) {
  bool isKnown = false;
  slice.hulls.forEachOf(body, [&](u32 index, u32 other) {
    isKnown |= other == 0 && slice.hulls.all[index].obstacle == obstacle && slice.hulls.all[index].wall == wall;
  });
  if (isKnown) return;
  HullPair& pair = slice.hulls.all.emplace(body, 0U, obstacle, wall);
  const DynamicBody& rigid = slice.sceneBody(body);
  const Body owner = partnerOf(slice, pair);
  pair.friction = static_cast<float>(ownOr(owner.friction, rigid.friction));
  pair.restitution = static_cast<float>(ownOr(owner.restitution, rigid.restitution));
  pair.minImpact = static_cast<float>(length(slice.scene.gravity) * kCoarseSubstep + kMinImpact);
  if (obstacle != kNone) {
    const Trajectory& trajectory = trajectoryOf(slice, pair);
    const double furthest = (length(trajectory.rate.shift) + length(rigid.velocity)) * slice.whole.seconds;
    pair.radiusB =
        static_cast<float>(length(slice.bodies.position(body) - trajectory.now.pivot()) + rigid.radius + furthest);
  }
  takeUp(slice, 0, 0, isWarm);
}

}  // namespace

void addHullPair(Slice& slice, u32 a, u32 b, bool isWarm) {
  const SolverBodies& bodies = slice.bodies;
  if (!bodies.details[a].rigid || (bodies.details[b].rigid && bodies.ids[b] < bodies.ids[a])) std::swap(a, b);
  assert(bodies.details[a].rigid && a != b);
  HullPair& pair = slice.hulls.all.emplace(a, b);
  pair.friction = (bodies.traits[a].friction + bodies.traits[b].friction) / 2;
  pair.restitution = (slice.sceneBody(a).restitution + slice.sceneBody(b).restitution) / 2;
  pair.minImpact = min(bodies.traits[a].minImpact, bodies.traits[b].minImpact);

  const Vec back = slice.hulls.turns[a] * Vec{1, -1};
  const Vec centre = turned(bodies.origins[b] - bodies.origins[a], back);
  const Box& box = slice.hullOf(a).shape->box;
  if (!bodies.details[b].rigid) {
    const double radius = bodies.traits[b].radius;
    return takeUp(slice, radius, length(box.nearestTo(centre) - centre) - radius, isWarm);
  }
  const Hull& other = slice.hullOf(b);
  const Pose seen{Vec{}, centre, turned(slice.hulls.turns[b], back)};
  pair.radiusB = static_cast<float>(other.swingRadius);
  takeUp(slice, other.thickness, gapBetweenBoxes(box, other.shape->box, seen), isWarm);
}

void addHullSurfaces(Slice& slice, u32 body, const Circle& proxy, bool isWarm) {
  Scene& scene = slice.scene;
  const DynamicBody& rigid = slice.sceneBody(body);
  if (rigid.isKinematic()) return;
  for (u32 wall = 0; wall < kWalls && scene.isBounded(rigid); ++wall) {
    if (depthIn(scene.bounds, wall, proxy.centre) <= proxy.radius + kExitGap)
      addSurface(slice, body, kNone, wall, isWarm);
  }
  Search search = Search::near(Box::at(proxy.centre), proxy.radius + kExitGap);
  scene.obstacleIndex.walk(search, [&](u32 index) {
    if (scene.blocks(scene.obstacles[index], rigid)) addSurface(slice, body, index, 0, isWarm);
  });
}

bool mayHullsStack(const Slice& slice) {
  return std::ranges::any_of(slice.hulls.all, [&](const HullPair& pair) {
    return pair.isSurface() || slice.bodies.details[pair.b].rigid || slice.sceneBody(pair.a).stacked ||
           slice.bodies.details[pair.a].pinned;
  });
}

Body partnerOf(const Slice& slice, const HullPair& pair) {
  if (!pair.isSurface()) return slice.sceneBody(pair.b);
  return pair.obstacle == kNone ? Body{.id = pair.wall}
                                : static_cast<const Body&>(slice.scene.obstacles[pair.obstacle]);
}

}  // namespace circlide
