#include "solve/pairs/broad_phase.hpp"

#include <algorithm>

#include "broad/scan.hpp"
#include "solve/fields.hpp"
#include "solve/integrate.hpp"
#include "solve/pairs/manifolds.hpp"
#include "solve/pairs/pruner.hpp"
#include "solve/pairs/surfaces.hpp"

namespace circlide {
namespace {

/// Fits the proxies of the bodies that are awake round their free flight, and sums their speeds in `pace`.
[[gnu::noinline]] void fitProxies(Slice& slice) {
  const SolverBodies& bodies = slice.bodies;
  const Flight& flight = slice.whole;
  const f32x4 seconds = wide(flight.seconds);
  const f32x4 drag = wide((flight.decay.mean - 1) * flight.seconds);
  const Vec fall = flight.travelOf(Vec{}, 1, true);

  f32x4 pace{};
  slice.proxies.all.resize((bodies.size() + 3) / 4);
  for (u32 first = 0; first < bodies.size(); first += 4) {
    const auto [velocityX, velocityY, gravityScale, dampingScale] = Transposed(bodies.drives.data() + first);
    const f32x4 radius = bodies.radiiFrom(first);
    const WideVec velocity{velocityX, velocityY};
    const WideVec bend = WideVec{wide(fall.x), wide(fall.y)} * gravityScale + velocity * (drag * dampingScale);
    const WideVec travel = velocity * seconds + bend;
    const f32x4 distance = length(travel);
    const f32x4 held = min(distance, maxProxyLength(radius));
    const f32x4 stray = strayOf(radius);
    const f32x4 bent = length(bend);
    // A parabola bulges from its chord by a quarter of its bend.
    slice.proxies.all[first / 4] = {
        .centre = travel * (held / distance / 2),
        .room = held * (0.5F + 0x1p-16F) + bent / 4 + stray + min(held * kSpareTravel, radius * kSpareRadii),
        .velocity = velocity,
        .leeway = bent + stray + distance * 0x1p-16F};
    const i32x4 counts = static_cast<i32>(first) + i32x4{0, 1, 2, 3} < static_cast<i32>(bodies.size());
    pace += where(counts, min(length(velocity) / max(radius, wide(1)), wide(kMaxPace)));
  }
  slice.scene.pace = pace[0] + pace[1] + pace[2] + pace[3];
}

/// The circle that a body fills within its proxy.
[[gnu::always_inline]] inline Circle areaOf(const Slice& slice, u32 body) {
  const Proxies::Four& four = slice.proxies.all[body / 4];
  return {slice.bodies.origins[body] + four.centre.at(body % 4),
          four.room[body % 4] + withContactMargin(slice.bodies.traits[body].radius)};
}

/// Calls `visit(body, area)` for the bodies whose areas pass a test. They are listed first, since a call would slow the
/// loop over all the others.
template <class Test, class Visit>
[[gnu::noinline]] void forEachArea(Slice& slice, Test passes, Visit visit) {
  slice.chosen.resize(slice.bodies.size());
  u32* next = slice.chosen.data();
  for (u32 body = 1, count = slice.bodies.size(); body < count; ++body) {
    *next = body;
    next += static_cast<u32>(passes(areaOf(slice, body)));
  }
  for (const u32 body : std::span(slice.chosen.data(), next)) visit(body, areaOf(slice, body));
}

void findFieldsAndSurfaces(Slice& slice) {
  const Scene& scene = slice.scene;
  if (!scene.fields.empty()) {
    forEachArea(
        slice, [&](const Circle& area) { return scene.fieldCoverage.mayReach(area.centre, area.radius); },
        [&](u32 body, const Circle& area) { findFields(slice, body, area); });
  }
  if (scene.obstacles.empty() && same(scene.bounds.low, Scene::kEverywhere.low) &&
      same(scene.bounds.high, Scene::kEverywhere.high))
    return;
  forEachArea(
      slice, [&](const Circle& area) { return scene.mayBeBlocked(area.centre, area.radius + kExitGap); },
      [&](u32 body, const Circle& area) {
        slice.bodies.details[body].rigid ? addHullSurfaces(slice, body, area, true)
                                         : findSurfaces(slice, body, area, {});
      });
}

/// Sorts the bodies that can meet others into groups. The rest need no more than a proxy.
[[gnu::noinline]] void formGroups(Slice& slice) {
  // By layer, and last that of the rigid bodies.
  std::array<u32, kMaxLayers + 1> groupOf{};
  slice.groupCount = 0;
  const auto addGroup = [&](u32 layer, bool isRigid) {
    if (slice.groups.size() == slice.groupCount) slice.groups.emplace_back();
    Group& group = slice.groups[slice.groupCount];
    group.layer = isRigid ? kNone : layer;
    group.isRigid = isRigid;
    group.members.clear();
    return slice.groupCount++;
  };
  addGroup(kNone, false);
  for (u32 body = 1; body < slice.bodies.size(); ++body) {
    if (!slice.meetsBodies(body)) continue;
    const u32 layer = slice.bodies.details[body].layer;
    const bool isRigid = slice.bodies.details[body].rigid;
    u32& group = groupOf[isRigid ? kMaxLayers : layer];
    if (group == 0 && (isRigid || !slice.scene.layersMeet(layer, layer))) group = addGroup(layer, isRigid);
    slice.groups[group].members.push(body);
  }
}

/// Files the proxies of a group's members in its grids.
[[gnu::noinline]] void fileProxies(Slice& slice, Group& group) {
  group.circles.resize(group.members.size());
  double radii = kMinRadius;
  for (u32 member = 0; member < group.members.size(); ++member) {
    group.circles.set(member, areaOf(slice, group.members[member]));
    radii += slice.bodies.traits[group.members[member]].radius;
  }
  group.circles.survey();
  group.grids.build(group.circles, 0);
  // Circles that are swollen by travel meet more others, with no crowd.
  const double swell = min(group.circles.extent.radiusSum / radii, kProxyRadii);
  group.maxNeighbours =
      max(static_cast<u32>(kMaxNeighbours * swell * swell), kAffordablePairs / (group.members.size() + 1));
}

/// Adds the pairs between two groups, or within one, as bodies.
void pairGroups(Slice& slice, Group& first, Group& second) {
  PairList& pairs = slice.pairs;
  const u32 begin = pairs.count;
  const bool hasHulls = first.isRigid || second.isRigid;
  const u32 most = hasHulls ? kNone : &first == &second ? first.maxNeighbours : kMaxCloudNeighbours;
  for (const Grid& grid : first.grids.grids) {
    if (&first == &second) scanWithin(first.grids, grid, most, pairs);
    for (const Grid* other = &first == &second ? &grid + 1 : second.grids.grids.begin();
         other != second.grids.grids.end(); ++other) {
      scanBetween(first.grids, grid, second.grids, *other, most, pairs);
    }
  }
  const auto toBodies = [&](Array<u32>& ends, const u32* members) {
#pragma unroll 4
    for (u32& end : std::span(ends.data() + begin, pairs.count - begin)) end = members[end];
  };
  toBodies(pairs.a, first.members.data());
  toBodies(pairs.b, second.members.data());
  if (!hasHulls) return;
  for (u32 pair = begin; pair < pairs.count; ++pair) {
    const u32 a = pairs.a[pair];
    const u32 b = pairs.b[pair];
    if (slice.scene.pushEachOther(slice.sceneBody(a), slice.sceneBody(b))) addHullPair(slice, a, b, true);
  }
  pairs.count = begin;
}

void pairWithSleepers(Slice& slice, const Group& group) {
  Scene& scene = slice.scene;
  for (u32 member = 0; member < group.members.size() && scene.sleepers.size() > 0; ++member) {
    const u32 body = group.members[member];
    scene.sleepers.forEachMeeting(group.circles[member], [&](u32 id, const Circle&) {
      const u32 index = scene.indexOf(id);
      if (!scene.pushEachOther(slice.sceneBody(body), scene.bodies[index])) return;
      if (group.isRigid || scene.bodies[index].isRigid()) return addHullPair(slice, body, enlist(slice, index), true);
      slice.pairs.add(body, enlist(slice, index));
    });
  }
}

/// Drops the pairs that do not push each other, and those between two balls that are crushed by enough others.
void dropPairs(Slice& slice) {
  PairList& pairs = slice.pairs;
  Array<u32> counts;
  counts.reset(slice.bodies.size());
  u32 kept = 0;
  for (u32 pair = 0; pair < pairs.count; ++pair) {
    const u32 a = pairs.a[pair];
    const u32 b = pairs.b[pair];
    if (min(counts[a], counts[b]) >= kCrowdedContacts ||
        !slice.scene.pushEachOther(slice.sceneBody(a), slice.sceneBody(b)))
      continue;
    const u32 deep = slice.bodies.areCrushed(a, b) ? 1 : 0;
    counts[a] += deep;
    counts[b] += deep;
    pairs.a[kept] = a;
    pairs.b[kept++] = b;
  }
  pairs.count = kept;
}

/// Turns the sum of speeds into a mean. It is there to save work on pairs, so only bodies that can meet others count,
/// and a few count as many that are slow.
void notePace(Slice& slice, u32 awake) {
  u32 members = 0;
  for (u32 index = 0; index < slice.groupCount; ++index) members += slice.groups[index].members.size();
  slice.scene.pace *= static_cast<double>(members) / awake;
  slice.scene.disorder += slice.scene.pace * slice.whole.seconds;
  slice.scene.pace /= max(members, kMinSorted);
}

}  // namespace

void findPairs(Slice& slice) {
  const u32 awake = slice.bodies.size();
  slice.renewed.clear();
  slice.surfaceLists.clear();
  slice.surfaces.clear();
  slice.fieldLists.clear();
  slice.nearFields.clear();

  slice.fastWork = 0;
  fitProxies(slice);
  slice.isSociable = slice.scene.sociableLayers();
  findFieldsAndSurfaces(slice);
  formGroups(slice);
  slice.pairs.count = 0;
  for (u32 index = 0; index < slice.groupCount; ++index) {
    Group& group = slice.groups[index];
    fileProxies(slice, group);
    for (u32 other = 0; other <= index; ++other) {
      if (group.meets(slice.scene, slice.groups[other].layer)) pairGroups(slice, slice.groups[other], group);
    }
    pairWithSleepers(slice, group);
  }

  notePace(slice, awake);
  Pruner().prune(slice);
  slice.allPush = slice.scene.ignored.empty() && !slice.scene.joints.excusesAny() && slice.scene.intangibleBodies == 0;
  if (!slice.allPush || slice.pairs.count > max(2 * kCrowdedContacts * awake, kAffordablePairs)) dropPairs(slice);
  slice.batches.arrange(slice.pairs, slice.bodies.size());
}

}  // namespace circlide
