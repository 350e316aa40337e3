#include "scene/contacts.hpp"

#include <bit>
#include <utility>

namespace circlide {

u32 Contacts::findOrAdd(u32 a, u32 b) {
  u32 place = find(a, b);
  if (place != kNone) return place;
  live_.reserve(live_.size() + 1);
  if (firstFree_ == kNone) addPlace();
  if (isLinked_) byBody_.extend(max(a, b) + 1, pairs_.size());
  place = std::exchange(firstFree_, nexts_[firstFree_]);
  pairs_[place] = {min(a, b), max(a, b)};
  nexts_[place] = std::exchange(heads_[bucketOf(min(a, b), max(a, b))], place);
  if (isLinked_) link(place);
  revive(place);
  return place;
}

void Contacts::link(u32 place) {
  byBody_.link(2 * place, pairs_[place].first);
  byBody_.link(2 * place + 1, pairs_[place].second);
}

void Contacts::forEachOf(u32 id, Callback<void(const Contact&)> visit) {
  if (!isLinked_) {
    forEach([&](const Contact& contact) { byBody_.extend(contact.second + 1, pairs_.size()); });
    forEach([&](const Contact& contact) { link(contact.place); });
    isLinked_ = true;
  }
  byBody_.forEachEnd(id, [&](u32 end) { visit(at(end / 2)); });
}

void Contacts::findAll(std::span<Lookup> lookups) const {
  if (pairs_.empty()) {
    for (Lookup& lookup : lookups) lookup = {.places = ~u32x4{}};
    return;
  }
  const auto gather = [](const u32* column, u32x4 at) {
    return u32x4{column[at[0]], column[at[1]], column[at[2]], column[at[3]]};
  };
  const u32x4 last = splat<u32x4>(pairs_.size() - 1);
  const auto* rows = reinterpret_cast<const f32x4*>(pairs_.data());
  // Keeps the places that are right, and returns a mask of those that are wrong.
  const auto check = [&](Lookup& lookup) {
    const u32x4 at = min(lookup.places, last);
    const auto [first, second, forceX, forceY] = Transposed(rows[at[0]], rows[at[1]], rows[at[2]], rows[at[3]]);
    const i32x4 isRight = (as<u32x4>(first) == lookup.first) & (as<u32x4>(second) == lookup.second);
    lookup.force = {where(isRight, forceX), where(isRight, forceY)};
    lookup.places = isRight ? at : lookup.places;
    return ~isRight & (lookup.places != kNone);
  };
  const auto advance = [&](Lookup& lookup, i32x4 isWrong) {
    lookup.places = isWrong ? gather(nexts_.data(), min(lookup.places, last)) : lookup.places;
  };
  // One step along each chain, with no branch, is nearly always enough.
  for (Lookup& lookup : lookups) lookup.places = gather(heads_.data(), bucketOf(lookup.first, lookup.second));
  for (Lookup& lookup : lookups) advance(lookup, check(lookup));
  for (Lookup& lookup : lookups) {
    for (i32x4 isWrong = check(lookup); signBits(isWrong) != 0; isWrong = check(lookup)) advance(lookup, isWrong);
  }
}

void Contacts::prefetchFor(u32 count) const {
  heads_.prefetchFor(count);
  nexts_.prefetchFor(count);
  states_.prefetchFor(count);
  pairs_.prefetchFor(count);
}

/// The pair comes last, so that running out of memory leaves no place half made.
void Contacts::addPlace() {
  const u32 count = pairs_.size();
  if (2 * count >= heads_.size()) {
    const u32 bits = std::bit_width(2 * count + 16);
    heads_.reset(1U << bits, 0xFF);
    shift_ = 32 - bits;
    for (u32 place = 0; place < count; ++place) {
      nexts_[place] = std::exchange(heads_[bucketOf(pairs_[place].first, pairs_[place].second)], place);
    }
  }
  states_.extend(count + 1, {});
  nexts_.extend(count + 1, kNone);
  normals_.extend(count + 1, f32x2{});
  if (isWatched_) encounters_.extend(count + 1, {});
  pairs_.push({kNone, kNone});
  firstFree_ = count;
}

void Contacts::remove(u32 place) {
  if (isLinked_) {
    byBody_.unlink(2 * place, pairs_[place].first);
    byBody_.unlink(2 * place + 1, pairs_[place].second);
  }
  u32* from = &heads_[bucketOf(pairs_[place].first, pairs_[place].second)];
  while (*from != place) from = &nexts_[*from];
  *from = std::exchange(nexts_[place], std::exchange(firstFree_, place));
  pairs_[place] = {kNone, kNone};
  states_[place] = {};
  if (place < loads_.size()) resetLoad(place, 0);
}

void Contacts::watch(bool isWatched, Callback<Touch(const Contact&)> touchOf) {
  if (!isWatched) encounters_.release();
  if (isWatched && !isWatched_) {
    encounters_.extend(pairs_.size(), {});
    forEach([&](const Contact& contact) {
      const Touch touch = touchOf(contact);
      normals_[contact.place] = narrowed(touch.normal);
      encounters_[contact.place] = {touch.point, narrowed(touch.normal)};
    });
  }
  isWatched_ = isWatched;
}

void Contacts::resetLoad(u32 place, double torque) {
  loads_.extend(place + 1, {});
  Load& load = loads_[place];
  load.torque = static_cast<float>(torque);
  while (load.firstPoint != kNone) {
    const u32 freed = std::exchange(load.firstPoint, points_[load.firstPoint].next);
    points_[freed] = {.next = std::exchange(firstFreePoint_, freed)};
  }
}

void Contacts::addPoint(u32 place, Vec arm, Vec force) {
  if (firstFreePoint_ == kNone) {
    points_.push({});
    firstFreePoint_ = points_.size() - 1;
  }
  const u32 index = std::exchange(firstFreePoint_, points_[firstFreePoint_].next);
  points_[index] = {narrowed(arm), narrowed(force), std::exchange(loads_[place].firstPoint, index)};
}

void Contacts::scaleForces(float factor) {
  for (Pair& pair : pairs_) pair.force *= factor;
  for (Load& load : loads_) load.torque *= factor;
  for (LoadedPoint& point : points_) point.force *= factor;
}

void Contacts::meet(u32 place, const Body& a, const Body& b, const Touch& touch, double speed) {
  revive(place);
  if (haveMet(place)) return;
  const bool inOrder = a.id < b.id;
  State& state = states_[place];
  state.met = true;
  state.firstLayer = (inOrder ? a : b).layer;
  state.secondLayer = (inOrder ? b : a).layer;
  if (!isWatched_) return;
  normals_[place] = narrowed(inOrder ? touch.normal : -touch.normal);
  encounters_[place] = {touch.point, normals_[place], static_cast<float>(max(speed, 0.0))};
}

void Contacts::see(u32 place, u32 a, const Touch& touch, bool solid) {
  revive(place);
  states_[place].seenAt = slice_;
  states_[place].solid = solid;
  normals_[place] = narrowed(a == pairs_[place].first ? touch.normal : -touch.normal);
  if (isWatched_ && states_[place].entered) encounters_[place].point = touch.point;
}

void Contacts::forEach(Callback<void(const Contact&)> visit) const {
  for (u32 place = 0; place < pairs_.size(); ++place) {
    if (pairs_[place].first != kNone) visit(at(place));
  }
}

void Contacts::forEachLive(Callback<void(const Contact&)> visit) const {
  for (const u32 place : live_) visit(at(place));
}

Event Contacts::enterAt(u32 place) const {
  return {1,
          static_cast<double>(pairs_[place].first),
          static_cast<double>(pairs_[place].second),
          static_cast<double>(states_[place].firstLayer),
          static_cast<double>(states_[place].secondLayer),
          encounters_[place].speed,
          encounters_[place].point,
          unit(widened(encounters_[place].normal)),
          encounters_[place].impulse > 0 ? encounters_[place].impulse : encounters_[place].expected};
}

void Contacts::listChanges(Array<Event>& events, Callback<Vec(const Contact&, Vec)> exitPoint) const {
  Array<Event> exits;
  for (const u32 place : live_) {
    if (states_[place].met) events.push(enterAt(place));
    if (isCurrent(place) || !haveMet(place)) continue;
    Event exit = enterAt(place);
    exit.entering = exit.speed = exit.impulse = 0;
    exit.normal = unit(normalAt(place));
    if (states_[place].entered) exit.point = exitPoint(at(place), exit.point);
    exits.push(exit);
  }
  for (const Event& exit : exits) events.push(exit);
}

void Contacts::conclude(Array<Event>& events, Callback<Vec(const Contact&, Vec)> exitPoint) {
  // Listing may run out of memory, so it is done before anything changes.
  if (isWatched_) listChanges(events, exitPoint);
  live_.removeIf([&](u32 place) {
    if (states_[place].met) markEntered(place);
    if (isCurrent(place)) return false;
    remove(place);
    return true;
  });
}

}  // namespace circlide
