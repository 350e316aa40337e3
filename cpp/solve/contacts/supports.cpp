#include "solve/contacts/supports.hpp"

#include <algorithm>

#include "solve/contacts/rolling.hpp"
#include "solve/pairs/surfaces.hpp"

namespace circlide {
namespace {

constexpr u32 kMaxPlanes = 8;

/// A surface that a ball touches. It allows the velocities with at least `minSpeed` along its normal.
struct Plane : Proximity {
  const Surface* surface;
  double restitution;
  double friction;
  double minSpeed;
  /// px. The depth that its speed will not make up.
  double excess;
};

using Planes = std::array<Plane, kMaxPlanes + 1>;

/// One ball in one substep.
class Support {
 public:
  Support(Slice& slice, SurfaceList& nearby, Planes& scratch, double rate)
      : slice_(slice),
        nearby_(nearby),
        ball_(slice.sceneBody(nearby.body)),
        seconds_(slice.substep.seconds),
        rate_(rate),
        free_(slice.bodies.velocity(nearby.body) - nearby.support),
        before_(slice.bodies.velocity(nearby.body) - slice.gainOf(nearby.body)),
        planes_(scratch) {}

  /// Returns whether the ball may hit a surface in this substep.
  bool solve() {
    findPlanes();
    if (count_ == 0 && isZero(nearby_.support) && nearby_.angularSupport == 0) {
      nearby_.bearing = 0;
      nearby_.guides = {};
      return (length(free_) + nearby_.surfaceSpeed) * seconds_ >= clearance_;
    }
    u32 borne = 0;
    for (u32 index = 0; index < count_; ++index) {
      if (!aim(planes_[index])) continue;
      if (borne < index) planes_[borne] = planes_[index];
      ++borne;
    }
    bool mayHit = std::exchange(count_, borne) != borne;

    const Vec unsupported = free_;
    if (slice_.scene.spins) roll();
    Vec velocity = free_;
    nearby_.bearing = 0;
    nearby_.guides = {};
    for (u32 index = 0; index < count_; ++index) {
      if (dot(velocity, planes_[index].normal) < planes_[index].minSpeed) mayHit |= !project(index, velocity);
      nearby_.guides[index % 2] = {planes_[index].normal, planes_[index].minSpeed};
    }
    velocity = kAcceptedNumbers.nearestTo(velocity);
    SolverBodies& bodies = slice_.bodies;
    bodies.addPush(nearby_.body, velocity - unsupported - nearby_.support);
    nearby_.support = velocity - unsupported;
    bodies.details[nearby_.body].touched |= !isZero(nearby_.support);
    lift();

    if (!touchesEdge_ && clearance_ == kInfinity) return mayHit;
    const double travel = (length(velocity) + nearby_.surfaceSpeed) * seconds_;
    return mayHit || travel + maxSinkOf(ball_) * (count_ > 0 ? 1 : 0) >= clearance_ ||
           (touchesEdge_ && travel > maxSinkOf(ball_));
  }

 private:
  void findPlanes() {
    const Vec offset = slice_.bodies.offset(nearby_.body);
    const double motionBound = nearby_.motionBound = motionBoundAt(slice_, nearby_, offset);
    nearby_.measuredAt = offset;
    for (Surface& surface : surfacesIn(slice_, nearby_)) {
      if (surface.dueAt - motionBound <= kSupportGap) {
        Plane& plane = planes_[count_];
        static_cast<Proximity&>(plane) = measure(slice_.scene, ball_, surface, slice_.bodies.position(nearby_.body));
        surface.dueAt = motionBound + plane.gap;
        if (plane.gap <= kSupportGap) {
          const Body owner = ownerOf(slice_.scene, surface);
          plane.surface = &surface;
          plane.restitution = ownOr(owner.restitution, ball_.restitution);
          plane.friction = ownOr(owner.friction, ball_.friction);
          keepPlane();
          touchesEdge_ |= surface.obstacle != kNone;
          continue;
        }
      }
      clearance_ = min(clearance_, surface.dueAt - motionBound);
    }
  }

  /// Whether a deeper plane stands for another: for the end of the next tile of a floor, on which the ball would trip,
  /// or for the next edge of a curve, which would take some of its speed.
  [[nodiscard]] bool covers(const Plane& front, const Plane& other) const {
    const bool glides = length(before_ - front.velocity) * seconds_ > kSupportGap;
    if (front.gap > other.gap || (!glides && !same(front.velocity, other.velocity))) return false;
    const double alike = dot(front.normal, other.normal);
    return (alike > 0 && dot(other.point - front.point, front.normal) <= kEnterGap / 8) ||
           (glides && continues(front.normal, other.normal, other.isEnd, ball_));
  }

