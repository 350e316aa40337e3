#pragma once

#include "broad/pair_finder.hpp"
#include "world/scene.hpp"

namespace circlide {

/// Leaves in `finder.pairs` the balls that are now less than `margin` apart.
inline void findNeighbours(const Scene& scene, PairFinder& finder, double margin, u32 mostHits) {
  finder.circles.resize(scene.balls.size());
  for (u32 index = 0; index < scene.balls.size(); ++index) finder.circles.set(index, scene.balls[index].circle());
  finder.circles.survey();
  finder.findWithin(margin, mostHits);
}

}  // namespace circlide
