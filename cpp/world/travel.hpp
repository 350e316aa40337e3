#pragma once

// Moving one ball among the obstacles and bounds, by sweeps, so that it cannot pass through them.

#include "narrow/sweep.hpp"
#include "world/scene.hpp"

namespace circlide {

/// Which of the obstacles that can block a ball count.
struct Blockers {
  enum Kind : u8 {
    All,      ///< and the bounds
    Unmoved,  ///< since the last step; and the bounds
    Only,     ///< just `obstacle`
  };
  Kind kind = All;
  const Obstacle* obstacle = nullptr;
};

struct Block {
  Hit hit;
  Body body;
};

/// The first thing that stops `circle`, which stands for `ball`.
Block firstBlock(Scene& scene, const Ball& ball, const Circle& circle, Vec motion, Blockers blockers = {});

/// Where a circle's centre is left by a hit: just clear of the surface, so that the next sweep starts outside.
Vec clearOf(const Hit& hit, double radius);

/// Where `circle`, which stands for `ball`, ends if it slides along what it meets.
Vec slide(Scene& scene, const Ball& ball, Circle circle, Vec motion, Blockers blockers = {});

/// Bounces a ball that has just reached a block, and records the impact. `motion` is the rest of its travel.
void bounceOff(Scene& scene, Ball& ball, const Block& block, Vec& motion);

/// Records the obstacles that a ball passes into without being stopped: sensors, or all of them if it is driven or a
/// sensor itself.
void senseObstacles(Scene& scene, const Ball& ball, Vec from, Vec motion);

}  // namespace circlide
