#include "world/kinematic/jumps.hpp"

#include "scene/travel.hpp"
#include "world/kinematic/heaps.hpp"

namespace circlide {
namespace {

/// One body through the jumps.
class Jumper {
 public:
  Jumper(Scene& scene, DynamicBody& body, const Carrier* carrier)
      : scene_(scene), body_(body), carrier_(carrier), end_(body.position) {
    if (carrier != nullptr) end_ = reachable(carrier->take(body.position, 1));
  }

  /// Returns whether an obstacle pushed it.
  bool run(double seconds) {
    if (carrier_ != nullptr && seconds > 0) {
      scene_.carried.extend(scene_.indices.size(), f32x2{});
      scene_.carried[body_.id] = narrowed((end_ - body_.position) / seconds);
    }
    bool isPushed = false;
    bool isNear = false;
    Search search = Search::along(body_.solid().box(), end_ - body_.position);
    scene_.obstacleIndex.walk(search, [&](u32 index) {
      const Obstacle& obstacle = scene_.obstacles[index];
      if (!jumps(obstacle) || obstacle.passesOver || !scene_.blocks(obstacle, body_)) return;
      isNear = true;
      isPushed |= pushBy(obstacle);
    });
    if (body_.isRigid()) {
      // Only its core is swept, so a jump may have left the rest of it in an obstacle.
      if (carrier_ != nullptr && !body_.fixedRotation) body_.angle += carrier_->move.angle;
      if (!isNear && carrier_ == nullptr) return false;
    } else if (same(end_, body_.position) && !isPushed) {
      return false;
    }
    body_.position = kAcceptedNumbers.nearestTo(end_);
    body_.misplaced = true;
    scene_.disturb(body_);
    return isPushed;
  }

 private:
  [[nodiscard]] bool jumps(const Obstacle& obstacle) const { return !obstacle.trajectoryFor(body_).rate.isNone(); }

  /// What was put in a heap's way after the heap was sent off does not stop it.
  [[nodiscard]] bool cameLater(const Obstacle& obstacle) const {
    return carrier_ != nullptr && obstacle.shapedAt >= carrier_->movedAt;
  }

  /// How near to a place the walls, and the obstacles that do not jump, let the body get.
  [[nodiscard]] Vec reachable(Vec place) const {
    return slide(scene_.coreOf(body_), place - body_.position, [&](const Circle& circle, Vec motion) {
      return firstHit(scene_, body_, circle.centre, motion,
                      [&](const Obstacle& obstacle) { return !jumps(obstacle) && !cameLater(obstacle); });
    });
  }

  /// Where the body is a fraction of the way through, if nothing more pushes it.
  [[nodiscard]] Vec placeAt(double fraction) const {
    const Vec start = body_.position;
    if (carrier_ == nullptr) return start + (end_ - start) * fraction;
    return carrier_->take(start, fraction) + (end_ - carrier_->take(start, 1)) * fraction;
  }

  /// Seen from the obstacle it is the body that moves, along an arc that is taken in short chords.
  bool pushBy(const Obstacle& obstacle) {
    const Trajectory& trajectory = obstacle.trajectories[0];
    const u32 chords = chordsFor(trajectory.rate.angle);
    Circle local{trajectory.start.toLocal(body_.position), scene_.coreOf(body_).radius};
    Vec pushed{};
    Hit first;
    for (u32 chord = 1; chord <= chords; ++chord) {
      const double fraction = static_cast<double>(chord) / chords;
      const Pose pose = trajectory.at(fraction);
      const Vec motion = pose.toLocal(placeAt(fraction) + pushed) - local.centre;
      if (largestAxis(motion) <= obstacle.shape->seam) continue;
      local.centre = slide(local, motion, [&](const Circle& circle, Vec rest) {
        const Hit hit = firstStop(scene_, body_, circle.centre, body_.angle - pose.angle, rest, obstacle, {});
        if (hit.found() && !first.found()) first = {0, {}, pose.directionToWorld(hit.normal)};
        return hit;
      });
      if (first.found()) pushed = pose.toWorld(local.centre) - placeAt(fraction);
    }
    if (!first.found()) return false;
    end_ = reachable(end_ + pushed);
    shove(obstacle, first.normal);
    return true;
  }

  /// A move that was too fast brings the body up to the capped speed. Its own approach is reflected as usual.
  void shove(const Obstacle& obstacle, Vec normal) {
    const double speed = dot(obstacle.shoving, normal);
    const double approach = -dot(body_.velocity, normal);
    scene_.contacts.meet(body_, obstacle, {end_ - normal * scene_.coreOf(body_).radius, -normal}, speed + approach);
    if (speed <= 0 || speed + approach <= 0) return;
    const bool bounces = approach > -dot(scene_.gravity, normal) * kRestingTime;
    const double change =
        speed + approach + (bounces ? ownOr(obstacle.restitution, body_.restitution) * max(approach, 0.0) : 0);
    body_.velocity += normal * change;
    scene_.contacts.addImpulse(body_.id, obstacle.id, change / body_.inverseMass());
  }

  Scene& scene_;
  DynamicBody& body_;
  const Carrier* carrier_;
  Vec end_;
};

}  // namespace

u32 applyJumps(Scene& scene, double seconds) {
  const Heaps heaps(scene);
  u32 pushed = 0;
  for (u32 index = 0; index < scene.bodies.size(); ++index) {
    DynamicBody& body = scene.bodies[index];
    const Carrier* carrier = heaps.carrierOf(index);
    if (body.isIntangible() ||
        (carrier == nullptr && !scene.obstacleCoverage.mayReach(body.position, body.solid().radius)))
      continue;
    pushed += Jumper(scene, body, carrier).run(seconds) ? 1 : 0;
  }
  return pushed;
}

}  // namespace circlide
