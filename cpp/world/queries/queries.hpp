#pragma once

#include "scene/scene.hpp"
#include "shapes/tape.hpp"
#include "world/queries/layered_index.hpp"

namespace circlide {

struct Filter {
  /// On the tape: the id to leave out (0 for none), 1 if only some layers count, their number, and those layers.
  static Filter read(Tape& tape);

  u32 except = 0;
  Layers layers = ~Layers{};
};

/// Questions about where the bodies are. Answers are ids, and kNone for nothing.
class Queries {
 public:
  explicit Queries(Scene& scene) : scene_(scene) {}

  /// The body at a point that is drawn on top: the last rigid body, or else ball, or else obstacle.
  u32 pick(Vec point, const Filter& filter);
  /// The body with the least gap to a point.
  u32 nearest(Vec point, const Filter& filter);
  /// Fills `found` with the bodies that overlap the next shape of the tape.
  void overlapping(Tape& tape, const Filter& filter);
  u32 raycast(Vec from, Vec to, const Filter& filter, Hit& hit);

  /// Visits the indices of the bodies that a search reaches.
  void walkBodies(Search& search, const Layers& layers, Callback<void(u32)> visit);

  /// Also for one that has just been added.
  void bodyChanged(u32 index) { bodies.set(index, scene_.bodies[index].layer, scene_.bodies[index].circle().box()); }
  void obstacleChanged(u32 index) { obstacles.set(index, scene_.obstacles[index].layer, boxOfObstacle(index)); }

  [[nodiscard]] u32 indexArrangements() const { return bodies.arrangements(); }

  LayeredIndex bodies;
  LayeredIndex obstacles;
  Array<u32> found;

 private:
  /// A body as a query sees it: a circle, unless it has a collider.
  struct Candidate {
    [[nodiscard]] double gapTo(Vec point, Detail detail, double limit) const;

    u32 id;
    /// Higher for what is drawn on top.
    u32 height;
    Circle circle;
    const Collider* collider = nullptr;
    Pose pose{};
  };

  /// Visits the bodies that the filter admits.
  void walk(Search& search, const Filter& filter, Callback<void(const Candidate&)> visit);
  [[nodiscard]] Box boxOfObstacle(u32 index) const {
    return scene_.obstacles[index].boxAt(scene_.obstacles[index].placed);
  }
  bool overlapsProbe(const Collider& collider, const Pose& pose, const Tape& probe);

  Scene& scene_;
  Shape probe_;
  /// The probe again, in the coordinates of a shape that has moved.
  Shape localProbe_;
  Array<double> localNumbers_;
};

}  // namespace circlide