  /// Takes up the plane after the last, in place of those that it covers.
  void keepPlane() {
    const std::span known(planes_.data(), count_);
    const Plane& plane = planes_[count_];
    if (std::ranges::any_of(known, [&](const Plane& front) { return covers(front, plane); })) return;
    const auto covered = std::ranges::remove_if(known, [&](const Plane& other) { return covers(plane, other); });
    if (!covered.empty()) covered.front() = plane;
    count_ = min<u32>(count_ + 1 - covered.size(), kMaxPlanes);
  }

  /// Inside an arc, the speed along the normal of a chord that follows it; and the same where it ends within the
  /// substep, so that the ball leaves along the tangent there.
  [[nodiscard]] std::pair<double, double> chordSpeeds(const Plane& plane) const {
    if (plane.curvature == 0) return {0, 0};
    const Vec velocity = free_ - plane.centreVelocity;
    const double along = std::abs(cross(plane.normal, velocity));
    const double turn = min(along * seconds_ * plane.curvature, kMaxChordTurn);
    if (turn == 0) return {0, 0};
    // A chord of length s leaves the tangent at an angle whose sine is s κ / 2. The speed along it is what the ball had
    // along the last chord, which came in no more steeply than a chord does.
    const double steepest = along * turn / (1 + std::sqrt(1 - turn * turn));
    const double closing = clamp(-dot(before_ - plane.centreVelocity, plane.normal), 0.0, steepest);
    const double speed = min((along * along + closing * closing) * seconds_ * plane.curvature / 2, along);
    const double travel = along * seconds_;
    const double straight = max(1 - arcAhead(slice_, nearby_, *plane.surface, plane.point, velocity) / travel, 0.0);
    return {speed, speed * (1 - straight * straight)};
  }

  /// Finds the speed that leaves the ball on the surface at the end of the substep. With the impulse along the normal
  /// at its start, that is the SHAKE scheme, which keeps energy on curves. Returns false if the ball is to bounce.
  bool aim(Plane& plane) const {
    const auto [chord, ahead] = chordSpeeds(plane);
    const double closing = -dot(before_ - plane.velocity, plane.normal) - chord;
    const double depth = clamp(-plane.gap, 0.0, maxSinkOf(ball_));

    const double pressing = max(dot(before_ - free_, plane.normal), dot(nearby_.support, plane.normal));
    const double resting = (max(pressing, 0.0) * restingTimeOf(plane.restitution, slice_) + 4 * depth) * rate_ + chord;
    if (plane.restitution > 0 && closing > max<double>(resting, kMinImpact)) return false;

    // It leaves no faster than it came, so a surface gives it no energy.
    const double rising = min(depth * rate_, max(closing, 0.0));
    plane.minSpeed = dot(plane.velocity, plane.normal) + ahead + rising - max(plane.gap, 0.0) * rate_;
    plane.excess = depth - rising * seconds_;
    return true;
  }

  /// A ball that spins gets its friction here, which leaves the planes only to keep it out.
  void roll() {
    SolverBodies::Spin& spin = slice_.bodies.spins[nearby_.body];
    if (spin.inverseInertia == 0 || (count_ == 0 && nearby_.angularSupport == 0)) return;
    std::array<RollingContact, kMaxPlanes> contacts;
    for (u32 index = 0; index < count_; ++index) {
      Plane& plane = planes_[index];
      contacts[index] = {plane.normal, {plane.velocity, plane.angularVelocity}, plane.minSpeed, plane.friction};
      plane.friction = 0;
    }
    const Move gained = rollOn({contacts.data(), count_}, ball_, slice_.scene.gyrationOf(ball_),
                               {free_, spin.velocity - nearby_.angularSupport});
    free_ += gained.shift;
    spin.velocity += static_cast<float>(gained.angle - std::exchange(nearby_.angularSupport, gained.angle));
  }

