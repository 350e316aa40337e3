#include "world/eject.hpp"

#include "narrow/shape_circle.hpp"
#include "world/travel.hpp"

namespace circlide {
namespace {

/// px. A ball that is sunk less than this is left as it is.
constexpr double kHarmless = kLeastRadius / 8;

constexpr u32 kDirections = 16;

class Ejector {
 public:
  Ejector(Scene& scene, Ball& ball) : scene_(scene), ball_(ball), radius_(ball.solid().radius) {}

  [[nodiscard]] [[gnu::noinline]] Vec bounded(Vec point) const {
    return scene_.isBounded(ball_) ? scene_.roomFor(ball_).nearestTo(point) : point;
  }

  /// The obstacle that a circle at `point` is deepest in. The gap is 0 if there is none.
  Meeting deepest(Vec point, Detail detail) {
    Meeting deepest{0, {}, {}};
    const Circle circle{point, radius_};
    Search search = Search::near(circle.box());
    scene_.obstacleIndex.walk(search, [&](u32 index) {
      if (!scene_.blocks(scene_.obstacles[index], ball_)) return;
      const Meeting meeting = meet(*scene_.obstacles[index].shape, circle, detail, 0);
      if (meeting.gap >= deepest.gap) return;
      deepest = meeting;
      culprit_ = index;
    });
    return deepest;
  }

  /// Pushes the ball out of one obstacle after another, and returns how deep it still is.
  double pushOut() {
    for (u32 pushes = 0;; ++pushes) {
      const Meeting meeting = deepest(ball_.position, Detail::Gap);
      if (meeting.gap > -kHarmless || pushes == 8) return -meeting.gap;
      const Vec to = bounded(ball_.position - meeting.normal * (meeting.gap - kHarmless / 4));
      if (!canReach(to)) return -meeting.gap;
      ball_.position = to;
    }
  }

  /// Looks along a fan of directions, further and further, for the nearest place where the ball fits.
  bool search() {
    const Vec from = ball_.position;
    const double furthest = 2 * (length(scene_.obstacleIndex.box(culprit_).size()) + 2 * radius_);
    const Vec turn = turnOf(2 * std::numbers::pi / kDirections);
    for (double distance = greater(radius_, furthest / 256); distance < furthest; distance *= 1.5) {
      Vec motion{0, -distance};
      for (u32 direction = 0; direction < kDirections; ++direction, motion = turned(motion, turn)) {
        Vec free = bounded(from + motion);
        if (deepest(free, Detail::Sign).gap < 0 || !canReach(free)) continue;
        Vec blocked = from;
        for (int halving = 0; halving < 12; ++halving) {
          const Vec middle = (free + blocked) * 0.5;
          (deepest(middle, Detail::Sign).gap < 0 ? blocked : free) = middle;
        }
        ball_.position = free;
        return true;
      }
    }
    return false;
  }

 private:
  /// The centre may leave an obstacle that it is in, and dodge one that came at it, but not cross any other.
  bool canReach(Vec to) {
    const Circle centre{ball_.position, 0};
    Search search = Search::along(centre.box(), to - centre.centre);
    scene_.obstacleIndex.walk(search, [&](u32 index) {
      const Obstacle& obstacle = scene_.obstacles[index];
      if (!scene_.blocks(obstacle, ball_) || obstacle.fresh) return;
      const Hit hit = sweep(centre, search.motion, *obstacle.shape);
      if (hit.found() && meet(*obstacle.shape, centre, Detail::Sign).gap > 0) search.stop();
    });
    return search.limit >= 0;
  }

  Scene& scene_;
  Ball& ball_;
  double radius_;
  u32 culprit_ = 0;
};

}  // namespace

void eject(Scene& scene, u32 index) {
  Ball& ball = scene.balls[index];
  Ejector ejector(scene, ball);
  const Vec start = ball.position = ejector.bounded(ball.position);
  const double depth = ejector.pushOut();
  u32& trappedFor = scene.histories[index].trappedFor;
  if (depth < greater(lesser(ball.radius / 8, 0.25), kHarmless)) {
    trappedFor = 0;
    return;
  }
  // It is squeezed, or the short way out leads into something else. A ball with nowhere to go tries only now and then.
  ball.position = start;
  if (trappedFor > 0) {
    --trappedFor;
  } else if (!ejector.search()) {
    trappedFor = 30 + index % 32;
  }
}

}  // namespace circlide
