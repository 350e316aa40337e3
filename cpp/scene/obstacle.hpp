#pragma once

#include <algorithm>
#include <array>
#include <memory>

#include "containers/archive.hpp"
#include "scene/body.hpp"
#include "scene/collider.hpp"

namespace circlide {

/// An obstacle's steady motion through one phase of a step.
struct Trajectory {
  [[nodiscard]] Pose at(double time) const { return start.after(rate * time); }
  /// Nearly the same, a fraction of the way from `now` to `next`, with no sine to find.
  [[nodiscard]] Pose between(double fraction) const;
  [[nodiscard]] Vec velocityAt(Vec point) const { return rate.at(point - now.pivot()); }
  /// A bound on the speed of its points within `area`.
  [[nodiscard]] double speedIn(const Circle& area) const {
    return length(rate.shift) + std::abs(rate.angle) * (length(area.centre - now.pivot()) + area.radius);
  }

  Pose start;
  Move rate;
  /// Where it is at the start and the end of the current substep.
  Pose now;
  Pose next;
};

/// Seen from an obstacle that turns in no time, a body goes along an arc. This is how many chords it is swept in.
inline u32 chordsFor(double angle) {
  return static_cast<u32>(clamp<double>(std::ceil(std::abs(angle) / kMaxTurn), 1, kMaxChords));
}

/// What is needed of an obstacle to move its heap: where it was, and its moves with `carry`.
struct Carrier {
  [[nodiscard]] Vec take(Vec point, double fraction) const {
    return move.angle == 0 ? point + move.shift * fraction : start.after(move * fraction).toWorld(start.toLocal(point));
  }

  u32 id;
  u32 movedAt;
  Pose start;
  Move move;
};

/// A body, by its id, on its way through one part of a one-way obstacle.
struct Passage {
  auto operator<=>(const Passage&) const = default;

  u32 body;
  u32 part;
};

/// A kinematic body of any shape.
struct Obstacle : Body, Collider {
  [[nodiscard]] bool hasMoved() const { return !pushed.isNone() || !carried.isNone(); }
  [[nodiscard]] bool movedAfter(const DynamicBody& body) const { return movedAt > 0 && movedAt >= body.placedAt; }
  [[nodiscard]] bool hasPassed(const DynamicBody& body) const {
    return !passed.empty() && std::ranges::binary_search(passed, body.id);
  }
  [[nodiscard]] Carrier asCarrier() const { return {id, movedAt, placed.after((pushed + carried) * -1), carried}; }
  [[nodiscard]] const Trajectory& trajectoryFor(const DynamicBody& body) const {
    return trajectories[movedAfter(body) ? 0 : 1];
  }
  /// Puts both trajectories at rest where users see it.
  void settle() { trajectories.fill({placed, {}, placed, placed}); }
  void setPivot(Vec pivot);

  /// Whether an edge of a one-way obstacle is solid for a body that meets it at a point, with this normal out of it.
  /// Those are in the edges' own coordinates. `size` is the body's radius.
  [[nodiscard]] bool stops(u32 body, u32 edge, Vec point, Vec normal, double gap, double size) const;
  /// The same for a circle's hit.
  [[nodiscard]] bool stops(u32 body, u32 edge, const Circle& circle, const Hit& hit) const;
  static double oneWayDepth(double size) { return min(kOneWayDepth, size / 2); }
  [[nodiscard]] bool facesUp(Vec localNormal) const { return dot(localNormal, up) > kOneWaySine; }
  /// The entry in `passages` for a body that overlaps this edge.
  [[nodiscard]] Passage passageAt(u32 body, u32 edge) const;
  [[nodiscard]] bool isPassedBy(const DynamicBody& body) const {
    return std::ranges::binary_search(passages, body.id, {}, &Passage::body);
  }

  void archive(Archive& copy) {
    copy(static_cast<Body&>(*this), shape, hollow, oneWay, up, passages, placed, velocity, pushed, carried, movedAt,
         shapedAt, changed, passesOver, passed, trajectories, carrying, shoving, former.shape, former.pose,
         former.replacedAt);
  }

  /// It is solid only from `up`, a local direction.
  bool oneWay = false;
  Vec up{0, -1};
  /// In order.
  Array<Passage> passages;

  /// Where users see it, and its steady motion a second.
  Pose placed;
  Move velocity;

  /// What users have moved it by since the last step, without `carry` and with it. `placed` includes both.
  Move pushed;
  Move carried;
  /// The scene's `moves` at the last of those, or 0.
  u32 movedAt = 0;
  /// The same, when it was given its shape.
  u32 shapedAt = 0;
  /// Added, reshaped or otherwise edited since the last step.
  bool changed = true;

  /// Its pending moves push nothing, as befits a bar that scrolling takes across a page. It then ignores the bodies
  /// that it covers, whose ids these are, in order.
  bool passesOver = false;
  Array<u32> passed;

  /// The trajectory that bodies feel, and the one for bodies that were placed after it moved.
  std::array<Trajectory, 2> trajectories;
  /// px/s, for this step's bounces: how fast it carried, and how fast it pushes after a move that was too fast.
  Vec carrying{};
  Vec shoving{};

  /// A hollow shape that has been replaced since the last step, whose inside and outside bodies keep to. Its pose is
  /// the one that the last step left.
  struct Former {
    std::unique_ptr<Shape> shape;
    Pose pose;
    u32 replacedAt = 0;
  };
  Former former;
};

}  // namespace circlide