  /// A ball that enters an arc along its tangent is turned onto a chord. This much of its speed along pays for that.
  [[nodiscard]] double costOfChord(const Plane& plane, Vec tangent) const {
    if (plane.curvature == 0) return 0;
    const double rising = max(plane.minSpeed - dot(plane.centreVelocity, plane.normal), 0.0);
    const double closing = dot(before_ - plane.centreVelocity, plane.normal);
    const double along = dot(free_ - plane.centreVelocity, tangent);
    const double left = max(along * along - max(rising * rising - closing * closing, 0.0), 0.0);
    return along - std::copysign(std::sqrt(left), along);
  }

  /// Puts the velocity on the edge of what one plane allows, as near to its free value as friction and the earlier
  /// planes let it be. Returns false, and changes nothing, if those leave no room.
  bool project(u32 index, Vec& velocity) {
    const Plane& plane = planes_[index];
    const Vec tangent = outward(plane.normal);
    const double tangentImpulse = plane.friction * max(plane.minSpeed - dot(free_, plane.normal), 0.0);
    const double slip = dot(free_ - plane.velocity, tangent);
    const double wanted =
        dot(free_, tangent) - clamp(slip, -tangentImpulse, tangentImpulse) - costOfChord(plane, tangent);

    double least = -kInfinity;
    double most = kInfinity;
    for (const Plane& earlier : std::span(planes_.data(), index)) {
      const double slope = dot(tangent, earlier.normal);
      const double lack = earlier.minSpeed - plane.minSpeed * dot(plane.normal, earlier.normal);
      if (slope > 0) least = max(least, lack / slope);
      if (slope < 0) most = min(most, lack / slope);
      if (slope == 0 && lack > 0) return false;
    }
    const double along = clamp(wanted, least, most);
    if (least > most || std::abs(along) > length(free_) + kMaxSqueeze * max(nearby_.surfaceSpeed, 1.0)) return false;
    velocity = plane.normal * plane.minSpeed + tangent * along;
    nearby_.bearing = along == wanted ? 1 : 2;
    return true;
  }

  /// Takes out what rounding or a squeeze has left of depth, with no speed.
  void lift() {
    if (count_ > 2 || (count_ == 2 && dot(planes_[0].normal, planes_[1].normal) < -0.5)) return;
    for (const Plane& plane : std::span(planes_.data(), count_)) {
      if (plane.excess != 0) slice_.bodies.shift(nearby_.body, plane.normal * plane.excess);
    }
  }

  Slice& slice_;
  SurfaceList& nearby_;
  const DynamicBody& ball_;
  /// The substep, and its inverse.
  double seconds_;
  double rate_;
  /// The ball's velocity without any support, and in the last substep.
  Vec free_;
  Vec before_;
  Planes& planes_;
  u32 count_ = 0;
  bool touchesEdge_ = false;
  /// The least gap to a surface that it does not touch.
  double clearance_ = kInfinity;
};

}  // namespace

void warmStartSupports(Slice& slice) {
  for (SurfaceList& nearby : slice.surfaceLists) {
    const DynamicBody& ball = slice.sceneBody(nearby.body);
    const Vec support = widened(ball.support);
    const auto bears = [&](const Surface& surface) {
      return measure(slice.scene, ball, surface, ball.position).gap <= kSupportGap;
    };
    if (isZero(support) || std::ranges::none_of(surfacesIn(slice, nearby), bears)) continue;
    nearby.support = support * slice.substep.seconds;
    slice.bodies.addPush(nearby.body, nearby.support);
    if (slice.scene.spins && !ball.fixedRotation) {
      nearby.angularSupport = ball.angularSupport * slice.substep.seconds;
      slice.bodies.spins[nearby.body].velocity += static_cast<float>(nearby.angularSupport);
    }
    slice.bodies.details[nearby.body].touched = true;
  }
}

void solveSupports(Slice& slice) {
  slice.approaching.clear();
  Planes planes;
  const double rate = 1 / slice.substep.seconds;
  for (SurfaceList& nearby : slice.surfaceLists) {
    if (Support(slice, nearby, planes, rate).solve()) slice.approaching.push(nearby.body);
  }
}

void relaxSupports(Slice& slice) {
  for (SurfaceList& nearby : slice.surfaceLists) {
    for (const auto& [normal, minSpeed] : nearby.guides) {
      if (nearby.bearing == 0 || isZero(normal)) continue;
      const double lack = minSpeed - dot(slice.bodies.velocity(nearby.body), normal);
      const Vec change = normal * max(lack, min(-dot(nearby.support, normal), 0.0));
      nearby.support += change;
      slice.bodies.addPush(nearby.body, change);
    }
  }
}

}  // namespace circlide
