#pragma once

#include "scene/gauge.hpp"
#include "world/queries.hpp"

namespace circlide {

/// Contacts between bodies that pass through each other: a sensor and anything, or a kinematic ball and anything but an
/// ordinary ball. They change nothing in the simulation, so they are looked for only while someone listens.
class Sensors {
 public:
  Sensors(Scene& scene, Queries& queries) : scene_(scene), queries_(queries) {}

  /// Whether there are any such bodies.
  [[nodiscard]] bool areNeeded() const;

  /// After a phase in which the courses ran between these times: sweeps the scene's trails, and notes what overlaps at
  /// their ends.
  void sense(double from, double to);

  /// When listening starts: silently takes up the overlaps that the last step left.
  void prime();

  /// Sweeps a ball that the user moves between steps. Its crossings wait for the next one.
  void senseMove(const Ball& ball, Vec from, Vec to);
  /// The same for the obstacles' pending moves, which a ball that is about to be placed would not feel.
  void sensePendingMoves(const Ball& ball);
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
  [[nodiscard]] bool passes(const Ball& ball, const Obstacle& obstacle) const {
    return (ball.isIntangible() || obstacle.sensor) && scene_.interact(ball, obstacle);
  }
  [[nodiscard]] bool passes(const Ball& a, const Ball& b) const {
    return &a != &b && scene_.interact(a, b) && !scene_.pushEachOther(a, b);
  }

  void senseObstacles(const Leg& leg, double from, double to);
  void senseWalls(const Ball& ball);
  void senseBalls(const Leg& own, const Leg& other);
  void overlap(const Body& a, const Body& b, const Touch& touch, double speed);

  // In hull_sensors.cpp.
  void senseHull(const Leg& leg, const Body& other, double since, double until, double travel,
                 Callback<bool(double)> measure, Callback<Vec(Vec)> velocityAt);
  void senseHullAndBody(const Leg& own, const Leg& other, double since, double until);
  void senseHullAndObstacle(const Leg& leg, const Obstacle& obstacle, double from, double to);

  Scene& scene_;
  Queries& queries_;
  /// The legs of the intangible balls.
  Array<u32> intangible_;
  BoxIndex legIndex_;
  Gauge gauge_;
  bool isPriming_ = false;
};

}  // namespace circlide
