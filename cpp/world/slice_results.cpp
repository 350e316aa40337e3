// The second half of a slice: from the solver back to the scene.

#include "world/slice.hpp"
#include "world/travel.hpp"

namespace circlide {
namespace {

/// s. In a shorter slice one impact would look like an enormous force, so the loads from before it are kept.
constexpr double kShortestInformative = 1.0 / 2000;

/// Per second. How quickly a ball's burden follows the force on it.
constexpr double kBurdenRate = 6;

/// px. How far the guard lets a ball sink before it steps in.
constexpr double kGuardSlack = 0.1;

}  // namespace

void Slice::keepLoads(double seconds) {
  const bool informative = seconds >= kShortestInformative;
  if (informative) loads_.reset(solver_.links.size() + solver_.planes.size());
  for (const Link& link : solver_.links) {
    const auto [load, pressed] = solver_.outcomeOf(link);
    Member& a = members_[link.a];
    Member& b = members_[link.b];
    a.pressed |= pressed | (load.normal > 0);
    b.pressed |= pressed | (load.normal > 0);
    if (load.normal == 0 || !informative) continue;
    const float mass = 1 / (a.lightness + b.lightness);
    const Load force{load.normal * mass, load.tangent * mass};
    loads_.add(lesser(a.id, b.id), greater(a.id, b.id), force);
    a.burden = greater(a.burden, force.normal);
    b.burden = greater(b.burden, force.normal);
  }
  for (u32 index = 0; index < solver_.planes.size(); ++index) {
    const Plane& plane = solver_.planes[index];
    Member& member = members_[plane.body];
    member.pressed |= plane.pressed;
    if (plane.load.normal == 0 || !informative) continue;
    loads_.add(member.id | kOnPlane, planeSources_[index].key,
               {plane.load.normal / member.lightness, plane.load.tangent / member.lightness});
  }
}

/// Runs while the balls still have the positions and velocities that they began with.
void Slice::recordImpacts(double seconds) {
  for (const Link& link : solver_.links) {
    if (!solver_.outcomeOf(link).pressed) continue;
    const Ball& a = scene_.balls[members_[link.a].ball];
    const Ball& b = scene_.balls[members_[link.b].ball];
    const Vec normal = solver_.normalOf(link);
    const double closing = dot(a.velocity - b.velocity, normal);
    const double gap = dot(b.position - a.position, normal) - link.reach;
    const double time = closing > 0 ? clamped(gap / closing, 0.0, seconds) : 0;
    const double bounced = solver_.bounceSpeedOf(link);
    scene_.record(
        {a.id, b.id, a.position + a.velocity * time + normal * a.radius, normal, bounced > 0 ? bounced : closing});
  }
  for (u32 index = 0; index < solver_.planes.size(); ++index) {
    const Plane& plane = solver_.planes[index];
    if (!plane.pressed) continue;
    const Ball& ball = scene_.balls[members_[plane.body].ball];
    const Vec normal = -unit({plane.normalX, plane.normalY});
    const double closing = dot(ball.velocity, normal);
    const double speed = std::sqrt(greater(closing * closing + 2 * dot(scene_.gravity, normal) * plane.gap, 0.0));
    const double time = closing + speed > 0 ? lesser(2 * plane.gap / (closing + speed), seconds) : 0;
    const Vec along = outward(normal);
    const Vec point = planeSources_[index].point;
    scene_.record({ball.id, planeSources_[index].body,
                   point + along * dot(ball.position + ball.velocity * time - point, along), normal,
                   plane.bounceSpeed > 0 ? plane.bounceSpeed : speed});
  }
}

void Slice::moveBalls(const Flight& flight) {
  const auto follows = static_cast<float>(lesser(kBurdenRate * flight.seconds, 1.0));
  const auto heaviest = static_cast<float>(totalWeight_);
  for (u32 index = 0; index < scene_.balls.size(); ++index) {
    Ball& ball = scene_.balls[index];
    const Member& member = members_[ball.slot == kNone ? 0 : ball.slot];
    // No more than the weight of everything can rest on a ball; a greater force is a squeeze, which would feed itself.
    float& burden = scene_.histories[index].burden;
    burden = member.pressed ? burden + (lesser(member.burden, heaviest) - burden) * follows : 0;
    if (ball.slot == kNone) continue;

    // What nothing touched keeps its double precision.
    const bool solved = member.pressed && !ball.isDriven();
    const Vec motion = solved ? widened(solver_.travels[ball.slot]) : flight.travelOf(ball);
    if (scene_.isWatched) senseObstacles(scene_, ball, ball.position, motion);
    ball.velocity = solved ? widened(solver_.velocities[ball.slot]) : flight.velocityOf(ball);
    const double safe = greater<double>(clearances_[index], lesser(kGuardSlack, ball.radius / 2) / 2);
    if (ball.isDriven() || dot(motion, motion) <= safe * safe) {
      ball.position += motion;
    } else {
      guard(ball, motion);
    }
  }
}

/// The planes are a forecast. This sweep catches a ball that was knocked toward something they left out.
void Slice::guard(Ball& ball, Vec motion) {
  const double radius = ball.solid().radius - lesser(kGuardSlack, ball.solid().radius / 2);
  for (u32 impacts = 0; impacts < kMostImpacts; ++impacts) {
    const Block block = firstBlock(scene_, ball, {ball.position, radius}, motion);
    if (!block.hit.found()) {
      ball.position += motion;
      return;
    }
    if (block.hit.fraction > 0) ball.position = clearOf(block.hit, radius);
    motion = motion * (1 - block.hit.fraction);
    bounceOff(scene_, ball, block, motion);
  }
}

/// Records the pairs that ran into each other without pushing, which may be apart again by the end of the step.
void Slice::senseBalls() {
  for (u32 pair = 0; pair < passing_.count; ++pair) {
    const u32 indexA = passing_.a[pair];
    const u32 indexB = passing_.b[pair];
    const Ball& a = scene_.balls[indexA];
    const Ball& b = scene_.balls[indexB];
    const Vec motionB = b.position - starts_[indexB];
    const Hit hit =
        sweep({starts_[indexA], a.radius}, a.position - starts_[indexA] - motionB, Circle{starts_[indexB], b.radius});
    if (hit.fraction >= 1) continue;
    scene_.record(
        {a.id, b.id, hit.point + motionB * hit.fraction, -hit.normal, dot(b.velocity - a.velocity, hit.normal)});
  }
}

}  // namespace circlide
