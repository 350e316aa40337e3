#include "scene/contacts.hpp"

#include <bit>
#include <utility>

namespace circlide {
namespace {

Event eventOf(const Contact& contact, bool entering) {
  return {entering ? 1.0 : 0.0,
          static_cast<double>(contact.first),
          static_cast<double>(contact.second),
          static_cast<double>(contact.firstLayer),
          static_cast<double>(contact.secondLayer),
          entering ? contact.speed : 0,
          contact.point,
          unit(widened(contact.normal))};
}

}  // namespace

u32 Contacts::findOrAdd(u32 a, u32 b) {
  u32 place = find(a, b);
  if (place != kNone) return place;
  live_.reserve(live_.size() + 1);
  if (firstFree_ == kNone) {
    if (2 * pool_.size() >= heads_.size()) rehash();
    pool_.push({kNone, kNone, kNone});
    firstFree_ = pool_.size() - 1;
  }
  place = std::exchange(firstFree_, pool_[firstFree_].next);
  const u32 first = lesser(a, b);
  const u32 second = greater(a, b);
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
}

void Contacts::meet(u32 place, const Body& a, const Body& b, const Touch& touch, double speed) {
  Contact& contact = pool_[place];
  revive(contact);
  if (contact.met || contact.entered) return;
  const bool inOrder = a.id == contact.first;
  contact.met = true;
  contact.point = touch.point;
  contact.normal = narrowed(inOrder ? touch.normal : -touch.normal);
  contact.speed = static_cast<float>(greater(speed, 0.0));
  contact.firstLayer = (inOrder ? a : b).layer;
  contact.secondLayer = (inOrder ? b : a).layer;
}

void Contacts::forEach(Callback<void(Contact&)> visit) {
  for (Contact& contact : pool_) {
    if (contact.first != kNone) visit(contact);
  }
}

void Contacts::forEachLive(Callback<void(Contact&)> visit) {
  for (const u32 place : live_) visit(pool_[place]);
}

void Contacts::conclude(Array<Event>* events) {
  // Listing may run out of memory, so it is done before anything changes.
  if (events != nullptr) {
    Array<Event> exits;
    for (const u32 place : live_) {
      const Contact& contact = pool_[place];
      if (contact.met) events->push(eventOf(contact, true));
      if ((contact.met || contact.entered) && !isCurrent(contact)) exits.push(eventOf(contact, false));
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
