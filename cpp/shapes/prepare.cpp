#include "shapes/prepare.hpp"

#include <array>
#include <utility>

#include "math/functions.hpp"
#include "shapes/curves.hpp"
#include "shapes/outline.hpp"

namespace circlide {
namespace {

class Builder {
 public:
  Builder(Shape& shape, Tape& tape) : shape_(shape), tape_(tape) {}

  void addPart() {
    part_ = {};
    part_.firstCorner = shape_.corners.size();
    const u32 firstEdge = shape_.edges.size();
    const Tag tag = tape_.tag();
    const Vec at = tape_.vec();
    if (tag == Tag::Polygon) {
      addPolygon(at);
    } else {
      chooseOrigin(at);
      addConvex(tag, at);
    }
    part_.surface = part_.rings = shape_.indexEdges(firstEdge);
    for (u32 edge = firstEdge; tag != Tag::Polygon && edge < shape_.edges.size(); ++edge) {
      part_.box = part_.box.joined(shape_.edges[edge].box());
    }
    if (part_.isRound()) {
      const Corner* corners = &shape_.corners[part_.firstCorner];
      part_.surface = {shape_.edges.size(), 1, 0, 0};
      shape_.edges.push(Edge::segment(corners[0].centre, corners[2].centre, corners[0].radius));
      part_.box = shape_.edges.back().box();
    }
    shape_.box = shape_.box.joined(part_.box);
    shape_.parts.push(part_);
  }

 private:
  /// A multiple of 2^20 px, so that it is 0 on any page and whole numbers stay whole.
  void chooseOrigin(Vec near) {
    if (shape_.parts.empty()) shape_.origin = __builtin_elementwise_rint(near * 0x1p-20) * 0x1p20;
  }

  void addConvex(Tag tag, Vec at) {
    Vec shift = at - shape_.origin;
    double angle = 0;
    if (tag == Tag::Circle) {
      const double radius = tape_.number();
      addRound(at, shift, shift, radius);
      shift = {};
    } else if (tag == Tag::Capsule) {
      const Vec end = tape_.vec() - shape_.origin;
      addRound(at, shift, end, tape_.number());
      shift = {};
    } else {
      const Vec size = tape_.vec();
      angle = tape_.number();
      if (tag == Tag::Ellipse && size.x == size.y) {
        addRound(at, {}, {}, size.x);
        angle = 0;
      } else if (tag == Tag::Ellipse) {
        for (u32 quadrant = 0; quadrant < 4; ++quadrant) addQuadrant(shape_.corners, {}, size, quadrant);
      } else {
        const Vec pivot = angle == 0 ? Vec{} : size * 0.5;
        if (!addRect(-pivot, size, tag == Tag::RoundedRect) && angle == 0) {
          part_.kind = PartKind::PlainRect;
          part_.plain = {Span::of(at.x, size.x), Span::of(at.y, size.y)};
        }
        shift += pivot;
      }
    }
    const Vec turn = turnOf(angle);
    part_.cornerCount = shape_.corners.size() - part_.firstCorner;
    Corner* corners = &shape_.corners[part_.firstCorner];
    for (Corner* corner = corners; corner != shape_.corners.end(); ++corner) {
      corner->centre = turned(corner->centre, turn) + shift;
      corner->normal = turned(corner->normal, turn);
      corner->angle = quarterTurns(corner->normal);
    }
    addEdgesOf({corners, part_.cornerCount}, shape_.edges);
  }

  void addRound(Vec at, Vec start, Vec end, double radius) {
    part_.kind = same(start, end) ? PartKind::Circle : PartKind::Capsule;
    part_.plain = {{at.x}, {at.y}};
    part_.radius = radius;
    Vec normal = same(start, end) ? Vec{-1, 0} : start - end;
    for (int corner = 0; corner < 4; ++corner) {
      shape_.corners.push({corner < 2 ? start : end, radius, normal, 0});
      normal = -outward(normal);
    }
  }

