#include "narrow/sweep.hpp"

#include "math/exact.hpp"
#include "narrow/shape_circle.hpp"
#include "shapes/outline.hpp"

namespace circlide {
namespace {

/// Motion along a slanted wall is rounded, so a slope of less than this counts as parallel.
constexpr double kParallel = 0x1p-44;

bool movesInto(Vec normal, Vec motion) { return dot(normal, motion) < -kParallel * largestAxis(motion); }

/// The flat side of a segment.
Hit sweepSide(const Circle& circle, Vec motion, const Edge& edge) {
  const Vec chord = edge.b - edge.a;
  const double side = sideOf(edge.a, edge.b, circle.centre);
  const Vec facing = side < 0 ? -outward(chord) : outward(chord);
  const Vec normal = unit(facing);
  if (!movesInto(normal, motion)) return {};
  const double reach = circle.radius + edge.radius;
  const double room = dot(facing, circle.centre - edge.a) - reach * length(facing);
  const double fraction = max(room / -dot(facing, motion), 0.0);
  if (fraction > 1) return {};
  // The leading point passes between the ends. Measured across the motion, two edges agree about the vertex they
  // share, so a ray cannot slip between them; and no precision is lost however long the motion is.
  const Vec leading = circle.centre - normal * reach;
  const Vec path = room > 0 ? motion : -normal;
  const double acrossA = cross(path, edge.a - leading);
  const double acrossB = cross(path, edge.b - leading);
  if (acrossA == acrossB || min(acrossA, acrossB) > 0 || max(acrossA, acrossB) < 0) return {};
  if (reach == 0 && side == 0) return {};
  return {fraction, edge.at(acrossA / (acrossA - acrossB)) + normal * edge.radius, normal};
}

/// A ray that runs along a flat edge and meets its end, or passes exactly through a point.
Hit sweepEndOn(Vec from, Vec motion, const Edge& edge) {
  if (cross(motion, edge.a - from) != 0 || cross(motion, edge.b - from) != 0) return {};
  const Vec end = dot(edge.b - edge.a, motion) >= 0 ? edge.a : edge.b;
  const double fraction = dot(end - from, motion) / dot(motion, motion);
  return fraction > 0 && fraction <= 1 ? Hit{fraction, end, -unit(motion)} : Hit{};
}

/// Whether an arc faces a direction. The sector is widened a little, so that a ray cannot slip between two arcs.
bool faces(const Edge& arc, Vec direction) {
  const double slack = -kFilter * arc.radius;
  return cross(arc.a - arc.centre, direction) >= slack && cross(direction, arc.b - arc.centre) >= slack;
}

/// The hollow side of an arc, which the centre meets as it leaves a smaller circle.
Hit sweepInside(const Circle& circle, Vec motion, const Edge& arc) {
  const double room = arc.radius - circle.radius;
  if (room <= 0 || isZero(motion)) return {};
  const Vec offset = circle.centre - arc.centre;
  const Vec direction = unit(motion);
  const double aside = std::abs(cross(offset, direction));
  const double leaves = std::sqrt(max((room - aside) * (room + aside), 0.0)) - dot(offset, direction);
  if (length(offset) >= arc.radius && (leaves <= 0 || aside >= room)) return {};
  const double distance = max(leaves, 0.0);
  const Vec radial = unit(offset + direction * distance);
  if (distance > length(motion) || !faces(arc, radial)) return {};
  return {distance / length(motion), arc.centre + radial * arc.radius, -radial, 1 / room};
}

/// Whether a point lies on a thin edge, as one ray's hit does within rounding.
bool startsOn(const Circle& circle, const Edge& edge, double seam) {
  return circle.radius + edge.thickness() == 0 && edge.gapTo(circle) <= seam;
}

/// A ray that meets a filled part at a vertex may only graze it.
bool grazesVertex(Shape& shape, const Part& part, const Edge& edge, const Hit& hit, Vec motion) {
  if (!same(hit.point, edge.a) && !same(hit.point, edge.b)) return false;
  const double probe = 64 * kProbeSeams * shape.seam;
  if (!shape.contains(part, edge.at(0.5) - edge.normalAt(edge.at(0.5)) * probe)) return false;
  const Vec beyond = hit.point + unit(motion) * probe;
  const Vec aside = outward(unit(motion)) * (probe / 64);
  return !shape.contains(beyond + aside) || !shape.contains(beyond - aside);
}

}  // namespace

Hit sweep(const Circle& circle, Vec motion, const Circle& target) {
  const Vec offset = circle.centre - target.centre;
  const double reach = circle.radius + target.radius;
  if (isZero(offset) || !movesInto(unit(offset), motion)) return {};
  double fraction = 0;
  Vec normal = unit(offset);
  if (length(offset) > reach) {
    // By the closest approach rather than the quadratic formula, which cancels for long motions.
    const double distance = length(motion);
    const Vec direction = unit(motion);
    const double aside = cross(offset, motion) / distance;
    if (std::abs(aside) >= reach) return {};
    const double back = std::sqrt((reach - aside) * (reach + aside));
    fraction = max((-dot(offset, motion) / distance - back) / distance, 0.0);
    if (fraction > 1 - kFilter && fraction < 1 + kFilter) {
      fraction = pointGap(target.centre, circle.centre + motion, target.radius, circle.radius) > 0 ? 2 : 1;
    }
    if (fraction > 1) return {};
    normal = unit(outward(direction) * aside - direction * back);
  }
  return {fraction, target.centre + normal * target.radius, normal};
}

Hit sweep(const Circle& circle, Vec motion, const Edge& edge) {
  Hit hit;
  if (edge.isArc) {
    const bool outside = length(circle.centre - edge.centre) >= edge.radius * (1 - kFilter);
    if (outside) hit = sweep(circle, motion, Circle{edge.centre, edge.radius});
    if (!faces(edge, hit.normal)) hit = {};
  } else if (!same(edge.a, edge.b)) {
    hit = sweepSide(circle, motion, edge);
  }
  if (hit.found()) return hit;
  if (circle.radius + edge.thickness() == 0) return edge.isArc ? hit : sweepEndOn(circle.centre, motion, edge);
  for (const Vec end : {edge.a, edge.b}) {
    const Hit atEnd = sweep(circle, motion, Circle{end, edge.thickness()});
    if (atEnd.fraction < hit.fraction) hit = atEnd;
  }
  return hit;
}

Hit sweepBothSides(const Circle& circle, Vec motion, const Edge& edge) {
  const Hit outside = sweep(circle, motion, edge);
  const Hit inside = edge.isArc ? sweepInside(circle, motion, edge) : Hit{};
  return inside.fraction < outside.fraction ? inside : outside;
}

Hit sweepBothSides(const Circle& circle, Vec motion, const Edge& edge, double seam) {
  if (!startsOn(circle, edge, seam)) return sweepBothSides(circle, motion, edge);
  // It can meet the edge again only across the hollow of an arc.
  return edge.isArc && dot(circle.centre - edge.centre, motion) < 0 ? sweepInside(circle, motion, edge) : Hit{};
}

Hit sweep(const Circle& circle, Vec motion, Shape& target) {
  if (isZero(motion)) return {};
  Circle local{circle.centre - target.origin, circle.radius};
  const Meeting start = meet(target, circle, Detail::Gap, target.seam);
  const bool inContact = start.gap <= target.rounding;
  const double startDistance = start.gap + circle.radius;
  const Vec startPoint = local.centre - start.normal * startDistance;
  const bool onOutline = circle.radius == 0 && std::abs(start.gap) <= target.rounding;
  Vec lift{};
  if (inContact && movesInto(start.normal, motion)) {
    // On the outline, a point has no single normal at a vertex and no inside at a flat edge, so it looks ahead.
    if (!onOutline || target.contains(local.centre + unit(motion) * (kProbeSeams * target.seam))) {
      return {0, startPoint + target.origin, start.normal};
    }
  } else if (onOutline && !movesInto(-start.normal, motion)) {
    // A point that slides is lifted clear, or rounding could lead it under the next wall.
    lift = start.normal * (2 * target.seam);
    local.centre += lift;
  }

  Hit first;
  Search search = Search::along(local.box().grown(target.seam), motion);
  target.walkEdges(&Part::surface, search, [&](const Part& part, u32 index) {
    const Edge& edge = target.edges[index];
    const Hit hit = sweep(local, motion, edge);
    if (hit.fraction >= first.fraction) return;
    // The circle gets no deeper into what lies behind the surface it slides on, such as the seam to the next tile.
    const bool behind = inContact && dot(hit.point - startPoint, start.normal) <= target.seam;
    if (behind && dot(start.normal, motion) >= -kParallel * largestAxis(motion)) return;
    // From inside, only a surface that is met from the open counts.
    if (startDistance < 0 && target.contains(hit.point + hit.normal * (kProbeSeams * target.seam))) return;
    if (startsOn(local, edge, target.seam) && !target.contains(hit.point - hit.normal * (kProbeSeams * target.seam)))
      return;
    if (circle.radius == 0 && grazesVertex(target, part, edge, hit, motion)) return;
    first = hit;
    search.limit = hit.fraction;
  });
  first.point = (first.point - lift) + target.origin;
  return first;
}

}  // namespace circlide
