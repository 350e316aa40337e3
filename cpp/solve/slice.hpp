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

/// Bodies whose pairs are sought together: the balls whose layers meet themselves, those of one layer that does not, or
/// the rigid bodies.
struct Group {
  u32 layer = kNone;
  bool isRigid = false;
  Array<u32> members;
  Circles proxies;
  SizeClasses grids;
};

/// The scratch data of a stretch of time for which pairs are sought once. solver.cpp lists what is done with it.
struct Slice {
  explicit Slice(Scene& world) : scene(world) {}

  [[nodiscard]] DynamicBody& sceneBody(u32 body) const { return scene.bodies[bodies.details[body].sceneIndex]; }
  [[nodiscard]] const Hull& hullOf(u32 body) const { return scene.hullOf(sceneBody(body)); }
  [[nodiscard]] bool hasBody(u32 index) const {
    const u32 body = scene.bodies[index].solverIndex;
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
  [[nodiscard]] bool endsStep() const { return start + 1.5 * whole.seconds > stepSeconds; }

  Scene& scene;
  /// s. When it begins within its step, and how long that is.
  double start = 0;
  double stepSeconds = 1;
  Flight whole;
  Flight substep;
  u32 substeps = 0;
  u32 substepsDone = 0;
  bool hasFriction = false;
  bool hasKinematic = false;

  SolverBodies bodies;
  /// The bodies that were asleep when they were added.
  Array<u32> pinned;
  u32 marks = 0;
  /// The bodies that are hit at any speed, once a fast one has asked for them.
  Array<u32> bullets;
  bool knowsBullets = false;

  /// The proxies that the slice began with, and those that have replaced them since.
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

  /// For this substep's impacts: the lanes that are about to close, and the bodies that may reach a surface.
  Array<u32> closing;
  Array<u32> closingBatches;
  Array<u32> approaching;
};

}  // namespace circlide
