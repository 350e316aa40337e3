#include "narrow/shape_circle.hpp"

#include "math/exact.hpp"
#include "narrow/plain_pairs.hpp"
#include "shapes/outline.hpp"

namespace circlide {
namespace {

/// The gap to an edge from outside, with an exact sign.
double exactGap(const Edge& edge, const Circle& circle) {
  const Vec centre = circle.centre;
  const double thickness = edge.thickness();
  if (edge.isArc && edge.spans(centre - edge.centre)) {
    if (pointGap(edge.centre, centre, edge.radius, 0) >= 0) {
      return pointGap(edge.centre, centre, edge.radius, circle.radius);
    }
    return -pointGap(edge.centre, centre, edge.radius, 0) - circle.radius;
  }
  const Vec chord = edge.b - edge.a;
  if (edge.isArc || dot(centre - edge.a, chord) <= 0 || dot(centre - edge.b, chord) >= 0) {
    return min(pointGap(edge.a, centre, thickness, circle.radius), pointGap(edge.b, centre, thickness, circle.radius));
  }
  const Vec normal = sideOf(edge.a, edge.b, centre) < 0 ? -outward(chord) : outward(chord);
  return lineGap(normal, edge.a, centre, thickness, circle.radius);
}

/// The circle, in the shape's coordinates, against the nearest of some edges within `reach` of its centre. The point
/// is the nearest one on them. With none in reach the gap is infinite, and negative when the centre is `inside`.
Meeting meetEdges(const Shape& shape, const BoxTree& edges, const Circle& circle, bool inside, double reach) {
  struct {
    double squared = kInfinity;
    const Edge* edge = nullptr;
    Vec point{};
  } nearest;
  const double slack = shape.seam + kFilter * circle.radius;
  Search search = Search::near(Box::at(circle.centre), reach + slack);
  edges.walk(shape.nodes, search, [&](u32 begin, u32 end) {
    for (const Edge* edge = shape.edges.data() + begin; edge != shape.edges.data() + end; ++edge) {
      const Vec point = edge->nearestTo(circle.centre);
      const double squared = dot(circle.centre - point, circle.centre - point);
      if (squared < nearest.squared) nearest = {squared, edge, point};
    }
    search.limit = min(search.limit, std::sqrt(nearest.squared));
  });
  if (nearest.edge == nullptr) return {inside ? -kInfinity : kInfinity, {1, 0}, circle.centre};

  const Edge& edge = *nearest.edge;
  const double distance = std::sqrt(nearest.squared);
  const Vec away = inside ? nearest.point - circle.centre : circle.centre - nearest.point;
  Vec normal = unit(away);
  // Close to an edge the direction to it is mostly rounding, but its own normal is not.
  if (distance <= shape.rounding || (!same(nearest.point, edge.a) && !same(nearest.point, edge.b))) {
    normal = edge.normalAt(nearest.point);
    if (distance > shape.rounding && dot(normal, away) < 0) normal = -normal;
  }
  double gap = (inside ? -distance : distance) - edge.thickness() - circle.radius;
  if (std::abs(gap) <= slack) {
    const Circle tried{circle.centre, inside ? 0 : circle.radius};
    double least = exactGap(edge, tried);
    search.limit = distance + slack;
    edges.walk(shape.nodes, search, [&](u32 begin, u32 end) {
      for (u32 index = begin; index < end; ++index) least = min(least, exactGap(shape.edges[index], tried));
    });
    gap = inside ? -least - circle.radius : least;
  }
  return {gap, normal, nearest.point + normal * edge.thickness()};
}

Meeting meetPart(const Shape& shape, const Part& part, const Circle& circle, Detail detail, double reach) {
  if (part.isPlain()) {
    Meeting meeting = part.kind == PartKind::Circle ? meet(part.circle(), circle) : meet(part.plain, circle);
    meeting.point = (circle.centre - shape.origin) - meeting.normal * (meeting.gap + circle.radius);
    return meeting;
  }
  const Circle local{circle.centre - shape.origin, circle.radius};
  const bool inside = !part.isRound() && shape.contains(part, local.centre);
  if (inside && detail == Detail::Sign && circle.radius > 0) return {-kInfinity, {1, 0}, local.centre};
  if (inside) reach = detail == Detail::Sign ? 0 : kInfinity;
  return meetEdges(shape, part.surface, local, inside, reach);
}

/// The centre is in or on a part, whose nearest point may be a seam rather than the outline.
Meeting pastSeams(Shape& shape, const Circle& circle, Meeting ofPart) {
  const double probe = kProbeSeams * shape.seam;
  if (!shape.contains(ofPart.point + ofPart.normal * probe)) return ofPart;
  const BoxTree& outline = outlineOf(shape);
  Meeting ofOutline = meetEdges(shape, outline, {circle.centre - shape.origin, circle.radius}, true, kInfinity);
  if (ofOutline.gap == -kInfinity) return ofPart;
  // On the outline itself the part's gap is exact, while the outline's cut points are rounded.
  if (ofOutline.gap + circle.radius >= -2 * probe) ofOutline.gap = ofPart.gap;
  return ofOutline;
}

}  // namespace

Meeting meet(Shape& shape, const Circle& circle, Detail detail, double limit) {
  const double slack = shape.seam + kFilter * circle.radius;
  const Vec centre = circle.centre - shape.origin;
  if (detail == Detail::Sign) limit = 0;
  Meeting best;
  Search search = Search::near(Box::at(centre), (limit + circle.radius) * (1 + kFilter) + slack);
  shape.partIndex.walk(search, [&](u32 index) {
    const Meeting meeting = meetPart(shape, shape.parts[index], circle, detail, search.limit);
    if (meeting.gap >= best.gap) return;
    best = meeting;
    search.limit = min(search.limit, max(best.gap + circle.radius, 0.0) * (1 + kFilter) + slack);
    if (detail == Detail::Sign && best.gap < 0) search.stop();
  });
  if (search.limit < 0 || best.gap == kInfinity) return best;

  const bool seamless = shape.parts.size() == 1 && shape.parts[0].kind != PartKind::Polygon;
  if (!seamless && best.gap + circle.radius <= shape.seam) best = pastSeams(shape, circle, best);
  best.point = best.gap < -2 * circle.radius ? circle.centre : best.point + shape.origin;
  return best;
}

}  // namespace circlide
