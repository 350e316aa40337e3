#pragma once

// Moving one body with no time passing, by sweeps, so that it cannot pass through an obstacle or a wall.

#include "scene/scene.hpp"

namespace circlide {

/// The first hit of a circle that moves by some motion.
using Sweeper = Callback<Hit(const Circle&, Vec)>;

/// Where a circle's centre is left by a hit: just clear of the surface, so that the next sweep starts outside.
Vec clearOf(const Hit& hit, double radius);

/// What is left of a motion along the surface that was hit. Inside an arc it is a chord.
Vec alongSurface(Vec motion, const Hit& hit);

/// Where a circle ends if it slides along what it meets.
Vec slide(Circle circle, Vec motion, Sweeper firstHit);

/// Where an obstacle at `pose` stops a body that moves from `from`, turned by `angle`. The hit is that of its core.
Hit firstStop(const Scene& scene, const DynamicBody& body, Vec from, double angle, Vec motion, const Obstacle& obstacle,
              const Pose& pose);

/// The first wall that stops a body from `from`, or with `counts` obstacle.
Hit firstHit(Scene& scene, const DynamicBody& body, Vec from, Vec motion, Callback<bool(const Obstacle&)> counts);

/// Slides a body from `from` among the walls and all obstacles.
Vec slide(Scene& scene, const DynamicBody& body, Vec from, Vec motion);

}  // namespace circlide
