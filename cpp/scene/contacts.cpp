#include "scene/contacts.hpp"

#include <bit>
#include <utility>

namespace circlide {
namespace {

Event enterOf(const Contact& contact, const Encounter& encounter) {
  return {1,
          static_cast<double>(contact.first),
          static_cast<double>(contact.second),
          static_cast<double>(encounter.firstLayer),
          static_cast<double>(encounter.secondLayer),
          encounter.speed,
          encounter.point,
          unit(widened(encounter.normal))};
}

}  // namespace

u32 Contacts::findOrAdd(u32 a, u32 b) {
  u32 place = find(a, b);
  if (place != kNone) return place;
  live_.reserve(live_.size() + 1);
  if (firstFree_ == kNone) {
    if (2 * pool_.size() >= heads_.size()) rehash();
    encounters_.extend(pool_.size() + 1, {});
    pool_.push({kNone, kNone, kNone});
    firstFree_ = pool_.size() - 1;
  }
  place = std::exchange(firstFree_, pool_[firstFree_].next);
  const u32 first = min(a, b);
  const u32 second = max(a, b);
  pool_[place] = {first, second, std::exchange(heads_[bucketOf(first, second)], place)};
  revive(pool_[place]);
  return place;
}

void Contacts::rehash() {
  const u32 bits = std::bit_width(2 * pool_.size() + 16);
  heads_.reset(1U << bits, 0xFF);
  shift_ = 32 - bits;
  for (u32 place = 0; place < pool_.size(); ++place) {
    pool_[place].next = std::exchange(heads_[bucketOf(pool_[place].first, pool_[place].second)], place);
  }
}

void Contacts::remove(u32 place) {
  Contact& contact = pool_[place];
  u32* link = &heads_[bucketOf(contact.first, contact.second)];
  while (*link != place) link = &pool_[*link].next;
  *link = contact.next;
  contact = {kNone, kNone, std::exchange(firstFree_, place)};
  if (place < loads_.size()) resetLoad(place, 0);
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
  for (Contact& contact : pool_) contact.force *= factor;
  for (Load& load : loads_) load.torque *= factor;
  for (LoadedPoint& point : points_) point.force *= factor;
}

void Contacts::meet(u32 place, const Body& a, const Body& b, const Touch& touch, double speed) {
  Contact& contact = pool_[place];
  revive(contact);
  if (contact.met || contact.entered) return;
  const bool inOrder = a.id == contact.first;
  contact.met = true;
  contact.normal = narrowed(inOrder ? touch.normal : -touch.normal);
  encounters_[place] = {touch.point, contact.normal, static_cast<float>(max(speed, 0.0)), (inOrder ? a : b).layer,
                        (inOrder ? b : a).layer};
}

void Contacts::see(u32 place, u32 a, const Touch& touch, bool solid) {
  Contact& contact = pool_[place];
  seeBalls(contact, narrowed(a == contact.first ? touch.normal : -touch.normal));
  contact.solid = solid;
  if (contact.entered) encounters_[place].point = touch.point;
}

void Contacts::forEach(Callback<void(Contact&)> visit) {
  for (Contact& contact : pool_) {
    if (contact.first != kNone) visit(contact);
  }
}

void Contacts::forEachLive(Callback<void(Contact&)> visit) {
  for (const u32 place : live_) visit(pool_[place]);
}

void Contacts::conclude(Array<Event>* events, Callback<Vec(const Contact&, Vec)> exitPoint) {
  // Listing may run out of memory, so it is done before anything changes.
  if (events != nullptr) {
    Array<Event> exits;
    for (const u32 place : live_) {
      const Contact& contact = pool_[place];
      if (contact.met) events->push(enterOf(contact, encounters_[place]));
      if (isCurrent(contact) || !(contact.met || contact.entered)) continue;
      Event exit = enterOf(contact, encounters_[place]);
      exit.entering = exit.speed = 0;
      exit.normal = unit(widened(contact.normal));
      if (contact.entered) exit.point = exitPoint(contact, exit.point);
      exits.push(exit);
    }
    for (const Event& exit : exits) events->push(exit);
  }
  u32 kept = 0;
  for (const u32 place : live_) {
    Contact& contact = pool_[place];
    contact.entered |= contact.met;
    contact.met = false;
    if (isCurrent(contact)) {
      live_[kept++] = place;
    } else {
      remove(place);
    }
  }
  live_.resize(kept);
}

void Contacts::retire(Callback<bool(const Contact&)> isDormant) {
  u32 kept = 0;
  for (const u32 place : live_) {
    pool_[place].live = !isDormant(pool_[place]);
    if (pool_[place].live) live_[kept++] = place;
  }
  live_.resize(kept);
}

}  // namespace circlide
