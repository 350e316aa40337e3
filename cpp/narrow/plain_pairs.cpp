#include "narrow/plain_pairs.hpp"

namespace circlide {
namespace {

/// How two spans lie on one axis.
struct AxisGap {
  double gap;
  /// 1 when the second leaves soonest upward, and -1 downward.
  double direction;
  /// The offsets of the two ends that face each other.
  double endA;
  double endB;
  /// The middle of what they share.
  double middle;
};

AxisGap axisGap(const Span& a, const Span& b) {
  const double above = signedSum(b.origin, -a.origin, b.low, -a.high);
  const double below = signedSum(a.origin, -b.origin, a.low, -b.high);
  const double middle = (max(a.origin + a.low, b.origin + b.low) + min(a.origin + a.high, b.origin + b.high)) / 2;
  // Of two ways out that are equally long, the choice flips with the order of the spans.
  const bool upward = above != below ? above > below : a.origin + a.low <= b.origin + b.low;
  return upward ? AxisGap{above, 1, a.high, b.low, middle} : AxisGap{below, -1, a.low, b.high, middle};
}

/// A rectangle against another that is widened by `radius`.
Meeting meetWidened(const PlainRect& a, const PlainRect& b, double radius) {
  const AxisGap x = axisGap(a.x, b.x);
  const AxisGap y = axisGap(a.y, b.y);
  const Vec middle{x.middle, y.middle};
  const bool atCorner = x.gap > 0 && y.gap > 0;
  const Vec apart = atCorner ? Vec{x.gap, y.gap} : x.gap >= y.gap ? Vec{1, 0} : Vec{0, 1};
  const double distance = atCorner ? length(apart) : max(x.gap, y.gap);
  Meeting meeting{distance - radius, unit(Vec{apart.x * x.direction, apart.y * y.direction}), middle};
  if (std::abs(meeting.gap) < kFilter * radius) {
    const Exact dx = x.gap > 0 ? Exact(b.x.origin, -a.x.origin, x.endB, -x.endA) : Exact();
    const Exact dy = y.gap > 0 ? Exact(b.y.origin, -a.y.origin, y.endB, -y.endA) : Exact();
    meeting.gap = exactPointGap(dx, dy, Exact(radius));
  }
  // The middle of the space between them is moved onto the first rectangle.
  if (distance > 0) meeting.point -= meeting.normal * (distance / 2);
  return meeting;
}

}  // namespace

Meeting meet(const Circle& a, const Circle& b) {
  const Vec between = b.centre - a.centre;
  const Vec normal = isZero(between) && a.radius > b.radius ? Vec{-1, 0} : unit(between);
  const double distance = length(between);
  const double middle = (max(distance - b.radius, -a.radius) + min(distance + b.radius, a.radius)) / 2;
  return {gapOf(a, b), normal, a.centre + normal * middle};
}

Meeting meet(const PlainRect& a, const Circle& b) {
  return meetWidened(a, {Span::of(b.centre.x, 0), Span::of(b.centre.y, 0)}, b.radius);
}

Meeting meet(const PlainRect& a, const PlainRect& b) { return meetWidened(a, b, 0); }

}  // namespace circlide
