#include "layout/separation_room.hpp"

#include "math/exact.hpp"
#include "narrow/shape_circle.hpp"
#include "shapes/prepare.hpp"

namespace circlide {
namespace {

constexpr double kDoublePrecision = 0x1p-51;
constexpr double kFloatPrecision = 0x1p-22;

/// Enough pushes to settle in a corner. A circle in a narrow wedge is refused instead.
constexpr int kMaxPushes = 6;

double precisionOf(u32 axis) {
  const auto kept = static_cast<Room::Axis>(axis);
  return kept == Room::Axis::Locked ? 0 : kept == Room::Axis::Float ? kFloatPrecision : kDoublePrecision;
}

/// The number as the caller will keep it, and as the library will read it again.
double stored(double value, double precision) {
  value = clamp(value, -0x1p53, 0x1p53);
  return flushed(precision == kFloatPrecision ? static_cast<float>(value) : value);
}

/// How far a circle reaches past the farther of two walls.
double pastWalls(const Span& walls, double value, double radius) {
  return max(signedSum(value, -walls.origin, radius, -walls.high), signedSum(walls.origin, -value, radius, walls.low));
}

}  // namespace

void Room::read(Tape& tape) {
  margin = tape.number();
  precision_.x = precisionOf(tape.count());
  precision_.y = precisionOf(tape.count());
  freedom = {precision_.x > 0 ? 1.0 : 0.0, precision_.y > 0 ? 1.0 : 0.0};
  prepare(bounds_, tape);
  prepare(obstacles_, tape);
  bounded_ = !bounds_.parts.empty();
  const Box& box = bounds_.box;
  size = bounded_ ? box.size() : Vec{0x1p55, 0x1p55};
  if (!bounded_) return;
  walls_ = {{bounds_.origin.x, box.low.x, box.high.x}, {bounds_.origin.y, box.low.y, box.high.y}};
  if (bounds_.parts[0].kind == PartKind::PlainRect) {
    walls_ = bounds_.parts[0].plain;
    bounds_.parts.clear();
  }
}

double Room::confinedOn(const Span& walls, double precision, double value, double radius) const {
  value = stored(value, precision);
  if (!bounded_ || pastWalls(walls, value, radius) <= 0) return value;
  const double middle = walls.origin + (walls.low + walls.high) / 2;
  const double wall = value < middle ? walls.low + radius : walls.high - radius;
  // Rounding may leave the circle a hair outside, and then the next numbers inward are tried.
  double inward = (value < middle ? 0.5 : -0.5) * precision * (std::abs(walls.origin + wall) + std::abs(wall));
  for (int attempt = 0; attempt < 3; ++attempt) {
    value = stored(walls.origin + wall + attempt * inward, precision);
    if (pastWalls(walls, value, radius) <= 0) return value;
  }
  return stored(middle, precision);
}

Vec Room::confined(const Circle& circle, Vec target) const {
  return {precision_.x > 0 ? confinedOn(walls_.x, precision_.x, target.x, circle.radius) : circle.centre.x,
          precision_.y > 0 ? confinedOn(walls_.y, precision_.y, target.y, circle.radius) : circle.centre.y};
}

double Room::fit(Circle& circle, Vec target) {
  const Vec from = circle.centre;
  // Far out, an obstacle is rounded differently in the union than by itself, so a circle that moves stays clear of
  // both.
  const double doubt =
      largestAxis(obstacles_.origin) + obstacles_.box.magnitude() < 0x1p19 ? 0 : 2 * obstacles_.rounding;
  for (int push = 1;; ++push) {
    circle.centre = confined(circle, target);
    Meeting nearest = obstruction(circle);
    if (!same(circle.centre, from)) nearest.gap -= doubt;
    if (nearest.gap >= 0 || push > kMaxPushes) return nearest.gap;
    // The last push has nothing to spare, for a circle that fits its place exactly.
    const double spare = push < kMaxPushes ? grain(circle) + obstacles_.rounding + bounds_.rounding : 0;
    // Under a lock the way out is longer than the depth. Only a shallow circle can trust the slope to say by how much.
    const Vec way = allowed(nearest.normal);
    const double slope = clamp(0.04 - nearest.gap / (circle.radius + margin), dot(way, way), 1.0);
    target = circle.centre + way * ((spare - nearest.gap) / slope);
  }
}

Meeting Room::obstruction(const Circle& circle) {
  Meeting nearest;
  if (!obstacles_.parts.empty()) nearest = meet(obstacles_, circle, Detail::Gap);
  nearest.gap -= margin;
  if (!bounds_.parts.empty()) {
    const Meeting outline = meet(bounds_, {circle.centre, 0}, Detail::Gap);
    const double gap = -outline.gap - circle.radius;
    if (gap < nearest.gap) nearest = {gap, -outline.normal, {}};
  }
  return nearest;
}

double Room::shortfall(const Circle& circle) {
  const double depth = -obstruction(circle).gap;
  if (!bounded_) return depth;
  return max(depth, max(pastWalls(walls_.x, circle.centre.x, circle.radius),
                        pastWalls(walls_.y, circle.centre.y, circle.radius)));
}

double Room::grain(const Circle& circle) const {
  return std::abs(circle.centre.x) * precision_.x + std::abs(circle.centre.y) * precision_.y +
         0x1p-48 * (circle.radius + margin);
}

}  // namespace circlide
