#include "solve/neighbours.hpp"

#include <algorithm>

#include "broad/scan.hpp"
#include "solve/ball_contacts.hpp"
#include "solve/integrate.hpp"
#include "solve/sleep.hpp"
#include "solve/surfaces.hpp"

namespace circlide {
namespace {

bool hitsAtAnySpeed(const Ball& ball) { return ball.bullet || ball.isKinematic() || ball.isRigid(); }

const Array<u32>& bulletsOf(Slice& slice) {
  if (std::exchange(slice.knowsBullets, true)) return slice.bullets;
  slice.bullets.clear();
  for (u32 index = 0; index < slice.scene.balls.size(); ++index) {
    if (hitsAtAnySpeed(slice.scene.balls[index])) slice.bullets.push(index);
  }
  return slice.bullets;
}

bool overlapsDeeply(const Slice& slice, u32 a, u32 b) {
  const Vec between = slice.bodies.position(b) - slice.bodies.position(a);
  const double reach = slice.bodies.traits[a].radius + slice.bodies.traits[b].radius;
  return dot(between, between) < (1 - kCrushShare) * reach * reach;
}

/// Fences a body round a path from the offset `from`, and returns its proxy. `leastLength` of the path is always held.
[[gnu::always_inline]] inline Circle fence(Slice& slice, u32 body, Vec from, Vec travel, double leastLength) {
  const double radius = slice.bodies.traits[body].radius;
  const double longest = greater(greater(kProxyRadii * radius, kProxyPx), leastLength);
  double distance = length(travel);
  if (distance > longest) travel *= longest / std::exchange(distance, longest);
  // A parabola bulges from its chord by g t² / 8.
  const double bulge = largestAxis(slice.whole.gravity) * std::abs(slice.bodies.weight(body)) * slice.whole.seconds *
                       slice.whole.seconds / 8;
  const double room = distance * (0.5 + 0x1p-16) + bulge + clamped(kStrayRadii * radius, kLeastRadius, kStrayPx);
  const Vec centre = from + travel / 2;
  slice.bodies.fences[body] = halves(centre, Vec{room * room, 0});
  return {slice.bodies.origins[body] + centre, room + withContactMargin(radius)};
}

void findSociableLayers(Slice& slice) {
  const Scene& scene = slice.scene;
  slice.isSociable.fill(scene.ignored.empty());
  for (u32 a = 0; a < kMostLayers && !scene.ignored.empty(); ++a) {
    for (u32 b = 0; b < kMostLayers && scene.population[a] > 0 && !slice.isSociable[a]; ++b) {
      slice.isSociable[a] = scene.population[b] > 0 && scene.layersMeet(a, b);
    }
  }
}

bool meetsBalls(const Slice& slice, const Ball& ball) { return !ball.sensor && slice.isSociable[ball.layer]; }

/// Sorts the bodies that can meet balls into groups.
void formGroups(Slice& slice) {
  std::array<u32, kMostLayers> groupOf{};
  slice.groupCount = 0;
  const auto addGroup = [&](u32 layer) {
    if (slice.groups.size() == slice.groupCount) slice.groups.emplace_back();
    slice.groups[slice.groupCount].layer = layer;
    slice.groups[slice.groupCount].members.clear();
    return slice.groupCount++;
  };
  addGroup(kNone);
  for (u32 body = 1; body < slice.bodies.size(); ++body) {
    const Ball& ball = slice.ballOf(body);
    if (!meetsBalls(slice, ball) || ball.isRigid()) continue;
    if (groupOf[ball.layer] == 0 && !slice.scene.layersMeet(ball.layer, ball.layer))
      groupOf[ball.layer] = addGroup(ball.layer);
    slice.groups[groupOf[ball.layer]].members.push(body);
  }
}

/// Files the proxies of a group's members in its grids.
void fileProxies(Slice& slice, Group& group) {
  group.proxies.resize(group.members.size());
  for (u32 member = 0; member < group.members.size(); ++member) {
    group.proxies.set(member, slice.proxies[group.members[member]]);
  }
  group.proxies.survey();
  group.grids.build(group.proxies, 0);
}

/// Adds the pairs between two groups, or within one, as bodies.
void pairGroups(Slice& slice, Group& first, Group& second) {
  PairList& pairs = slice.pairs;
  const u32 begin = pairs.count;
  for (const Grid& grid : first.grids.grids) {
    if (&first == &second) scanWithin(first.grids, grid, kMostNeighbours, pairs);
    for (const Grid* other = &first == &second ? &grid + 1 : second.grids.grids.begin();
         other != second.grids.grids.end(); ++other) {
      scanBetween(first.grids, grid, second.grids, *other, &first == &second ? kMostNeighbours : kMostOfCloud, pairs);
    }
  }
  for (u32 pair = begin; pair < pairs.count; ++pair) {
    pairs.a[pair] = first.members[pairs.a[pair]];
    pairs.b[pair] = second.members[pairs.b[pair]];
  }
}

void pairWithSleepers(Slice& slice, const Group& group) {
  Scene& scene = slice.scene;
  for (u32 member = 0; member < group.members.size() && scene.sleepers.size() > 0; ++member) {
    const u32 body = group.members[member];
    scene.sleepers.forEachMeeting(group.proxies[member], [&](u32 id, const Circle&) {
      const u32 index = scene.indexOf(id);
      if (!scene.pushEachOther(slice.ballOf(body), scene.balls[index])) return;
      if (scene.balls[index].isRigid()) return addHullPair(slice, body, enlist(slice, index), true);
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
    if (lesser(counts[a], counts[b]) >= kCrowdedContacts ||
        !slice.scene.pushEachOther(slice.ballOf(a), slice.ballOf(b)))
      continue;
    const u32 deep = overlapsDeeply(slice, a, b) ? 1 : 0;
    counts[a] += deep;
    counts[b] += deep;
    pairs.a[kept] = a;
    pairs.b[kept++] = b;
  }
  pairs.count = kept;
}

void putLowerIdsFirst(Slice& slice) {
  const Bodies::Details* details = slice.bodies.details.data();
  u32* firsts = slice.pairs.a.data();
  u32* seconds = slice.pairs.b.data();
  for (u32 pair = 0, count = slice.pairs.count; pair < count; ++pair) {
    // Without a branch, which could not be predicted.
    const u32 swap = (firsts[pair] ^ seconds[pair]) * (details[firsts[pair]].id > details[seconds[pair]].id ? 1 : 0);
    firsts[pair] ^= swap;
    seconds[pair] ^= swap;
  }
}

/// Leaves the scene the order of the grids, for the next slice.
void keepOrder(Slice& slice) {
  Array<u32>& order = slice.scene.order;
  order.resize(slice.bodies.size());
  u32* next = order.data();
  const Bodies::Details* details = slice.bodies.details.data();
  for (const Group& group : std::span(slice.groups.data(), slice.groupCount)) {
    for (const Grid& grid : group.grids.grids) {
      for (const Record& record : std::span(&group.grids.store.records[grid.firstRecord], grid.size)) {
        *next++ = details[group.members[record.id()]].id;
      }
    }
  }
  order.resize(static_cast<u32>(next - order.data()));
}

bool groupMeets(const Scene& scene, const Group& group, u32 layer) {
  return group.layer == kNone || layer == kNone || scene.layersMeet(group.layer, layer);
}

/// Visits the indices of the balls whose proxies, old or new, meet `proxy`, and the sleepers that do. Some come twice.
/// The visitor returns false when it has seen enough.
void forEachReached(Slice& slice, const Ball& ball, const Circle& proxy, Callback<bool(u32, const Circle&)> visit) {
  bool goesOn = true;
  for (u32 index = 0; index < slice.groupCount && goesOn; ++index) {
    const Group& group = slice.groups[index];
    if (!groupMeets(slice.scene, group, ball.layer)) continue;
    group.grids.forEachNear(proxy.box(), [&](u32 member) {
      const Circle other = group.proxies[member];
      const Vec between = other.centre - proxy.centre;
      if (dot(between, between) < (other.radius + proxy.radius) * (other.radius + proxy.radius)) {
        goesOn = visit(slice.bodies.details[group.members[member]].ball, other);
      }
      return goesOn;
    });
  }
  if (!goesOn) return;
  slice.renewed.forEachMeeting(proxy,
                               [&](u32 body, const Circle& other) { visit(slice.bodies.details[body].ball, other); });
  slice.scene.sleepers.forEachMeeting(proxy,
                                      [&](u32 id, const Circle& other) { visit(slice.scene.indexOf(id), other); });
}

/// Marks a body, and those that it is paired with through a hull.
u32 markHullPartners(Slice& slice, u32 body) {
  const u32 mark = slice.bodies.details[body].mark = ++slice.marks;
  slice.hulls.forEachOf(body, [&](u32, u32 other) { slice.bodies.details[other].mark = mark; });
  return mark;
}

/// Hulls are few and of any size, so they are in no group. Each looks round for itself, and is then found as a renewed
/// proxy is. Pairs are warm when the slice begins, and for a sleeper that wakes.
void pairHull(Slice& slice, u32 body, const Circle& proxy, bool wasAsleep) {
  const Ball& ball = slice.ballOf(body);
  const bool begins = slice.substeps == 0;
  addHullSurfaces(slice, body, proxy, begins || wasAsleep);
  if (!meetsBalls(slice, ball)) return;
  const u32 mark = markHullPartners(slice, body);
  forEachReached(slice, ball, proxy, [&](u32 index, const Circle&) {
    if (!slice.scene.pushEachOther(ball, slice.scene.balls[index])) return true;
    const u32 other = enlist(slice, index);
    if (std::exchange(slice.bodies.details[other].mark, mark) != mark)
      addHullPair(slice, body, other, begins || (wasAsleep && slice.bodies.details[other].pinned));
    return true;
  });
  slice.renewed.set(body, proxy);
}

}  // namespace

void findNeighbours(Slice& slice) {
  const u32 awake = slice.bodies.size();
  slice.renewed.clear();
  slice.vicinities.clear();
  slice.surfaces.clear();
  findSociableLayers(slice);
  formGroups(slice);
  slice.proxies.resize(awake);
  slice.hulls.closing.clear();
  Array<u32> rigid;
  for (u32 body = 1; body < awake; ++body) {
    const Circle proxy = slice.proxies[body] = fence(slice, body, {}, slice.whole.travelOf(slice.ballOf(body)), 0);
    if (slice.ballOf(body).isRigid()) {
      rigid.push(body);
    } else if (slice.scene.mayBeBlocked(proxy.centre, proxy.radius + kExitGap)) {
      findSurfaces(slice, body, proxy, {});
    }
  }

  slice.pairs.count = 0;
  for (u32 index = 0; index < slice.groupCount; ++index) {
    Group& group = slice.groups[index];
    fileProxies(slice, group);
    for (u32 other = 0; other <= index; ++other) {
      if (groupMeets(slice.scene, group, slice.groups[other].layer)) pairGroups(slice, slice.groups[other], group);
    }
    pairWithSleepers(slice, group);
  }
  for (const u32 body : rigid) pairHull(slice, body, slice.proxies[body], false);
  const bool mayNotPush = !slice.scene.ignored.empty() || slice.hasKinematic || slice.scene.springs.excusesAny();
  if (mayNotPush || slice.pairs.count > 2 * kCrowdedContacts * awake) dropPairs(slice);
  putLowerIdsFirst(slice);
  slice.batches.arrange(slice.pairs, slice.bodies.size());
  keepOrder(slice);
}

void renewProxy(Slice& slice, u32 body, Vec from, Vec motion, bool wasAsleep) {
  const Ball& ball = slice.ballOf(body);
  const Vec start = slice.bodies.origins[body] + from;
  const double distance = length(motion);
  const bool isFast = distance > greater(kFastRadii * ball.radius, kFastPx) && !ball.isRigid();
  const Vec velocity = slice.bodies.velocity(body);
  // A ball that slides round a curve, or has given up its travel, is not going the way of its velocity.
  const bool goesOn = !isFast && length(motion - unit(velocity) * distance) < kLeastRadius / 2;
  const Circle proxy = fence(slice, body, from, goesOn ? motion + velocity * slice.timeLeft() : motion, distance);
  if (ball.isRigid()) return pairHull(slice, body, proxy, wasAsleep);
  // A fast body is paired only along its line, so its proxy serves for this one leg.
  const Edge line = Edge::segment(start, start + motion);
  if (isFast) slice.bodies.fences[body][2] = -1;
  findSurfaces(slice, body, isFast ? Circle{start, ball.solid().radius} : proxy, isFast ? motion : Vec{});
  if (!meetsBalls(slice, ball)) return;

  const u32 mark = markHullPartners(slice, body);
  u32 deep = 0;
  slice.batches.forEachOf(body, [&](u32, u32 other) {
    slice.bodies.details[other].mark = mark;
    deep += overlapsDeeply(slice, body, other) ? 1 : 0;
  });
  // In a crush it is hemmed in already.
  if (deep >= (slice.scene.crushedFor > 0 ? 1 : kCrowdedContacts) && !wasAsleep) return;
  const auto pairWith = [&](u32 index) {
    if (!slice.scene.pushEachOther(ball, slice.scene.balls[index])) return;
    const u32 other = enlist(slice, index);
    if (std::exchange(slice.bodies.details[other].mark, mark) == mark) return;
    const bool isWarm = wasAsleep && slice.bodies.details[other].pinned;
    if (slice.scene.balls[index].isRigid()) return addHullPair(slice, body, other, isWarm);
    deep += overlapsDeeply(slice, body, other) ? 1 : 0;
    slice.closing.push(addContact(slice, body, other, isWarm));
  };
  if (isFast && !hitsAtAnySpeed(ball)) {
    for (const u32 index : bulletsOf(slice)) pairWith(index);
    return;
  }
  forEachReached(slice, ball, proxy, [&](u32 index, const Circle& other) {
    if (!isFast || length(line.nearestTo(other.centre) - other.centre) <= other.radius + ball.radius) pairWith(index);
    return deep < kCrowdedContacts || wasAsleep;
  });
  if (deep < kCrowdedContacts || wasAsleep) slice.renewed.set(body, proxy);
}

}  // namespace circlide
