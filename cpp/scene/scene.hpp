#pragma once

#include <array>
#include <vector>

#include "broad/loose_grid.hpp"
#include "containers/coverage.hpp"
#include "scene/contacts.hpp"
#include "scene/force_field.hpp"
#include "scene/hull.hpp"
#include "scene/jam.hpp"
#include "scene/joints.hpp"
#include "scene/obstacle.hpp"
#include "scene/tables.hpp"
#include "scene/trails.hpp"

namespace circlide {

/// What lasts of a world from one step to the next. Everything else is scratch.
struct Scene {
  [[nodiscard]] bool layersMeet(u32 a, u32 b) const {
    return ignored.empty() || (ignored[(a * kMaxLayers + b) / 8] >> (b % 8) & 1) == 0;
  }
  /// By layer, whether it meets that of any body.
  [[nodiscard]] std::array<bool, kMaxLayers> sociableLayers() const {
    std::array<bool, kMaxLayers> isSociable{};
    isSociable.fill(ignored.empty());
    for (u32 a = 0; a < kMaxLayers && !ignored.empty(); ++a) {
      for (u32 b = 0; b < kMaxLayers && population[a] > 0 && !isSociable[a]; ++b)
        isSociable[a] = population[b] > 0 && layersMeet(a, b);
    }
    return isSociable;
  }
  [[nodiscard]] bool interact(const Body& a, const Body& b) const { return layersMeet(a.layer, b.layer); }
  [[nodiscard]] bool interact(const DynamicBody& a, const DynamicBody& b) const {
    return layersMeet(a.layer, b.layer) && !joints.excuses(a.id, b.id);
  }
  [[nodiscard]] bool pushEachOther(const DynamicBody& a, const DynamicBody& b) const {
    return !a.sensor && !b.sensor && !(a.isKinematic() && b.isKinematic()) && interact(a, b);
  }
  [[nodiscard]] bool blocks(const Obstacle& obstacle, const DynamicBody& body) const {
    return !obstacle.sensor && !body.sensor && interact(body, obstacle) && !obstacle.hasPassed(body);
  }
  [[nodiscard]] bool isBounded(const DynamicBody& body) const { return layersMeet(body.layer, 0); }

  /// Where a body's centre may be. On an axis where it does not fit, that is the middle.
  [[nodiscard]] Box roomFor(const DynamicBody& body) const {
    if (!isBounded(body)) return kEverywhere;
    const Box room = body.isRigid() ? roomForHull(body) : bounds.grown(-body.radius);
    const auto fits = room.low <= room.high;
    return {fits ? room.low : bounds.centre(), fits ? room.high : bounds.centre()};
  }
  [[nodiscard]] Box roomForHull(const DynamicBody& body) const {
    const Box extent = hullOf(body).extentAt(turnOf(body.angle));
    return Box{bounds.low - extent.low, bounds.high - extent.high}.grown(kMaxHullSink);
  }
  /// A circle about its centre that a body fills. This is what is swept when it is moved in no time.
  [[nodiscard]] Circle coreOf(const DynamicBody& body) const {
    return body.isRigid() ? Circle{body.position, hullOf(body).coreRadius} : body.solid();
  }
  /// False only if no wall or obstacle is within `reach` of a point.
  [[nodiscard]] bool mayBeBlocked(Vec point, double reach) const {
    return !bounds.holds(point, reach) || obstacleCoverage.mayReach(point, reach);
  }

  /// The index of the body with this id, or kNone for a wall, an obstacle or a removed body.
  [[nodiscard]] u32 indexOf(u32 id) const { return id < indices.size() ? indices[id] : kNone; }
  [[nodiscard]] bool isAwake(u32 id) const { return indexOf(id) != kNone && !asleep[indices[id]]; }
  [[nodiscard]] bool isDormant(const Contact& contact) const {
    return contact.solid && !isAwake(contact.first) && !isAwake(contact.second);
  }

  [[nodiscard]] bool isBall(u32 id) const { return indexOf(id) != kNone && !bodyWith(id).isRigid(); }
  /// From a contact's first to its second.
  [[nodiscard]] Vec normalOf(const Contact& contact) const {
    if (!isBall(contact.first) || !isBall(contact.second)) return contacts.normalAt(contact.place);
    return unit(bodyWith(contact.second).position - bodyWith(contact.first).position);
  }

  [[nodiscard]] const Hull& hullOf(const DynamicBody& rigid) const { return hulls[rigid.row]; }
  /// Whether the solver knows of a body's turning. Without spin, a ball's is only for show, unless it has a hinge or
  /// the like.
  [[nodiscard]] bool turns(const DynamicBody& body) const {
    return !body.fixedRotation && (spins || body.isRigid() || joints.articulates(body.id));
  }
  [[nodiscard]] double dampingOf(u32 id) const {
    return id < forcings.size() && forcings[id].damping >= 0 ? forcings[id].damping : damping;
  }
  [[nodiscard]] double angularDampingOf(u32 id) const {
    return id < forcings.size() && forcings[id].angularDamping >= 0 ? forcings[id].angularDamping : dampingOf(id);
  }
  /// px². Its moment of inertia, over its mass.
  [[nodiscard]] double gyrationOf(const DynamicBody& body) const {
    const double own = body.isRigid() ? hullOf(body).gyration : body.solid().radius * body.solid().radius / 2;
    return max<double>(own, joints.armatureOf(body.id));
  }
  [[nodiscard]] const DynamicBody& bodyWith(u32 id) const { return bodies[indices[id]]; }
  DynamicBody& bodyWith(u32 id) { return bodies[indices[id]]; }

