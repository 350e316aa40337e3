#pragma once

#include "containers/array.hpp"
#include "math/wide.hpp"
#include "scene/tuning.hpp"

namespace circlide {

/// Where a body is expected to be at each time of the slice, as an offset, and how far it may stray from that.
struct Course {
  [[nodiscard]] Vec at(double time) const { return start + velocity * time; }

  Vec start{};
  Vec velocity{};
  double leeway = 0;
};

/// What each body may do with the pairs that it has. It must stay within a circle of offsets, which is what is filed in
/// the grids, and keep to a course, which spares bodies that move together their pairs.
class Proxies {
 public:
  struct Four {
    WideVec centre;
    /// The circle's radius. If it is negative, nothing is within it.
    f32x4 room;
    WideVec start;
    WideVec velocity;
    f32x4 leeway;
  };

  /// Has a bit for each of four bodies that, at these offsets and this time, are outside their proxies.
  static u32 escapesFrom(const Four& four, const WideVec& at, f32x4 time) {
    const WideVec fromCentre = at - four.centre;
    const WideVec astray = at - (four.start + four.velocity * time);
    return signBits((dot(fromCentre, fromCentre) > four.room * magnitude(four.room)) |
                    (dot(astray, astray) > four.leeway * four.leeway));
  }
  [[nodiscard]] bool holds(u32 body, Vec at, double time) const {
    return (escapesFrom(all[body / 4], {wide(at.x), wide(at.y)}, wide(time)) >> body % 4 & 1) == 0;
  }

  void setCircle(u32 body, Vec centre, double room) {
    all[body / 4].centre.set(body % 4, centre);
    all[body / 4].room[body % 4] = static_cast<float>(room);
  }
  [[nodiscard]] Course courseOf(u32 body) const {
    const Four& four = all[body / 4];
    return {four.start.at(body % 4), four.velocity.at(body % 4), four.leeway[body % 4]};
  }
  void setCourse(u32 body, const Course& course) {
    all[body / 4].start.set(body % 4, course.start);
    all[body / 4].velocity.set(body % 4, course.velocity);
    all[body / 4].leeway[body % 4] = static_cast<float>(course.leeway);
  }
  /// For a sleeper, which stays where it is.
  void addStill(u32 body) {
    all.extend(body / 4 + 1, {});
    setCircle(body, Vec{}, 0);
    setCourse(body, {});
  }

  Array<Four> all;
};

/// px. The longest path that the circle of a body's proxy holds.
template <class Number>
Number maxProxyLength(Number radius) {
  return max(radius * float{kProxyRadii}, Number{} + float{kProxyPx});
}

/// px. The least by which a body may stray from its path.
template <class Number>
Number strayOf(Number radius) {
  return min(max(radius * float{kStrayRadii}, Number{} + float{kMinRadius}), Number{} + float{kStrayPx});
}

/// The least distance from the origin of a point that goes from `between` by `motion`.
inline f32x4 nearestApproach(const WideVec& between, const WideVec& motion) {
  const f32x4 share = min(wide(1), max(f32x4{}, -dot(between, motion) / (dot(motion, motion) + 1e-30F)));
  return length(between + motion * share);
}

}  // namespace circlide
