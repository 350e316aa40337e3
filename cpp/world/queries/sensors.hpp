#pragma once

#include "scene/narrow_phase.hpp"
#include "world/queries/queries.hpp"

namespace circlide {

/// Contacts between bodies that pass through each other: a sensor and anything, or a kinematic body and whatever it
/// cannot push. They change nothing in the simulation, so they are looked for only while someone listens.
class Sensors {
 public:
  Sensors(Scene& scene, Queries& queries) : scene_(scene), queries_(queries) {}

  /// Whether there are any such bodies.
  [[nodiscard]] bool areNeeded() const;

  /// After a phase in which the trajectories ran between these times: sweeps the scene's trails, and notes what
  /// overlaps at their ends.
  void sense(double from, double to);

  /// When listening starts: silently takes up the overlaps that the last step left.
  void prime();

  /// Sweeps a body that the user moves between steps. Its crossings wait for the next one.
  void senseMove(const DynamicBody& body, Vec from, Vec to);
  /// The same for the obstacles' pending moves, which a body that is about to be placed would not feel.
  void sensePendingMoves(const DynamicBody& body);
  void forget(u32 id);
  void flushCrossings();

  struct Crossing {
    Body a;
    Body b;
    Touch touch;
  };
  /// Those that wait for the next step. Nothing else here lasts.
  Array<Crossing> crossings;

 private:
  [[nodiscard]] bool passes(const DynamicBody& body, const Obstacle& obstacle) const {
    return (body.isIntangible() || obstacle.sensor) && scene_.interact(body, obstacle);
  }
  [[nodiscard]] bool passes(const DynamicBody& a, const DynamicBody& b) const {
    return &a != &b && scene_.interact(a, b) && !scene_.pushEachOther(a, b);
  }

  void senseObstacles(const Leg& leg, double from, double to);
  void senseWalls(const DynamicBody& body);
  void senseBodies(const Leg& own, const Leg& other);
  void overlap(const Body& a, const Body& b, const Touch& touch, double speed);

  // In hull_sensors.cpp.
  void senseHull(const Leg& leg, const Body& other, double since, double until, double travel,
                 Callback<bool(double)> measure, Callback<Vec(Vec)> velocityAt);
  void senseHullAndBody(const Leg& own, const Leg& other, double since, double until);
  void senseHullAndObstacle(const Leg& leg, const Obstacle& obstacle, double from, double to);

  Scene& scene_;
  Queries& queries_;
  /// The legs of the intangible bodies.
  Array<u32> intangible_;
  BoxIndex legIndex_;
  NarrowPhase narrowPhase_;
  bool isPriming_ = false;
};

}  // namespace circlide