  Table& tableOf(const DynamicBody& body) { return body.isRigid() ? rigidTable : ballTable; }
  [[nodiscard]] Vec carriedAt(u32 id) const { return id < carried.size() ? widened(carried[id]) : Vec{}; }

  /// Calls `visit(body, index)`.
  template <class Visit>
  void forEachAwake(Visit visit) {
    for (u32 index = 0; index < bodies.size(); ++index) {
      if (!asleep[index]) visit(bodies[index], index);
    }
  }

  void putToSleep(DynamicBody& body, Balance balance) {
    balances.extend(body.id + 1, {});
    sleepers.set(body.id, {body.position, withContactMargin(body.radius)});
    body.asleep = asleep[indices[body.id]] = true;
    balances[body.id] = balance;
    if (body.overlappedFor > 0) jam.recount();
  }
  void wake(DynamicBody& body) {
    if (body.asleep) sleepers.remove(body.id);
    if (body.asleep && body.overlappedFor > 0) jam.recount();
    anyDormantStirred |= body.asleep;
    body.asleep = asleep[indices[body.id]] = false;
    body.wander = {};
  }
  /// Notes that a body is not as the last step left it, so that its contacts are looked at again. It needs no memory.
  void disturb(const Body& body, bool hasDormantContacts) {
    disturbed[body.id] = 1;
    anyDisturbed = true;
    anyDormantStirred |= hasDormantContacts;
  }
  void disturb(DynamicBody& body) {
    disturb(body, false);
    body.leaning = false;
    wake(body);
  }

  /// Sets `now` and `next` of the trajectories, for a substep between these times of the current phase.
  void advanceTrajectories(double from, double to);

  void archive(Archive& copy) {
    copy(gravity, damping, bounds, sleeps, spins, ignored, population, intangibleBodies);
    copy(bodies, hulls, rows, indices, asleep, sleepers, balances, disorder, pace, contacts, stackedFor, jam, joints);
    copy(fields, fieldIndex, forcings, anyLoad);
    copy(obstacles, obstacleIndex, obstacleCoverage, departed, moves, disturbed, anyDisturbed, anyDormantStirred);
  }

  static constexpr Box kEverywhere{{-kInfinity, -kInfinity}, {kInfinity, kInfinity}};

  Vec gravity{};
  double damping = 0;
  /// An open side is at infinity.
  Box bounds = kEverywhere;
  bool sleeps = true;
  /// Contacts turn balls, as they always turn rigid bodies.
  bool spins = false;
  /// A bit for each pair of layers, or empty; and how many bodies each layer has.
  Array<u8> ignored;
  std::array<u32, kMaxLayers> population{};
  u32 intangibleBodies = 0;

  /// In an order that only makes passes over them quick; see order.hpp.
  Array<DynamicBody> bodies;
  /// In the users' order: the shapes of the rigid bodies, and the ids of the balls.
  std::vector<Hull> hulls;
  Array<u32> rows;
  /// By id; see `indexOf`.
  Array<u32> indices;
  /// `DynamicBody::asleep` by index, so that a pass need not load the sleepers to skip them.
  Array<bool> asleep;
  /// The sleeping bodies, by id.
  LooseGrid sleepers;
  Array<Balance> balances;
  /// Radii. How far the bodies have gone in all since they were sorted.
  double disorder = 0;
  /// Radii a second. The mean speed of the bodies that were awake in the last slice.
  double pace = 0;
  Contacts contacts;
  /// s. For how much longer balls count as stacked. A stack that swings is unloaded now and then, and a change of
  /// substep at those times would feed the swing.
  double stackedFor = 0;
  Jam jam;

  Array<ForceField> fields;
  /// As for the obstacles, below.
  BoxIndex fieldIndex;
  Coverage fieldCoverage;
  Joints joints;
  /// By id, as far as any has needed one; and whether any of them has a load.
  Array<Forcing> forcings;
  bool anyLoad = false;

  std::vector<Obstacle> obstacles;
  /// Each box holds its obstacle through the whole step. The coverage of them is current only during a step.
  BoxIndex obstacleIndex;
  Coverage obstacleCoverage;
  /// The obstacles whose trajectories move in the current phase.
  Array<u32> movers;

  /// Obstacles that were removed after a move with `carry`, which still takes their heaps along.
  Array<Carrier> departed;

  /// Since the last step: how often users have moved an obstacle, and by id whether a body was disturbed.
  u32 moves = 0;
  Array<u8> disturbed;
  bool anyDisturbed = false;
  /// A body with dormant contacts has woken or changed, and the step must find them.
  bool anyDormantStirred = false;

  /// px/s, by id, or empty. How fast obstacles carried the bodies before this step.
  Array<f32x2> carried;
  Trails trails;

  /// These follow from the bodies, so they are not archived.
  Table ballTable;
  Table rigidTable;
};

inline void Scene::advanceTrajectories(double from, double to) {
  for (const u32 index : movers) {
    for (Trajectory& trajectory : obstacles[index].trajectories) {
      trajectory.now = trajectory.at(from);
      trajectory.next = trajectory.at(to);
    }
  }
}

/// The inward normal of a wall, and how far a point is inside that side of a box.
inline Vec wallNormal(u32 wall) {
  const double inward = wall % 2 == 0 ? 1 : -1;
  return wall < 2 ? Vec{inward, 0} : Vec{0, inward};
}
inline double depthIn(const Box& box, u32 wall, Vec point) {
  const Vec depths = wall % 2 == 0 ? point - box.low : box.high - point;
  return wall < 2 ? depths.x : depths.y;
}

}  // namespace circlide
