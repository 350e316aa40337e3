#include "shapes/mass.hpp"

#include "shapes/cut.hpp"
#include "shapes/outline.hpp"

// By Green's theorem, an integral over a shape is a sum over its outline: of the triangle from a reference point to
// each edge's chord, and of the sliver between an arc and its chord.

namespace circlide {
namespace {

/// The integrals of 1, of the position, and of its square.
struct Moments {
  void addTriangle(Vec a, Vec b, Vec c) {
    const double size = cross(b - a, c - a) / 2;
    const Vec sum = a + b + c;
    area += size;
    first += sum * (size / 3);
    second += size * (dot(a, a) + dot(b, b) + dot(c, c) + dot(sum, sum)) / 12;
  }

  /// An arc's sliver is a triangle and the slivers of its two halves, which are an eighth of it each. The last are
  /// taken as those of a parabola, which are 4/3 of their triangles.
  void addSliver(const Edge& arc, Vec reference, int halvings) {
    const Vec middle = arc.at(0.5);
    const Vec top = halvings > 0 ? middle : middle + (middle - (arc.a + arc.b) / 2) / 3;
    addTriangle(arc.a - reference, top - reference, arc.b - reference);
    if (halvings == 0) return;
    addSliver({arc.a, middle, arc.centre, arc.radius, 0, true}, reference, halvings - 1);
    addSliver({middle, arc.b, arc.centre, arc.radius, 0, true}, reference, halvings - 1);
  }

  double area = 0;
  Vec first{};
  double second = 0;
};

/// Leaves an error of about 1e-9 of a circle's area.
constexpr int kHalvings = 5;

/// Visits the pieces of a part's ring that bound the union. Of two that coincide, the earlier part's is taken.
void forEachOuterPiece(Shape& shape, u32 index, Callback<void(const Edge&)> visit) {
  const double slack = kProbeSeams * shape.seam;
  const auto isCovered = [&](Vec point, u32 before) {
    Search search = Search::near(Box::at(point));
    shape.partIndex.walk(search, [&](u32 other) {
      if (other < before && other != index && shape.contains(shape.parts[other], point)) search.stop();
    });
    return search.limit < 0;
  };
  const Part& part = shape.parts[index];
  for (u32 at = part.rings.first; at < part.rings.end(); ++at) {
    const Edge& edge = shape.edges[at];
    Search search = Search::near(edge.box(), slack);
    shape.walkEdges(&Part::rings, search, [&](const Part& owner, u32 other) {
      if (&owner != &part) addCuts(edge, shape.edges[other], slack, shape.cuts);
    });
    forEachPiece(edge, shape.cuts, slack, [&](const Edge& piece, Vec middle, Vec normal) {
      if (!isCovered(middle + normal * slack, kNone) && !isCovered(middle - normal * slack, index)) visit(piece);
    });
  }
}

}  // namespace

MassProperties massOf(Shape& shape) {
  const Vec reference = shape.box.centre();
  Moments moments;
  double perimeter = 0;
  shape.cuts.clear();
  for (u32 index = 0; index < shape.parts.size(); ++index) {
    forEachOuterPiece(shape, index, [&](const Edge& piece) {
      moments.addTriangle(Vec{}, piece.a - reference, piece.b - reference);
      perimeter += length(piece.b - piece.a);
      if (piece.isArc) moments.addSliver(piece, reference, kHalvings);
    });
  }
  // What rounding leaves of a symmetric shape's offset is dropped, so that whole numbers stay whole.
  Vec offset = moments.first / moments.area;
  offset = magnitude(offset) < 0x1p-40 * shape.box.size() ? Vec{} : offset;
  return {moments.area, shape.origin + (reference + offset), moments.second - moments.area * dot(offset, offset),
          perimeter};
}

}  // namespace circlide
