#include "world/placement/eject.hpp"

#include "narrow/dispatch.hpp"
#include "narrow/shape_circle.hpp"
#include "scene/narrow_phase.hpp"

namespace circlide {
namespace {

/// px. A body that is sunk less than this is left as it is.
constexpr double kHarmless = kMinRadius / 8;

constexpr u32 kDirections = 16;

class Ejector {
 public:
  Ejector(Scene& scene, DynamicBody& body) : scene_(scene), body_(body), radius_(body.solid().radius) {}

  [[nodiscard]] Vec bounded(Vec point) const { return scene_.roomFor(body_).nearestTo(point); }

  /// The obstacle that a circle at `point` is deepest in. The gap is 0 if there is none.
  Meeting deepest(Vec point, Detail detail) {
    Meeting deepest{0, {}, {}};
    const Circle circle{point, radius_};
    Search search = Search::near(circle.box());
    scene_.obstacleIndex.walk(search, [&](u32 index) {
      const Obstacle& obstacle = scene_.obstacles[index];
      if (!scene_.blocks(obstacle, body_) || (obstacle.oneWay && !changedUnderIt(obstacle))) return;
      const Pose& pose = obstacle.trajectoryFor(body_).now;
      const Meeting meeting =
          body_.isRigid() ? meetHull(obstacle, point, detail) : obstacle.meet(pose, circle, detail, 0);
      if (meeting.gap >= 0 || (obstacle.oneWay && !obstacle.facesUp(pose.directionToLocal(meeting.normal)))) return;
      obstructed_ = obstructed_.joined(scene_.obstacleIndex.box(index));
      if (meeting.gap < deepest.gap) deepest = meeting;
    });
    return deepest;
  }

  /// Pushes the body out of one obstacle after another, and returns how deep it still is.
  double pushOut() {
    for (u32 pushes = 0;; ++pushes) {
      const Meeting meeting = deepest(body_.position, Detail::Gap);
      if (meeting.gap > -kHarmless || pushes == 8) return -meeting.gap;
      const Vec to = bounded(body_.position - meeting.normal * (meeting.gap - kHarmless / 4));
      if (!canReach(to)) return -meeting.gap;
      body_.position = to;
    }
  }

  /// Looks along a fan of directions, further and further, for the nearest place where the body fits.
  bool search() {
    const Vec from = body_.position;
    // This grows with each obstacle that is in the way, so it takes in a whole floor of tiles.
    const auto furthest = [&] { return 2 * (length(obstructed_.size()) + 2 * radius_); };
    const Vec turn = turnOf(2 * std::numbers::pi / kDirections);
    for (double distance = max(radius_, furthest() / 256); distance < furthest(); distance *= 1.5) {
      Vec motion{0, -distance};
      for (u32 direction = 0; direction < kDirections; ++direction, motion = turned(motion, turn)) {
        Vec free = bounded(from + motion);
        if (deepest(free, Detail::Sign).gap < 0 || !canReach(free)) continue;
        Vec blocked = from;
        for (int halving = 0; halving < 12; ++halving) {
          const Vec middle = (free + blocked) * 0.5;
          (deepest(middle, Detail::Sign).gap < 0 ? blocked : free) = middle;
        }
        body_.position = free;
        return true;
      }
    }
    return false;
  }

 private:
  /// The normal points to the hull. A slight overlap counts as none, since its contacts will take that out.
  Meeting meetHull(const Obstacle& obstacle, Vec point, Detail detail) {
    const Hull& hull = scene_.hullOf(body_);
    const Pose& pose = obstacle.trajectoryFor(body_).now;
    Pose own = poseOf(body_);
    own.shift = point;
    narrowPhase_.begin(hull, own, 0, 0);
    narrowPhase_.against(obstacle, pose);
    const Meeting deepest = narrowPhase_.deepest();
    if (deepest.gap > -2 * kMaxHullSink && !narrowPhase_.isBuriedIn(obstacle, pose)) return {};
    if (detail == Detail::Sign) return {-kInfinity};
    if (obstacle.hollow) return {deepest.gap, -deepest.normal};
    hull.prepareIn(pose.seenFrom(own), placed_);
    const Meeting meeting = meet(*obstacle.shape, placed_, Detail::Gap);
    return {meeting.gap, pose.directionToWorld(meeting.normal)};
  }

