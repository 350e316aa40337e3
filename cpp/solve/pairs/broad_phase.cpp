#include "solve/pairs/broad_phase.hpp"

#include <algorithm>

#include "broad/scan.hpp"
#include "solve/contacts/ball_contacts.hpp"
#include "solve/integrate.hpp"
#include "solve/pairs/manifolds.hpp"
#include "solve/pairs/surfaces.hpp"
#include "solve/sleep.hpp"

namespace circlide {
namespace {

bool hitsAtAnySpeed(const DynamicBody& dynamic) { return dynamic.bullet || dynamic.isKinematic() || dynamic.isRigid(); }

const Array<u32>& bulletsOf(Slice& slice) {
  if (std::exchange(slice.knowsBullets, true)) return slice.bullets;
  slice.bullets.clear();
  for (u32 index = 0; index < slice.scene.bodies.size(); ++index) {
    if (hitsAtAnySpeed(slice.scene.bodies[index])) slice.bullets.push(index);
  }
  return slice.bullets;
}

bool overlapsDeeply(const Slice& slice, u32 a, u32 b) {
  const Vec between = slice.bodies.position(b) - slice.bodies.position(a);
  const double reach = slice.bodies.traits[a].radius + slice.bodies.traits[b].radius;
  return dot(between, between) < (1 - kCrushShare) * reach * reach;
}

/// Fits a body's proxy round a path from the offset `from`, and returns it. `minLength` of the path is always held.
[[gnu::always_inline]] inline Circle fitProxy(Slice& slice, u32 body, Vec from, Vec travel, double minLength) {
  const double radius = slice.bodies.traits[body].radius;
  const double longest = max(max(kProxyRadii * radius, kProxyPx), minLength);
  double distance = length(travel);
  if (distance > longest) travel *= longest / std::exchange(distance, longest);
  // A parabola bulges from its chord by g t² / 8.
  const double bulge = largestAxis(slice.whole.gravity) * std::abs(slice.bodies.gravityScale(body)) *
                       slice.whole.seconds * slice.whole.seconds / 8;
  const double room = distance * (0.5 + 0x1p-16) + bulge + clamp(kStrayRadii * radius, kMinRadius, kStrayPx);
  const Vec centre = from + travel / 2;
  slice.bodies.setProxy(body, centre, room * room);
  return {slice.bodies.origins[body] + centre, room + withContactMargin(radius)};
}

void findSociableLayers(Slice& slice) {
  const Scene& scene = slice.scene;
  slice.isSociable.fill(scene.ignored.empty());
  for (u32 a = 0; a < kMaxLayers && !scene.ignored.empty(); ++a) {
    for (u32 b = 0; b < kMaxLayers && scene.population[a] > 0 && !slice.isSociable[a]; ++b) {
      slice.isSociable[a] = scene.population[b] > 0 && scene.layersMeet(a, b);
    }
  }
}

bool meetsBodies(const Slice& slice, u32 body) {
  const SolverBodies::Details& details = slice.bodies.details[body];
  return !details.sensor && slice.isSociable[details.layer];
}

/// Gives a body the proxy that it begins with, and its surfaces. Adds its speed to the scene's pace.
[[gnu::always_inline]] inline Circle firstProxy(Slice& slice, u32 body) {
  const SolverBodies& bodies = slice.bodies;
  const Vec travel = slice.whole.travelOf(bodies.velocity(body), bodies.gravityScale(body), bodies.isFree(body));
  const Circle proxy = fitProxy(slice, body, {}, travel, 0);
  slice.scene.pace += min(length(bodies.velocity(body)) / max(bodies.traits[body].radius, 1.0F), kMaxPace);
  if (!slice.scene.mayBeBlocked(proxy.centre, proxy.radius + kExitGap)) return proxy;
  bodies.details[body].rigid ? addHullSurfaces(slice, body, proxy, true) : findSurfaces(slice, body, proxy, {});
  return proxy;
}

/// Sorts the bodies that can meet others into groups. The rest need no more than a proxy.
void formGroups(Slice& slice) {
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
    if (!meetsBodies(slice, body)) {
      firstProxy(slice, body);
      continue;
    }
    const u32 layer = slice.bodies.details[body].layer;
    const bool isRigid = slice.bodies.details[body].rigid;
    u32& group = groupOf[isRigid ? kMaxLayers : layer];
    if (group == 0 && (isRigid || !slice.scene.layersMeet(layer, layer))) group = addGroup(layer, isRigid);
    slice.groups[group].members.push(body);
  }
}

/// Files the proxies of a group's members in its grids.
void fileProxies(Slice& slice, Group& group) {
  group.proxies.resize(group.members.size());
  for (u32 member = 0; member < group.members.size(); ++member) {
    group.proxies.set(member, firstProxy(slice, group.members[member]));
  }
  group.proxies.survey();
  group.grids.build(group.proxies, 0);
}

/// Adds the pairs between two groups, or within one, as bodies.
void pairGroups(Slice& slice, Group& first, Group& second) {
  PairList& pairs = slice.pairs;
  const u32 begin = pairs.count;
  const bool hasHulls = first.isRigid || second.isRigid;
  const u32 most = hasHulls ? kNone : &first == &second ? kMaxNeighbours : kMaxCloudNeighbours;
  for (const Grid& grid : first.grids.grids) {
    if (&first == &second) scanWithin(first.grids, grid, most, pairs);
    for (const Grid* other = &first == &second ? &grid + 1 : second.grids.grids.begin();
         other != second.grids.grids.end(); ++other) {
      scanBetween(first.grids, grid, second.grids, *other, most, pairs);
    }
  }
  for (u32 pair = begin; pair < pairs.count; ++pair) {
    const u32 a = pairs.a[pair] = first.members[pairs.a[pair]];
    const u32 b = pairs.b[pair] = second.members[pairs.b[pair]];
    if (hasHulls && slice.scene.pushEachOther(slice.sceneBody(a), slice.sceneBody(b))) addHullPair(slice, a, b, true);
  }
  if (hasHulls) pairs.count = begin;
}

void pairWithSleepers(Slice& slice, const Group& group) {
  Scene& scene = slice.scene;
  for (u32 member = 0; member < group.members.size() && scene.sleepers.size() > 0; ++member) {
    const u32 body = group.members[member];
    scene.sleepers.forEachMeeting(group.proxies[member], [&](u32 id, const Circle&) {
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
    const u32 deep = overlapsDeeply(slice, a, b) ? 1 : 0;
    counts[a] += deep;
    counts[b] += deep;
    pairs.a[kept] = a;
    pairs.b[kept++] = b;
  }
  pairs.count = kept;
}

bool groupMeets(const Scene& scene, const Group& group, u32 layer) {
  return group.layer == kNone || layer == kNone || scene.layersMeet(group.layer, layer);
}

/// Visits the indices of the bodies whose proxies, old or new, meet a body's, and the sleepers that do. It skips bodies
/// that have the same mark, and some come twice. The visitor returns false when it has seen enough.
void forEachReached(Slice& slice, u32 body, const Circle& proxy, Callback<bool(u32, const Circle&)> visit) {
  const u32 layer = slice.bodies.details[body].layer;
  const u32 mark = slice.bodies.details[body].mark;
  const auto offer = [&](u32 other, const Circle& circle) {
    const SolverBodies::Details& details = slice.bodies.details[other];
    return details.mark == mark || visit(details.sceneIndex, circle);
  };
  bool goesOn = true;
  for (u32 index = 0; index < slice.groupCount && goesOn; ++index) {
    const Group& group = slice.groups[index];
    if (!groupMeets(slice.scene, group, layer)) continue;
    scanAround(group.grids, proxy, [&](u32 member) {
      const Circle other = group.proxies[member];
      const Vec between = other.centre - proxy.centre;
      if (dot(between, between) < (other.radius + proxy.radius) * (other.radius + proxy.radius)) {
        goesOn = offer(group.members[member], other);
      }
      return goesOn;
    });
  }
  if (!goesOn) return;
  slice.renewed.forEachMeeting(proxy, [&](u32 other, const Circle& circle) { offer(other, circle); });
  slice.scene.sleepers.forEachMeeting(proxy,
                                      [&](u32 id, const Circle& other) { visit(slice.scene.indexOf(id), other); });
}

void pairAnew(Slice& slice, u32 body, Vec from, Vec motion, bool wasAsleep) {
  const DynamicBody& dynamic = slice.sceneBody(body);
  const Vec start = slice.bodies.origins[body] + from;
  const double distance = length(motion);
  const bool isFast = distance > max(kFastRadii * dynamic.radius, kFastPx) && !dynamic.isRigid();
  const Vec velocity = slice.bodies.velocity(body);
  // A ball that slides round a curve, or has given up its travel, is not going the way of its velocity.
  const bool goesOn = !isFast && length(motion - unit(velocity) * distance) < kMinRadius / 2;
  const Circle proxy = fitProxy(slice, body, from, goesOn ? motion + velocity * slice.timeLeft() : motion, distance);

  // A fast body is paired only along its line, so its proxy serves for this one leg.
  const Edge line = Edge::segment(start, start + motion);
  if (isFast) slice.bodies.setProxy(body, from, -1);
  if (dynamic.isRigid()) {
    addHullSurfaces(slice, body, proxy, wasAsleep);
  } else {
    findSurfaces(slice, body, isFast ? Circle{start, dynamic.solid().radius} : proxy, isFast ? motion : Vec{});
  }
  if (!meetsBodies(slice, body)) return;

  const u32 mark = slice.bodies.details[body].mark = ++slice.marks;
  slice.hulls.forEachOf(body, [&](u32, u32 other) { slice.bodies.details[other].mark = mark; });
  u32 deep = 0;
  slice.batches.forEachOf(body, [&](u32, u32 other) {
    slice.bodies.details[other].mark = mark;
    deep += overlapsDeeply(slice, body, other) ? 1 : 0;
  });
  // In a crush it is hemmed in already.
  if (deep >= (slice.scene.crushedFor > 0 ? 1 : kCrowdedContacts) && !wasAsleep) return;
  const auto pairWith = [&](u32 index) {
    if (!slice.scene.pushEachOther(dynamic, slice.scene.bodies[index])) return;
    const u32 other = enlist(slice, index);
    if (std::exchange(slice.bodies.details[other].mark, mark) == mark) return;
    const bool isWarm = wasAsleep && slice.bodies.details[other].pinned;
    if (dynamic.isRigid() || slice.scene.bodies[index].isRigid()) return addHullPair(slice, body, other, isWarm);
    deep += overlapsDeeply(slice, body, other) ? 1 : 0;
    slice.closing.push(addContact(slice, body, other, isWarm));
  };
  if (isFast && !hitsAtAnySpeed(dynamic)) {
    for (const u32 index : bulletsOf(slice)) pairWith(index);
    return;
  }
  forEachReached(slice, body, proxy, [&](u32 index, const Circle& other) {
    if (!isFast || length(line.nearestTo(other.centre) - other.centre) <= other.radius + dynamic.radius)
      pairWith(index);
    return deep < kCrowdedContacts || wasAsleep;
  });
  if (deep < kCrowdedContacts || wasAsleep) slice.renewed.set(body, proxy);
}

}  // namespace

void findPairs(Slice& slice) {
  const u32 awake = slice.bodies.size();
  slice.renewed.clear();
  slice.surfaceLists.clear();
  slice.surfaces.clear();

  slice.scene.pace = 0;
  findSociableLayers(slice);
  formGroups(slice);
  slice.pairs.count = 0;
  for (u32 index = 0; index < slice.groupCount; ++index) {
    Group& group = slice.groups[index];
    fileProxies(slice, group);
    for (u32 other = 0; other <= index; ++other) {
      if (groupMeets(slice.scene, group, slice.groups[other].layer)) pairGroups(slice, slice.groups[other], group);
    }
    pairWithSleepers(slice, group);
  }

  slice.scene.disorder += slice.scene.pace * slice.whole.seconds;
  slice.scene.pace /= max(awake - 1, 1U);
  const bool mayNotPush = !slice.scene.ignored.empty() || slice.hasKinematic || slice.scene.joints.excusesAny();
  if (mayNotPush || slice.pairs.count > 2 * kCrowdedContacts * awake) dropPairs(slice);
  slice.batches.arrange(slice.pairs, slice.bodies.size());
}

void renewProxy(Slice& slice, u32 body, Vec from, Vec motion, bool wasAsleep) {
  pairAnew(slice, body, from, motion, wasAsleep);
  updateManifolds(slice);
}

}  // namespace circlide
