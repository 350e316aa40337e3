#include "narrow/hollow.hpp"

#include "narrow/shape_circle.hpp"
#include "shapes/cut.hpp"
#include "shapes/outline.hpp"

namespace circlide {
namespace {

Edge movedBy(Edge edge, Vec shift) {
  edge.a += shift;
  edge.b += shift;
  edge.centre += shift;
  return edge;
}

/// The sides of `shape` on which some piece of `edge`, in its coordinates, lies.
struct Sides {
  bool inside = false;
  bool outside = false;
};

Sides sidesOf(const Edge& edge, Shape& shape, Array<double>& cuts) {
  const double slack = kProbeSeams * shape.seam;
  Search search = Search::near(edge.box(), slack);
  cuts.clear();
  shape.walkEdges(&Part::rings, search,
                  [&](const Part&, u32 other) { addCuts(edge, shape.edges[other], slack, cuts); });
  Sides sides;
  forEachPiece(edge, cuts, slack, [&](const Edge&, Vec middle, Vec normal) {
    const bool left = shape.contains(middle + normal * slack);
    if (left == shape.contains(middle - normal * slack)) (left ? sides.inside : sides.outside) = true;
  });
  return sides;
}

}  // namespace

Meeting meetOutline(Shape& shape, const Circle& circle, double limit) {
  const Meeting centre = meet(shape, {circle.centre, 0}, Detail::Gap, limit + circle.radius);
  if (std::abs(centre.gap) == kInfinity) return {};
  return {std::abs(centre.gap) - circle.radius, centre.gap < 0 ? -centre.normal : centre.normal,
          circle.centre - centre.normal * centre.gap};
}

Hit sweepOutline(const Circle& circle, Vec motion, Shape& target) {
  if (isZero(motion)) return {};
  const Circle local{circle.centre - target.origin, circle.radius};
  Hit first;
  Search search = Search::along(local.box().grown(target.seam), motion);
  walkOutline(target, search, [&](u32 edge) {
    const Hit hit = sweepBothSides(local, motion, target.edges[edge], target.seam);
    if (hit.fraction >= first.fraction) return;
    first = hit;
    search.limit = hit.fraction;
  });
  first.point += target.origin;
  return first;
}

bool overlapsOutline(Shape& solid, Shape& hollow) {
  const Vec offset = hollow.origin - solid.origin;
  Array<double> cuts;
  Search search = Search::near(solid.box.moved(-offset), hollow.seam);
  walkOutline(hollow, search, [&](u32 edge) {
    if (sidesOf(movedBy(hollow.edges[edge], offset), solid, cuts).inside) search.stop();
  });
  if (search.limit < 0) return true;

  // A segment has no inside for the outline to be in, but may cross it.
  search = Search::near(hollow.box.moved(offset), solid.seam);
  solid.walkEdges(&Part::rings, search, [&](const Part&, u32 edge) {
    const Sides sides = sidesOf(movedBy(solid.edges[edge], -offset), hollow, cuts);
    if (sides.inside && sides.outside) search.stop();
  });
  return search.limit < 0;
}

}  // namespace circlide
