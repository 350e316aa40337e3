#pragma once

#include <span>

#include "containers/archive.hpp"
#include "containers/callback.hpp"
#include "containers/linked_incidence.hpp"
#include "math/wide.hpp"
#include "scene/body.hpp"

namespace circlide {

/// Two bodies that are within kExitGap, or have met in this step. `first` is the lower id.
struct Contact {
  u32 first;
  u32 second;
  u32 place;
  /// It pushes, as a sensor's does not.
  bool solid;
  /// An enter has been reported, with no exit yet.
  bool entered;
};

/// Twelve doubles, as JavaScript reads them. The normal points from `first` to `second`.
struct Event {
  double entering;
  double first;
  double second;
  double firstLayer;
  double secondLayer;
  double speed;
  Vec point;
  Vec normal;
  double impulse = 0;
  double padding = 0;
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

  /// Four pairs of ids, each in order, and what is found of them. The force is 0 where the place is kNone.
  struct Lookup {
    u32x4 first;
    u32x4 second;
    u32x4 places;
    WideVec force;
  };
  /// It is quicker than finding them one by one.
  void findAll(std::span<Lookup> lookups) const;
  /// Before so many are looked up or written.
  void prefetchFor(u32 count) const;

  /// Between two balls, the force on `second`. It warm starts the solver, however long they have slept.
  f32x2& forceAt(u32 place) { return pairs_[place].force; }
  /// From `first` to `second`, when they were last seen. That of two balls is kept only while contacts are watched.
  [[nodiscard]] Vec normalAt(u32 place) const { return widened(normals_[place]); }
  /// In this step or an earlier one.
  [[nodiscard]] bool haveMet(u32 place) const { return states_[place].met || states_[place].entered; }
  [[nodiscard]] bool isCurrent(u32 place) const { return states_[place].seenAt == slice_; }

  /// Whether anybody listens to events. `touchOf` tells where the contacts that there are already touch.
  void watch(bool isWatched, Callback<Touch(const Contact&)> touchOf);
  [[nodiscard]] bool isWatched() const { return isWatched_; }

  /// Later sightings belong to a new slice. Only the last slice of a step decides what is still in contact.
  void beginSlice() { slice_ = static_cast<u8>(slice_ % 0xFF + 1); }
  /// The two are close in this slice. `a` is the id that the touch starts from.
  void see(u32 place, u32 a, const Touch& touch, bool solid);
  /// The same for two solid balls, with the normal from the first. Their point is worked out only for an exit.
  void seeBalls(u32 place, f32x2 normal) {
    revive(place);
    states_[place].seenAt = slice_;
    states_[place].solid = true;
    if (isWatched_) normals_[place] = normal;
  }
  /// The two have met, at this closing speed.
  void meet(u32 place, const Body& a, const Body& b, const Touch& touch, double speed);
  void meet(const Body& a, const Body& b, const Touch& touch, double speed) {
    meet(findOrAdd(a.id, b.id), a, b, touch, speed);
  }
  /// Adds to the blow of two that have met in this step.
  void addImpulse(u32 a, u32 b, double impulse) {
    const u32 place = isWatched_ ? find(a, b) : kNone;
    if (place != kNone && states_[place].met)
      encounters_[place].impulse += static_cast<float>(clamp(impulse, 0.0, 1e36));
  }
  /// For two that have just met with no impact, which may yet come: the blow to tell of if it does not.
  void expectImpulse(u32 place, double impulse) {
    if (isWatched_) encounters_[place].expected = static_cast<float>(clamp(impulse, 0.0, 1e36));
  }
  /// They met before, and give no event for it.
  void markEntered(u32 place) {
    states_[place].met = false;
    states_[place].entered = true;
  }

  [[nodiscard]] Load loadOf(u32 place) const { return place < loads_.size() ? loads_[place] : Load{}; }
  [[nodiscard]] const LoadedPoint& point(u32 index) const { return points_[index]; }
  /// Leaves a contact with this torque, and no points.
  void resetLoad(u32 place, double torque);
  void setTorque(u32 place, double torque) { loads_[place].torque = static_cast<float>(torque); }
  void addPoint(u32 place, Vec arm, Vec force);
  void scaleForces(float factor);

