#include "narrow/convex_pair.hpp"

#include "math/exact.hpp"

// The gap is the greatest separation along any direction n: n · (centreB - centreA) - radiusA - radiusB, for the corner
// of A that faces n and the corner of B that faces -n. Walking both fans at once splits the directions into ranges in
// which those corners stay the same. In each, the separation peaks at an end of the range or along the line between
// the centres. That is the separating-axis test and the distance in one pass of O(n + m), with no iteration.

namespace circlide {
namespace {

/// Walks a fan by rising angle, optionally as seen from the opposite direction.
class Walker {
 public:
  Walker(Fan fan, bool opposite) : fan_(fan), opposite_(opposite), left_(fan.count) {
    // It starts after the one large drop in angle, which rounding cannot mimic.
    double steepest = -kInfinity;
    for (u32 i = 0, before = fan.count - 1; i < fan.count; before = i++) {
      const double drop = angleOf(before) - angleOf(i);
      if (drop <= steepest) continue;
      steepest = drop;
      at_ = i;
    }
  }

  [[nodiscard]] const Corner& corner() const { return fan_.corners[at_]; }
  /// Where the current corner ends. The first corner comes round again and closes the circle.
  [[nodiscard]] double angle() const { return left_ > 0 ? angleOf(at_) : kInfinity; }
  void advance() {
    --left_;
    at_ = at_ + 1 < fan_.count ? at_ + 1 : 0;
  }

 private:
  [[nodiscard]] double angleOf(u32 index) const {
    const double angle = fan_.corners[index].angle;
    if (!opposite_) return angle;
    return angle >= 2 ? angle - 2 : angle + 2;
  }

  Fan fan_;
  bool opposite_;
  u32 left_;
  u32 at_ = 0;
};

/// The part of a fan that reaches furthest along `normal`: how far, and its extent across.
struct Front {
  double height;
  double low;
  double high;
};

Front frontOf(Fan fan, Vec shift, Vec normal, Vec across) {
  Front front{-kInfinity, kInfinity, -kInfinity};
  const Vec reference = fan.corners[0].centre;
  double slack = 0;
  for (const Corner* corner = fan.corners; corner != fan.corners + fan.count; ++corner) {
    // An arc counts only if it faces the normal; the rest of its circle may lie outside the shape.
    const Vec from = (corner == fan.corners ? corner + fan.count : corner)[-1].normal;
    if (corner->radius > 0 && (cross(from, normal) < -kFilter * largestAxis(from) ||
                               cross(normal, corner->normal) < -kFilter * largestAxis(corner->normal))) {
      continue;
    }
    const double height = dot(corner->centre + shift, normal) + corner->radius;
    const double side = dot(corner->centre + shift, across);
    slack = max(slack, 0x1p-30 * largestAxis(corner->centre - reference));
    if (height < front.height - slack) continue;
    if (height > front.height + slack) front = {height, side, side};
    front.low = min(front.low, side);
    front.high = max(front.high, side);
  }
  return front;
}

}  // namespace

double reachOf(Fan fan, Vec direction) { return frontOf(fan, Vec{}, direction, Vec{}).height; }

Meeting meet(Fan a, Fan b, Vec offset, Detail detail) {
  Walker walkerA(a, false);
  Walker walkerB(b, true);
  Meeting best{-kInfinity, {1, 0}, {}};
  for (double from = 0; from < kInfinity;) {
    const Corner& cornerA = walkerA.corner();
    const Corner& cornerB = walkerB.corner();
    const Vec centreB = cornerB.centre + offset;
    const Vec between = centreB - cornerA.centre;
    const bool endsA = walkerA.angle() <= walkerB.angle();
    const double to = endsA ? walkerA.angle() : walkerB.angle();
    if (!isZero(between)) {
      const double angle = quarterTurns(between);
      if (angle >= from && angle <= to) {
        const double gap = pointGap(cornerA.centre, centreB, cornerA.radius, cornerB.radius);
        if (gap > best.gap) best = {gap, between, {}};
      }
    }
    if (to < kInfinity) {
      const Vec normal = endsA ? cornerA.normal : -cornerB.normal;
      const double gap = lineGap(normal, cornerA.centre, centreB, cornerA.radius, cornerB.radius);
      if (gap > best.gap) best = {gap, normal, {}};
      (endsA ? walkerA : walkerB).advance();
    }
    if (detail == Detail::Sign && best.gap > 0) return best;
    from = to;
  }
  best.normal = unit(best.normal);
  if (detail == Detail::Contact) {
    const Vec across = outward(best.normal);
    const Front frontA = frontOf(a, {}, best.normal, across);
    const Front frontB = frontOf(b, offset, -best.normal, across);
    const double side = (max(frontA.low, frontB.low) + min(frontA.high, frontB.high)) / 2;
    best.point = best.normal * ((frontA.height - frontB.height) / 2) + across * side;
  }
  return best;
}

}  // namespace circlide
