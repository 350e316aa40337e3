#pragma once

#include "containers/archive.hpp"
#include "containers/box_index.hpp"
#include "shapes/edge.hpp"
#include "shapes/plain.hpp"

namespace circlide {

/// A convex shape is a fan of corners. Each is an arc (a vertex, with radius 0) that faces every direction from the
/// previous corner's normal to its own; straight sides join them.
struct Corner {
  Vec centre{};
  double radius;
  /// Of any length, so that whole numbers stay whole.
  Vec normal{};
  /// `quarterTurns(normal)`.
  double angle;
};

struct Fan {
  const Corner* corners;
  u32 count;
};

enum class PartKind : u8 { Circle, PlainRect, Capsule, Convex, Polygon };

/// One member of a union.
struct Part {
  PartKind kind = PartKind::Convex;
  Box box;
  /// As given, in world coordinates, for the exact tests. A circle is a rectangle of no size and a radius.
  PlainRect plain;
  double radius = 0;
  /// Closed rings of thin edges, which decide what is inside.
  BoxTree rings;
  /// The edges that distances are measured to: the rings, one thick edge, or what holes leave of the rings.
  BoxTree surface;
  u32 firstCorner = 0;
  /// 0 for a polygon that is not convex, and kNone for one that has not been looked at.
  u32 cornerCount = 0;

  [[nodiscard]] bool isPlain() const { return kind <= PartKind::PlainRect; }
  [[nodiscard]] bool isRound() const { return kind == PartKind::Circle || kind == PartKind::Capsule; }
  [[nodiscard]] Circle circle() const { return {{plain.x.origin, plain.y.origin}, radius}; }
};

/// A prepared union of parts. Everything in it but `Part::plain` is relative to `origin`, so precision does not depend
/// on where the shape lies. What only some questions need is worked out when first asked for.
struct Shape {
  /// Whether a point is inside. On the outline itself the answer may be either.
  [[nodiscard]] bool contains(Vec point);
  [[nodiscard]] bool contains(const Part& part, Vec point) const;

  /// The winding of a part's outer ring is not 0 at the point, and whether one of its holes covers it.
  struct Cover {
    bool byOuter;
    bool byHole;
  };
  [[nodiscard]] Cover coverOf(const Part& part, Vec point) const;

  /// Visits the edges of one kind (`&Part::rings` or `&Part::surface`) that the search may reach.
  void walkEdges(BoxTree Part::* kind, Search& search, Callback<void(const Part&, u32)> visit);

  /// Indexes the edges from `first` to the last.
  BoxTree indexEdges(u32 first);

  /// Sets `rounding` and `seam` from `origin` and `box`.
  void findTolerances();

  void moveBy(Vec shift);

  [[nodiscard]] Box worldBox() const {
    return box.moved(origin).grown(0x1p-50 * (largestAxis(origin) + box.magnitude()));
  }
  /// With room for the seam, and empty if there are no parts.
  [[nodiscard]] Box searchBox() const { return parts.empty() ? Box{} : worldBox().grown(seam); }

  void archive(Archive& copy) {
    copy(origin, box, rounding, seam, parts, partIndex, edges, corners, nodes, outline, hasOutline);
  }

  Vec origin{};
  Box box;
  /// A bound on the rounding in the shape's coordinates, in px.
  double rounding = 0;
  /// Parts closer than this, in px, are joined, so that rounding opens no crack between them.
  double seam = 0;

  Array<Part> parts;
  BoxIndex partIndex;
  Array<Edge> edges;
  Array<Corner> corners;
  Array<Box> nodes;

  /// The outline of the union, once `hasOutline`; see outline.hpp.
  BoxTree outline;
  bool hasOutline = false;
  /// Scratch for cutting edges.
  Array<double> cuts;
};

}  // namespace circlide
