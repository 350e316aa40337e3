#pragma once

#include <array>
#include <vector>

#include "broad/size_classes.hpp"
#include "scene/scene.hpp"
#include "solve/bodies.hpp"
#include "solve/flight.hpp"
#include "solve/joints/homes.hpp"
#include "solve/joints/joint_graphs.hpp"
#include "solve/pairs/batches.hpp"
#include "solve/pairs/hull_pairs.hpp"
#include "solve/pairs/proxies.hpp"

namespace circlide {

/// A wall, or an edge of an obstacle.
struct Surface {
  /// kNone for a wall, whose number is then `edge`.
  u32 obstacle;
  u32 edge;
  /// The ball cannot reach it before its list's `motionBound` is this.
  double dueAt = 0;
};

/// A plane that a ball is gliding along, and the least speed along its normal that keeps the ball on it.
struct Guide {
  Vec normal{};
  double minSpeed = 0;
};

/// The surfaces within a body's proxy.
struct SurfaceList {
  u32 body;
  /// A range of `Slice::surfaces`: walls, then still obstacles, then moving ones, which is their order of priority.
  u32 first = 0;
  u32 count = 0;
  u32 capacity = 0;
  /// The impulse that they gave in the last substep, and how many of them bore the ball.
  Vec support{};
  double angularSupport = 0;
  u32 bearing = 0;
  std::array<Guide, 2> guides{};
  /// How far the ball and the surfaces can have come toward each other, as of the offset `measuredAt`.
  double motionBound = 0;
  Vec measuredAt{};
  /// px/s. A bound for the surfaces that move.
  double surfaceSpeed = 0;
};

/// The fields within a body's proxy.
struct FieldList {
  u32 body;
  /// A range of `Slice::nearFields`.
  u32 first = 0;
  u32 count = 0;
  /// What they add to its velocity in a substep.
  f32x2 pull{};
};

/// A body that has a `Forcing`. In a substep, that adds `gain` to its motion, less these shares of the motion.
struct ForcedBody {
  u32 body;
  bool turns;
  Move gain;
  double drag;
  double angularDrag;
  /// What it added in the last.
  Move push{};
};

/// Bodies whose pairs are sought together: the balls whose layers meet themselves, those of one layer that does not, or
/// the rigid bodies.
struct Group {
  [[nodiscard]] bool meets(const Scene& scene, u32 other) const {
    return layer == kNone || other == kNone || scene.layersMeet(layer, other);
  }

  u32 layer = kNone;
  bool isRigid = false;
  Array<u32> members;
  Circles circles;
  SizeClasses grids;
  /// See kMaxNeighbours.
  u32 maxNeighbours = 0;
};

/// The scratch data of a stretch of time for which pairs are sought once. solver.cpp lists what is done with it.
struct Slice {
  explicit Slice(Scene& world) : scene(world) {}

  [[nodiscard]] DynamicBody& sceneBody(u32 body) const { return scene.bodies[bodies.details[body].sceneIndex]; }
  [[nodiscard]] Balance& balanceOf(u32 sleeper) const { return scene.balances[bodies.ids[sleeper]]; }
  [[nodiscard]] const Hull& hullOf(u32 body) const { return scene.hullOf(sceneBody(body)); }
  [[nodiscard]] bool hasBody(u32 index) const {
    const u32 body = bodyAt[index];
    return body > 0 && body < bodies.size() && bodies.details[body].sceneIndex == index;
  }
  /// The change of a body's velocity in a substep, apart from damping and impacts.
  [[nodiscard]] Vec gainOf(u32 body) const { return substep.kick() * bodies.gravityScale(body) + bodies.push(body); }
  [[nodiscard]] Move motionGainOf(u32 body) const { return {gainOf(body), bodies.spinPush(body)}; }
  /// In a very short slice one nudge would look like an enormous force, so the forces from before it are kept.
  [[nodiscard]] bool tellsForces() const { return whole.seconds >= kFineSubstep / 2; }
  /// What turns a lasting force into an impulse: the substep, or until the warm start, when that is unknown, a second.
  [[nodiscard]] double impulseSeconds() const { return substeps > 0 ? substep.seconds : 1; }
  /// The seconds left after the current substep.
  [[nodiscard]] double timeLeft() const { return substep.seconds * (substeps - min(substepsDone + 1, substeps)); }
  /// The seconds that the bodies have moved for.
  [[nodiscard]] double elapsed() const { return substep.seconds * substepsDone; }
  /// Whether a body that is at this offset after the current substep is still within its proxy.
  [[nodiscard]] bool isInProxy(u32 body, Vec at) const { return proxies.holds(body, at, whole.seconds - timeLeft()); }
  [[nodiscard]] bool meetsBodies(u32 body) const {
    return !bodies.details[body].sensor && isSociable[bodies.details[body].layer];
  }
  [[nodiscard]] bool endsStep() const { return start + 1.5 * whole.seconds > stepSeconds; }

  Scene& scene;
  /// s. When it begins within its step, and how long that is.
  double start = 0;
  double stepSeconds = 1;
  /// px/s². The strength of gravity.
  double gravity = 0;
  Flight whole;
  Flight substep;
  u32 substeps = 0;
  u32 substepsDone = 0;
  bool hasFriction = false;

  /// No two bodies pass through each other.
  bool allPush = false;

  SolverBodies bodies;
  /// By index in the scene. It is stale unless `hasBody`.
  Array<u32> bodyAt;
  /// The bodies that were asleep when they were added.
  Array<u32> pinned;
  /// The bodies that the end of the step must look at: they are misplaced, out of bounds, or were placed.
  Array<u32> unsettled;
  /// Scratch, for the bodies that a pass picks out.
  Array<u32> chosen;
  u32 marks = 0;
  /// How many bodies the searches of fast ones have looked at; and those that are hit even when that is too many.
  u32 fastWork = 0;
  Array<u32> bullets;
  bool knowsBullets = false;

  Proxies proxies;
  /// The circles that the slice began with, and those that have replaced them since.
  std::vector<Group> groups;
  u32 groupCount = 0;
  LooseGrid renewed;
  /// By layer, whether it meets any ball's.
  std::array<bool, kMaxLayers> isSociable{};
  PairList pairs;

  Batches batches;
  HullPairs hulls;
  JointGraphs joints;
  Array<Home> homes;

  Array<SurfaceList> surfaceLists;
  Array<Surface> surfaces;
  Array<FieldList> fieldLists;
  Array<u32> nearFields;
  Array<ForcedBody> forced;

  /// For this substep's impacts: the lanes that are about to close, and the bodies that may reach a surface.
  Array<u32> closing;
  Array<u32> closingBatches;
  Array<u32> approaching;
};

}  // namespace circlide