  /// Returns whether any corner is rounded.
  bool addRect(Vec from, Vec size, bool hasRadii) {
    std::array<Vec, 4> radii{};
    for (u32 corner = 0; hasRadii && corner < 4; ++corner) {
      // A negative size mirrors the corners: left with right (0-1, 2-3), or top with bottom (0-3, 1-2).
      radii[corner ^ (size.x < 0 ? 1 : 0) ^ (size.y < 0 ? 3 : 0)] = tape_.vec();
    }
    const Box box = Box::spanning(from, from + size);
    // Radii that do not fit shrink together, by room / wanted at the tightest side.
    double room = 1;
    double wanted = 1;
    for (u32 side = 0; side < 4; ++side) {
      const u32 axis = side % 2;
      const double sum = radii[side][axis] + radii[(side + 1) % 4][axis];
      if (std::abs(size[axis]) * wanted < room * sum) {
        room = std::abs(size[axis]);
        wanted = sum;
      }
    }
    bool rounded = false;
    for (u32 corner = 0; corner < 4; ++corner) {
      Vec fitted = radii[corner] * room / wanted;
      if (fitted.x == 0 || fitted.y == 0) fitted = {};
      rounded = rounded || fitted.x > 0;
      const Vec centre{corner == 0 || corner == 3 ? box.low.x + fitted.x : box.high.x - fitted.x,
                       corner < 2 ? box.low.y + fitted.y : box.high.y - fitted.y};
      addQuadrant(shape_.corners, centre, fitted, (corner + 2) % 4);
    }
    return rounded;
  }

  void addPolygon(Vec at) {
    part_.kind = PartKind::Polygon;
    const Vec turn = turnOf(tape_.number());
    const u32 rings = tape_.count();
    part_.cornerCount = rings == 1 ? kNone : 0;
    for (u32 ring = 0; ring < rings; ++ring) {
      const u32 points = tape_.count();
      const Vec firstPoint = turned(tape_.vec(), turn);
      if (ring == 0) chooseOrigin(firstPoint + at);
      const Vec shift = at - shape_.origin;
      const Vec start = firstPoint + shift;
      const u32 firstEdge = shape_.edges.size();
      shape_.edges.resize(firstEdge + points);
      Edge* const begin = &shape_.edges[firstEdge];
      Edge* end = begin;
      Box box = part_.box;
      Vec from = start;
      double area = 0;
      for (u32 point = 1; point <= points; ++point) {
        const Vec to = point < points ? turned(tape_.vec(), turn) + shift : start;
        if (same(to, from) && (point < points || end != begin)) continue;
        *end++ = {from, to, {}, 0, ring, false, point - 1};
        area += cross(from - start, to - start);
        box = box.joined(Box::at(to));
        from = to;
      }
      part_.box = box;
      shape_.edges.resize(firstEdge + static_cast<u32>(end - begin));
      if (area < 0) reverse(begin, end);
    }
  }

  static void reverse(Edge* begin, Edge* end) {
    for (Edge* edge = begin; edge != end; ++edge) std::swap(edge->a, edge->b);
    while (end - begin > 1) std::swap(*begin++, *--end);
  }

  Shape& shape_;
  Tape& tape_;
  Part part_;
};

}  // namespace

void prepare(Shape& shape, Tape& tape) {
  shape.parts.clear();
  shape.edges.clear();
  shape.corners.clear();
  shape.nodes.clear();
  shape.origin = {};
  shape.box = {};
  shape.hasOutline = false;

  Builder builder(shape, tape);
  for (u32 count = tape.count(); count > 0; --count) builder.addPart();
  shape.findTolerances();
  shape.partIndex.assign(shape.parts.size(), [&](u32 part) { return shape.parts[part].box.grown(shape.rounding); });
  for (Part& part : shape.parts) {
    if (part.kind == PartKind::Polygon && part.cornerCount == 0) part.surface = trimHoles(shape, part);
  }
}

}  // namespace circlide
