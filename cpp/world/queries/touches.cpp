#include "world/queries/touches.hpp"

#include <algorithm>

namespace circlide {
namespace {

/// The cosine of the angle within which two normals are those of one side.
constexpr double kSameSide = 0.95;

}  // namespace

void Touches::measureHull(const DynamicBody& body, u32 id, const Obstacle* obstacle) {
  narrowPhase_.begin(scene_.hullOf(body), poseOf(body), kExitGap, 0);
  if (scene_.indexOf(id) != kNone) {
    const DynamicBody& other = scene_.bodyWith(id);
    other.isRigid() ? narrowPhase_.against(scene_.hullOf(other), poseOf(other)) : narrowPhase_.against(other.circle());
  } else if (obstacle != nullptr) {
    narrowPhase_.againstSolid(*obstacle, obstacle->placed);
  } else if (depthIn(scene_.bounds, id, body.position) < kInfinity) {
    narrowPhase_.againstWall(wallNormal(id), depthIn(scene_.bounds, id, body.position));
  }
  for (const Manifold& manifold : narrowPhase_.manifolds()) {
    for (const auto& [arm, gap] : manifold.span()) points_.push({gap, manifold.normal, arm});
  }
}

void Touches::measureBall(const DynamicBody& ball, const Obstacle& obstacle) {
  const Circle local{obstacle.placed.toLocal(ball.position) - obstacle.shape->origin, ball.solid().radius};
  Search search = Search::near(Box::at(local.centre), local.radius + kExitGap);
  obstacle.walkEdges(search, [&](u32 index) {
    const Edge& edge = obstacle.shape->edges[index];
    const Vec nearest = edge.nearestTo(local.centre);
    const Vec toward = unit(nearest - local.centre);
    const double gap = edge.gapTo(local);
    if (obstacle.oneWay && !obstacle.stops(ball.id, index, nearest, -toward, gap, local.radius)) return;
    const Vec normal = obstacle.placed.directionToWorld(toward);
    points_.push({gap, normal, normal * ball.radius});
  });
}

const Array<Meeting>& Touches::measure(const DynamicBody& body, u32 id, const Obstacle* obstacle) {
  points_.clear();
  if (body.isRigid()) {
    measureHull(body, id, obstacle);
  } else if (obstacle != nullptr) {
    measureBall(body, *obstacle);
  } else if (scene_.indexOf(id) == kNone) {
    points_.push(
        {depthIn(scene_.bounds, id, body.position) - body.radius, -wallNormal(id), wallNormal(id) * -body.radius});
  } else if (const DynamicBody& other = scene_.bodyWith(id); other.isRigid()) {
    measureHull(other, body.id, nullptr);
    for (Meeting& point : points_) point = {point.gap, -point.normal, point.normal * -body.radius};
  } else {
    const Vec between = other.position - body.position;
    points_.push({length(between) - body.radius - other.radius, unit(between), unit(between) * body.radius});
  }
  if (points_.empty()) points_.push({});
  std::swap(points_[0], *std::ranges::min_element(points_, {}, &Meeting::gap));
  return points_;
}

const Obstacle* Touches::obstacleNear(const DynamicBody& body, u32 id) {
  const Obstacle* found = nullptr;
  Search search = Search::near(body.solid().box(), kExitGap);
  scene_.obstacleIndex.walk(search, [&](u32 index) {
    if (scene_.obstacles[index].id == id) found = &scene_.obstacles[index];
  });
  return found;
}

const Array<Touches::Listed>& Touches::listOf(u32 id) {
  const DynamicBody& body = scene_.bodyWith(id);
  Array<u32> others;
  scene_.contacts.forEachOf(id, [&](const Contact& contact) {
    if (contact.solid && contact.entered) others.push(contact.first == id ? contact.second : contact.first);
  });
  std::ranges::sort(others);

  list_.clear();
  for (const u32 other : others) {
    const bool isObstacle = other >= kWalls && scene_.indexOf(other) == kNone;
    const Obstacle* obstacle = isObstacle ? obstacleNear(body, other) : nullptr;
    if (isObstacle && obstacle == nullptr) continue;
    const u32 first = list_.size();
    for (const Meeting& meeting : measure(body, other, obstacle)) {
      // A further side must be nearer to count, or the corner of every seam would.
      if (meeting.gap > (list_.size() == first ? kExitGap : max(points_[0].gap, 0.0) + kSupportGap)) continue;
      Listed* side = std::find_if(list_.begin() + first, list_.end(),
                                  [&](const Listed& each) { return dot(each.normal, meeting.normal) > kSameSide; });
      if (side == list_.end()) side = &list_.emplace(Vec{}, meeting.normal, static_cast<double>(other), 0.0);
      side->point += (body.position + meeting.point - side->point) / ++side->count;
    }
  }
  return list_;
}

}  // namespace circlide
