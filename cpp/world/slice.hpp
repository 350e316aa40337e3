#pragma once

#include "broad/pair_finder.hpp"
#include "math/pair_map.hpp"
#include "solve/soft_step.hpp"
#include "world/barriers.hpp"
#include "world/fast_balls.hpp"
#include "world/untangle.hpp"

namespace circlide {

/// Advances a scene by a time short enough for one set of contacts.
class Slice {
 public:
  Slice(Scene& scene, PairFinder& finder) : scene_(scene), finder_(finder) {}

  void run(double seconds);

 private:
  void findCandidates(const Flight& flight);
  void linkBalls();
  void untangle();
  void addPlanes(const Flight& flight);
  u32 slotOf(u32 index);
  void keepLoads(double seconds);
  void recordImpacts(double seconds);
  void moveBalls(const Flight& flight);
  void guard(Ball& ball, Vec motion);
  void senseBalls();

  /// What the slice knows of a ball in the solver.
  struct Member {
    u32 ball;
    u32 id;
    float lightness;
    /// The greatest force on it, and whether anything pushed it.
    float burden;
    bool pressed;
  };
  /// Marks the ball's id in the key of a plane's load.
  static constexpr u32 kOnPlane = 1U << 31;
  /// What a plane stands for.
  struct PlaneSource {
    u32 body;
    u32 key;
    Vec point;
  };

  Scene& scene_;
  PairFinder& finder_;
  SoftStep solver_;
  Untangler untangler_;
  FastBalls fastBalls_;
  /// The forces of the last slice, by the ids of the bodies.
  PairMap<Load> loads_;
  double totalWeight_ = 0;

  Array<Member> members_;
  Array<PlaneSource> planeSources_;
  Array<Barrier> barriers_;
  Array<u32> fast_;
  /// Pairs that do not push each other, for their events.
  PairList passing_;
  /// By ball: where it began, and how far it can go without meeting an edge that has no plane.
  Array<Vec> starts_;
  Array<float> clearances_;
};

}  // namespace circlide