  /// A one-way obstacle that is given a new shape goes on bearing what it bore.
  [[nodiscard]] bool changedUnderIt(const Obstacle& obstacle) const {
    return obstacle.changed && !obstacle.isPassedBy(body_) && scene_.contacts.find(body_.id, obstacle.id) != kNone;
  }

  [[nodiscard]] static bool cameAtIt(const Obstacle& obstacle) {
    return obstacle.changed || obstacle.hasMoved() || !obstacle.velocity.isNone();
  }

  /// The centre may leave a solid that it is in, go on through those that abut it, and dodge one that came at it. It
  /// may not cross any other, nor any that is hollow.
  bool canReach(Vec to) {
    const Circle centre{body_.position, 0};
    Search search = Search::along(centre.box(), to - centre.centre);
    scene_.obstacleIndex.walk(search, [&](u32 index) {
      const Obstacle& obstacle = scene_.obstacles[index];
      if (!scene_.blocks(obstacle, body_) || obstacle.oneWay || (cameAtIt(obstacle) && !obstacle.hollow)) return;
      const Pose& pose = obstacle.trajectoryFor(body_).now;
      const Hit hit = obstacle.sweep(pose, centre, search.motion);
      if (!hit.found()) return;
      const bool isOutside = obstacle.meet(pose, centre, Detail::Sign, 0).gap > 0;
      const auto abuts = [&] { return isInSolid(centre, obstacle) && isInSolid({hit.point, radius_}, obstacle); };
      if (obstacle.hollow || (isOutside && !abuts())) search.stop();
    });
    return search.limit >= 0;
  }

  /// Whether a circle reaches into a solid that is still, other than `except`.
  bool isInSolid(const Circle& circle, const Obstacle& except) {
    Search search = Search::near(circle.box());
    scene_.obstacleIndex.walk(search, [&](u32 index) {
      const Obstacle& obstacle = scene_.obstacles[index];
      if (&obstacle == &except || obstacle.hollow || obstacle.hasMoved() || !obstacle.velocity.isNone()) return;
      if (scene_.blocks(obstacle, body_) && obstacle.meet(obstacle.placed, circle, Detail::Sign, 0).gap <= 0)
        search.stop();
    });
    return search.limit < 0;
  }

  Scene& scene_;
  DynamicBody& body_;
  double radius_;
  /// The box of the obstacles that have been in the way.
  Box obstructed_;
  NarrowPhase narrowPhase_;
  Shape placed_;
};

}  // namespace

void eject(Scene& scene, DynamicBody& body) {
  body.misplaced = false;
  if (body.isKinematic()) return;
  Ejector ejector(scene, body);
  const Vec start = body.position = ejector.bounded(body.position);
  if (ejector.pushOut() < max(min(body.radius / 8, maxSinkOf(body)), kHarmless)) {
    body.trappedFor = 0;
    return;
  }
  // It is squeezed, or the short way out leads into something else. A body with nowhere to go tries only now and then.
  body.position = start;
  if (body.trappedFor > 0) {
    --body.trappedFor;
  } else if (!ejector.search()) {
    body.trappedFor = static_cast<u8>(kTrappedSteps + body.id % kTrappedSteps);
  }
  body.misplaced = body.trappedFor > 0;
}

bool keepSide(const Obstacle& obstacle, DynamicBody& body) {
  const Obstacle::Former& former = obstacle.former;
  if (body.isIntangible() || body.placedAt > former.replacedAt) return false;
  const bool wasInside = former.shape->contains(former.pose.toLocal(body.position) - former.shape->origin);
  const Pose& pose = obstacle.trajectoryFor(body).now;
  const Vec local = pose.toLocal(body.position);
  if (obstacle.shape->parts.empty() || obstacle.shape->contains(local - obstacle.shape->origin) == wasInside)
    return false;
  const Meeting outline = meet(*obstacle.shape, {local, 0}, Detail::Gap);
  if (std::abs(outline.gap) == kInfinity) return false;
  // Only just across, since the shape may be narrow there. `eject` does the rest.
  const Vec nearest = local - outline.normal * outline.gap;
  const Vec turn = turnOf(2 * std::numbers::pi / kDirections);
  Vec across = outline.normal * (wasInside ? -kMinRadius : kMinRadius);
  // At a sharp corner, straight on may miss.
  for (u32 tries = 0;
       tries < kDirections && obstacle.shape->contains(nearest + across - obstacle.shape->origin) != wasInside;
       ++tries) {
    across = turned(across, turn);
  }
  body.position = pose.toWorld(nearest + across);
  return true;
}

}  // namespace circlide
