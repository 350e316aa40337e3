#pragma once

#include <span>

#include "containers/archive.hpp"
#include "containers/callback.hpp"
#include "scene/body.hpp"

namespace circlide {

/// Two bodies that are within kExitGap, or have met in this step. `first` is the lower id.
struct Contact {
  u32 first;
  u32 second;
  /// In the table's chain, or in the list of free places.
  u32 next;
  /// The last slice that found the two close.
  u16 seenAt = 0;
  /// It pushes, as a sensor's does not.
  bool solid : 1 = false;
  /// They have met in this step; and an enter has been reported, with no exit yet.
  bool met : 1 = false;
  bool entered : 1 = false;
  /// One of them is awake, so the contact ends unless each step finds it again.
  bool live : 1 = false;
  /// Between two balls, the force on `second`. It warm starts the solver, however long they have slept.
  f32x2 force{};
  /// From `first` to `second`, when they were last seen.
  f32x2 normal{};
};

/// What the enter of a contact tells, kept apart since it is seldom read.
struct Encounter {
  /// Against a wall or an obstacle, it follows the contact once the enter has been reported.
  Vec point{};
  f32x2 normal{};
  float speed = 0;
  /// The exit is given these too, so that it reaches the same listeners.
  u8 firstLayer = 0;
  u8 secondLayer = 0;
};

/// Ten doubles, as JavaScript reads them. The normal points from `first` to `second`.
struct Event {
  double entering;
  double first;
  double second;
  double firstLayer;
  double secondLayer;
  double speed;
  Vec point;
  Vec normal;
};

struct Events {
  /// Every enter of the last step, and then every exit.
  Array<Event> list;
};

/// Where two bodies touch. The normal points from the first of them to the second.
struct Touch {
  Vec point{};
  Vec normal{};
};

/// What a contact bears besides its `force`, where bodies turn.
struct Load {
  /// The torque of rolling friction, on the second body.
  float torque = 0;
  /// With a hull, the force is borne at several points. This is the first of a list.
  u32 firstPoint = kNone;
};

struct LoadedPoint {
  /// From the centre of the first hull, and on the other body.
  f32x2 arm{};
  f32x2 force{};
  u32 next = kNone;
};

/// The contacts that last from step to step. Warm starting, events, waking and carrying all read them here. Those
/// between sleepers cost nothing until one of them wakes.
class Contacts {
 public:
  /// A contact's place, which it keeps until it ends; or kNone.
  [[nodiscard]] u32 find(u32 a, u32 b) const;
  u32 findOrAdd(u32 a, u32 b);

  struct Lookup {
    u32 first;
    u32 second;
    /// The caller's own.
    u32 tag;
    u32 place;
  };
  /// Calls `visit(tag, place)` for those that are there. It is quicker than finding them one by one.
  template <class Visit>
  void findAll(std::span<Lookup> lookups, Visit visit) const;
  Contact& operator[](u32 place) { return pool_[place]; }

  /// Later sightings belong to a new slice. Only the last slice of a step decides what is still in contact.
  void beginSlice() { slice_ = static_cast<u16>(slice_ % 0xFFFF + 1); }
  /// The two are close in this slice. `a` is the id that the touch starts from.
  void see(u32 place, u32 a, const Touch& touch, bool solid);
  /// The same for two solid bodies, with the normal from the first. Their point is worked out only for an exit.
  void seeBalls(Contact& contact, f32x2 normal) {
    revive(contact);
    contact.seenAt = slice_;
    contact.solid = true;
    contact.normal = normal;
  }
  /// The two have met, at this closing speed.
  void meet(u32 place, const Body& a, const Body& b, const Touch& touch, double speed);
  void meet(const Body& a, const Body& b, const Touch& touch, double speed) {
    meet(findOrAdd(a.id, b.id), a, b, touch, speed);
  }
  [[nodiscard]] bool isCurrent(const Contact& contact) const { return contact.seenAt == slice_; }

  [[nodiscard]] Load loadOf(u32 place) const { return place < loads_.size() ? loads_[place] : Load{}; }
  [[nodiscard]] const LoadedPoint& point(u32 index) const { return points_[index]; }
  /// Leaves a contact with this torque, and no points.
  void resetLoad(u32 place, double torque);
  void setTorque(u32 place, double torque) { loads_[place].torque = static_cast<float>(torque); }
  void addPoint(u32 place, Vec arm, Vec force);
  void scaleForces(float factor);

  /// Visits them in an order that means nothing.
  void forEach(Callback<void(Contact&)> visit);
  void forEachLive(Callback<void(Contact&)> visit);
  void revive(Contact& contact);
  template <class Test>
  void reviveIf(Test isStirred) {
    for (Contact& contact : pool_) {
      if (!contact.live && contact.first != kNone && isStirred(contact)) revive(contact);
    }
  }

  /// Ends a step: drops the live contacts that were not seen, and lists the changes if `events` is given.
  /// `exitPoint` may improve on the last point that is known.
  void conclude(Array<Event>* events, Callback<Vec(const Contact&, Vec)> exitPoint);
  /// Stops looking at the live contacts that pass the test.
  void retire(Callback<bool(const Contact&)> isDormant);

  void archive(Archive& copy) {
    copy(pool_, encounters_, loads_, points_, firstFreePoint_, heads_, live_, firstFree_, shift_, slice_);
  }

 private:
  [[nodiscard]] u32 bucketOf(u32 first, u32 second) const {
    return (first * 0x9E3779B1U + second * 0x85EBCA77U) >> shift_;
  }
  [[nodiscard]] u32 findFrom(u32 place, u32 first, u32 second) const {
    while (place != kNone && (pool_[place].first != first || pool_[place].second != second)) place = pool_[place].next;
    return place;
  }
  void rehash();
  void remove(u32 place);

  /// A free place has kNone for `first`.
  Array<Contact> pool_;
  Array<Encounter> encounters_;
  /// By place, as far as any has needed one.
  Array<Load> loads_;
  Array<LoadedPoint> points_;
  u32 firstFreePoint_ = kNone;
  Array<u32> heads_;
  Array<u32> live_;
  u32 firstFree_ = kNone;
  u32 shift_ = 0;
  /// It wraps round, and is never 0.
  u16 slice_ = 1;
};

inline u32 Contacts::find(u32 a, u32 b) const {
  if (heads_.empty()) return kNone;
  const u32 first = min(a, b);
  const u32 second = max(a, b);
  return findFrom(heads_[bucketOf(first, second)], first, second);
}

template <class Visit>
void Contacts::findAll(std::span<Lookup> lookups, Visit visit) const {
  if (pool_.empty()) return;
  for (Lookup& lookup : lookups) lookup.place = heads_[bucketOf(lookup.first, lookup.second)];
  // One step along each chain, with no branch, is nearly always enough.
  for (Lookup& lookup : lookups) {
    const Contact& head = pool_[min(lookup.place, pool_.size() - 1)];
    const u32 next = head.next;
    const bool stays = (lookup.place == kNone) | (((head.first ^ lookup.first) | (head.second ^ lookup.second)) == 0);
    lookup.place = stays ? lookup.place : next;
  }
  for (const Lookup& lookup : lookups) {
    const u32 place = findFrom(lookup.place, lookup.first, lookup.second);
    if (place != kNone) visit(lookup.tag, place);
  }
}

inline void Contacts::revive(Contact& contact) {
  if (!contact.live) live_.push(static_cast<u32>(&contact - pool_.data()));
  contact.live = true;
}

}  // namespace circlide
