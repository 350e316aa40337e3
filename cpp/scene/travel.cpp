#include "scene/travel.hpp"

namespace circlide {

Vec clearOf(const Hit& hit, double radius) {
  return hit.point + hit.normal * (radius + 0x1p-32 + 0x1p-46 * (largestAxis(hit.point) + radius));
}

Vec alongSurface(Vec motion, const Hit& hit) {
  const Vec tangent = outward(hit.normal);
  const double along = dot(motion, tangent);
  // A chord of length s leaves the tangent at an angle whose sine is s κ / 2.
  const double sine = min(std::abs(along) * hit.curvature / 2, 0.5);
  return tangent * (along * std::sqrt(1 - sine * sine)) + hit.normal * (std::abs(along) * sine);
}

Vec slide(Circle circle, Vec motion, Sweeper firstHit) {
  const Vec wanted = motion;
  Hit last;
  for (u32 impacts = 0; impacts < kMaxImpacts && dot(motion, wanted) > 0; ++impacts) {
    const Hit hit = firstHit(circle, motion);
    if (!hit.found()) return circle.centre + motion;
    // A circle that starts sunk in the surface stays so, since lifting it could push it through another.
    if (hit.fraction > 0) circle.centre = clearOf(hit, circle.radius);
    motion = alongSurface(motion * (1 - hit.fraction), hit);
    const bool isCorner = dot(motion, last.normal) < -0x1p-30 * largestAxis(motion);
    if (isCorner) break;
    last = hit;
  }
  return circle.centre;
}

Hit firstHit(Scene& scene, const DynamicBody& body, Vec from, Vec motion, Callback<bool(const Obstacle&)> counts) {
  const Circle circle{from, scene.coreOf(body).radius};
  const Box room = scene.roomFor(body);
  Hit first;
  for (u32 wall = 0; wall < kWalls; ++wall) {
    const Vec normal = wallNormal(wall);
    const double closing = -dot(motion, normal);
    const double depth = max(depthIn(room, wall, from), 0.0);
    if (closing <= depth || depth / closing >= first.fraction) continue;
    first = {depth / closing, room.nearestTo(from + motion * (depth / closing)) - normal * circle.radius, normal};
  }
  Search search = Search::along(circle.box(), motion);
  search.limit = min(first.fraction, 1.0);
  scene.obstacleIndex.walk(search, [&](u32 index) {
    const Obstacle& obstacle = scene.obstacles[index];
    if (!scene.blocks(obstacle, body) || !counts(obstacle)) return;
    const Hit hit = obstacle.firstStop(obstacle.trajectoryFor(body).now, circle, motion);
    if (hit.fraction >= first.fraction) return;
    first = hit;
    search.limit = hit.fraction;
  });
  return first;
}

Vec slide(Scene& scene, const DynamicBody& body, Vec from, Vec motion) {
  return slide({from, scene.coreOf(body).radius}, motion, [&](const Circle& circle, Vec rest) {
    return firstHit(scene, body, circle.centre, rest, [](const Obstacle&) { return true; });
  });
}

}  // namespace circlide