  /// Visits them in an order that means nothing.
  void forEach(Callback<void(const Contact&)> visit) const;
  void forEachLive(Callback<void(const Contact&)> visit) const;
  /// The first call lists the contacts by body, and those lists are kept up from then on.
  void forEachOf(u32 id, Callback<void(const Contact&)> visit);
  void revive(u32 place) {
    if (!states_[place].live) live_.push(place);
    states_[place].live = true;
  }
  template <class Test>
  void reviveIf(Test isStirred) {
    for (u32 place = 0; place < pairs_.size(); ++place) {
      if (!states_[place].live && pairs_[place].first != kNone && isStirred(at(place))) revive(place);
    }
  }
  /// Stops looking at the live contacts that pass the test.
  template <class Test>
  void retire(Test isDormant) {
    live_.removeIf([&](u32 place) {
      if (!isDormant(at(place))) return false;
      states_[place].live = false;
      states_[place].seenAt = 0;
      return true;
    });
  }

  /// Ends a step: drops the live contacts that were not seen, and lists the changes if they are watched.
  /// `exitPoint` may improve on the last point that is known.
  void conclude(Array<Event>& events, Callback<Vec(const Contact&, Vec)> exitPoint);

  void archive(Archive& copy) {
    copy(pairs_, states_, nexts_, normals_, encounters_, loads_, points_, firstFreePoint_);
    copy(heads_, live_, firstFree_, shift_, slice_, isWatched_);
  }

 private:
  /// A pile's contacts are reached in no order, so what every slice needs of them is kept small and apart.
  struct Pair {
    /// kNone in a free place.
    u32 first;
    u32 second;
    f32x2 force{};
  };

  struct State {
    /// The last slice that found the two close.
    u8 seenAt = 0;
    bool solid : 1 = false;
    bool entered : 1 = false;
    /// They have met in this step.
    bool met : 1 = false;
    /// One of them is awake, so the contact ends unless each step finds it again.
    bool live : 1 = false;
    /// At the enter. The exit is given these too, so that it reaches the same listeners.
    u8 firstLayer = 0;
    u8 secondLayer = 0;
  };

  /// What an enter tells.
  struct Encounter {
    /// Unless it is between two balls, it follows the contact once the enter has been reported.
    Vec point{};
    f32x2 normal{};
    float speed = 0;
    float impulse = 0;
    float expected = 0;
  };

  [[nodiscard]] Contact at(u32 place) const {
    return {pairs_[place].first, pairs_[place].second, place, states_[place].solid, states_[place].entered};
  }
  template <class Ids>
  [[nodiscard]] Ids bucketOf(Ids first, Ids second) const {
    return (first * 0x9E3779B1U + second * 0x85EBCA77U) >> shift_;
  }
  [[nodiscard]] u32 findFrom(u32 place, u32 first, u32 second) const {
    while (place != kNone && (pairs_[place].first != first || pairs_[place].second != second)) place = nexts_[place];
    return place;
  }
  [[nodiscard]] Event enterAt(u32 place) const;
  void listChanges(Array<Event>& events, Callback<Vec(const Contact&, Vec)> exitPoint) const;
  void addPlace();
  void link(u32 place);
  void remove(u32 place);

  /// By place.
  Array<Pair> pairs_;
  Array<State> states_;
  /// In the table's chain, or in the list of free places.
  Array<u32> nexts_;
  Array<f32x2> normals_;
  /// Only while they are watched.
  Array<Encounter> encounters_;
  /// As far as any has needed one.
  Array<Load> loads_;

  Array<LoadedPoint> points_;
  u32 firstFreePoint_ = kNone;
  /// It is not archived, but made again when it is asked for.
  LinkedIncidence byBody_;
  bool isLinked_ = false;
  Array<u32> heads_;
  Array<u32> live_;
  u32 firstFree_ = kNone;
  u32 shift_ = 0;
  /// It wraps round, and is never 0.
  u8 slice_ = 1;
  bool isWatched_ = false;
};

inline u32 Contacts::find(u32 a, u32 b) const {
  if (heads_.empty()) return kNone;
  const u32 first = min(a, b);
  const u32 second = max(a, b);
  return findFrom(heads_[bucketOf(first, second)], first, second);
}

}  // namespace circlide
