#include "shapes/shape.hpp"

#include "math/exact.hpp"

namespace circlide {
namespace {

/// An edge's share of the winding number: its chord's crossing of the ray from `point` along x, and for an arc 1 more
/// between the chord and itself.
int windingOf(const Edge& edge, Vec point) {
  const bool belowA = edge.a.y <= point.y;
  const bool crosses = belowA != (edge.b.y <= point.y);
  if (!crosses && !edge.isArc) return 0;
  double side = sideOf(edge.a, edge.b, point);
  // A point on the chord counts as lying a little further along x, and far less along y, as the ray test has it.
  if (side == 0) side = edge.a.y != edge.b.y ? edge.b.y - edge.a.y : edge.a.x - edge.b.x;
  int winding = 0;
  if (crosses && belowA == (side < 0)) winding = belowA ? 1 : -1;
  if (edge.isArc && side > 0 && pointGap(edge.centre, point, edge.radius, 0) < 0) ++winding;
  return winding;
}

}  // namespace

Shape::Cover Shape::coverOf(const Part& part, Vec point) const {
  struct {
    Cover cover{false, false};
    u32 ring = 0;
    int winding = 0;

    void closeRing() {
      if (winding != 0) (ring == 0 ? cover.byOuter : cover.byHole) = true;
      winding = 0;
    }
  } count;
  Search ray = Search::near({point, {part.box.high.x, point.y}});
  part.rings.walk(nodes, ray, [&](u32 begin, u32 end) {
    for (const Edge* edge = edges.data() + begin; edge != edges.data() + end; ++edge) {
      if (edge->ring != count.ring) {
        count.closeRing();
        count.ring = edge->ring;
      }
      count.winding += windingOf(*edge, point);
    }
  });
  count.closeRing();
  return count.cover;
}

bool Shape::contains(const Part& part, Vec point) const {
  if (!part.box.meets(Box::at(point))) return false;
  if (part.isRound()) {
    const Edge& core = edges[part.surface.first];
    return length(point - core.nearestTo(point)) < core.radius;
  }
  const Cover cover = coverOf(part, point);
  return cover.byOuter && !cover.byHole;
}

bool Shape::contains(Vec point) {
  Search search = Search::near(Box::at(point));
  partIndex.walk(search, [&](u32 index) {
    if (contains(parts[index], point)) search.stop();
  });
  return search.limit < 0;
}

void Shape::walkEdges(BoxTree Part::* kind, Search& search, Callback<void(const Part&, u32)> visit) {
  partIndex.walk(search, [&](u32 index) {
    const Part& part = parts[index];
    (part.*kind).walk(nodes, search, [&](u32 begin, u32 end) {
      for (u32 edge = begin; edge < end; ++edge) {
        if (search.reaches(search.rank(edges[edge].box().grown(rounding)))) visit(part, edge);
      }
    });
  });
}

void Shape::findTolerances() {
  // The caps keep whole pixels distinct in shapes that are huge or far away.
  constexpr double kMost = 0x1p-12;
  rounding = seam = 0;
  if (parts.empty()) return;
  rounding = 0x1p-49 * box.magnitude() + min(0x1p-50 * largestAxis(origin), kMost);
  seam = rounding + min(0x1p-34 * largestAxis(box.size()), kMost);
}

void Shape::moveBy(Vec shift) {
  origin += shift;
  for (Part& part : parts) {
    part.plain.x.origin += shift.x;
    part.plain.y.origin += shift.y;
  }
  findTolerances();
}

BoxTree Shape::indexEdges(u32 first) {
  return BoxTree::build(nodes, first, edges.size() - first, [&](u32 edge) { return edges[edge].box(); });
}

}  // namespace circlide
