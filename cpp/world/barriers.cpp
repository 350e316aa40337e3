#include "world/barriers.hpp"

#include <utility>

#include "narrow/sweep.hpp"

namespace circlide {
namespace {

constexpr u32 kMostBarriers = 6;

/// The tangent where the ball will hit the edge, or else where it will pass closest. Any other tangent could stop a
/// ball that is going to miss. Returns false if there is none that leaves its way free.
bool aim(const Edge& edge, const Circle& circle, Vec travel, double reach, Barrier& barrier) {
  const double radius = circle.radius + edge.thickness();
  Vec nearest = edge.nearestTo(circle.centre);
  const double gap = length(circle.centre - nearest) - radius;
  if (gap > reach) return false;
  barrier.normal = unit(circle.centre - nearest);
  barrier.rank = gap;
  if (gap > kEnterGap && dot(travel, barrier.normal) < -gap) {
    const Hit hit = sweep(circle, travel, edge);
    if (hit.found()) {
      nearest = hit.point - hit.normal * edge.thickness();
      barrier.normal = hit.normal;
      barrier.rank = hit.fraction * length(travel);
    } else {
      const Edge path = Edge::segment(circle.centre, circle.centre + travel);
      for (int round = 0; round < 3; ++round) nearest = edge.nearestTo(path.nearestTo(nearest));
      barrier.normal = unit(path.nearestTo(nearest) - nearest);
      barrier.rank = reach + gap;
    }
  } else if (gap > kEnterGap) {
    barrier.rank += reach;
  }
  barrier.point = nearest + barrier.normal * edge.thickness();
  barrier.gap = dot(circle.centre - nearest, barrier.normal) - radius;
  return barrier.rank <= reach || lesser(barrier.gap, barrier.gap + dot(travel, barrier.normal)) >= -kEnterGap;
}

/// Keeps the first few barriers that are not hidden behind an earlier one. That drops the end of the next tile of a
/// floor, on which a sliding ball would otherwise trip.
void dropHidden(Array<Barrier>& barriers) {
  u32 kept = 0;
  for (; kept < barriers.size() && kept < kMostBarriers; ++kept) {
    u32 first = kept;
    for (u32 index = kept + 1; index < barriers.size(); ++index) {
      if (barriers[index].rank < barriers[first].rank) first = index;
    }
    std::swap(barriers[kept], barriers[first]);
    const Barrier front = barriers[kept];
    for (u32 index = barriers.size() - 1; index > kept; --index) {
      if (dot(barriers[index].point - front.point, front.normal) <= kEnterGap) barriers.removeAt(index);
    }
  }
  barriers.resize(kept);
}

}  // namespace

bool findBarriers(Scene& scene, const Ball& ball, Vec travel, double reach, Array<Barrier>& barriers) {
  barriers.clear();
  bool nearEdges = false;
  const Circle circle = ball.solid();
  Search search = Search::near(Box::at(circle.centre), circle.radius + reach);
  scene.obstacleIndex.walk(search, [&](u32 index) {
    const Obstacle& obstacle = scene.obstacles[index];
    if (!scene.blocks(obstacle, ball)) return;
    Shape& shape = *obstacle.shape;
    const Circle local{circle.centre - shape.origin, circle.radius};
    Search nearby = Search::near(Box::at(local.centre), search.limit);
    shape.walkEdges(&Part::surface, nearby, [&](const Part&, u32 edge) {
      nearEdges = true;
      Barrier barrier{{}, {}, 0, 0, obstacle, edge};
      if (!aim(shape.edges[edge], local, travel, reach, barrier)) return;
      barrier.point += shape.origin;
      barriers.push(barrier);
    });
  });
  dropHidden(barriers);

  // The walls come last, so that the solver gives them the last word.
  if (!scene.isBounded(ball)) return nearEdges;
  const Box room = scene.roomFor(ball);
  for (u32 wall = 0; wall < kWalls; ++wall) {
    const double gap = Scene::depthIn(room, wall, ball.position);
    if (gap > reach) continue;
    const Vec normal = Scene::wallNormal(wall);
    barriers.push({ball.position - normal * (gap + ball.radius), normal, gap, 0, {.id = wall}, 0});
  }
  return nearEdges;
}

}  // namespace circlide
