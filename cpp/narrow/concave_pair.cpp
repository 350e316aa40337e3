#include "narrow/concave_pair.hpp"

#include <array>

#include "narrow/convex_pair.hpp"
#include "narrow/plain_pairs.hpp"
#include "narrow/shape_circle.hpp"
#include "shapes/curves.hpp"
#include "shapes/cut.hpp"
#include "shapes/outline.hpp"

// A shape is taken as convex pieces: its convex parts whole, and each edge of its other polygons. If no two pieces
// overlap, the outlines do not cross, and the shapes overlap only where one lies buried in the other.

namespace circlide {
namespace {

struct Piece {
  Fan fan;
  Box box;
  const Part* part;
};

void walkPieces(Shape& shape, Search& search, Callback<void(const Piece&)> visit) {
  shape.partIndex.walk(search, [&](u32 index) {
    const Part& part = shape.parts[index];
    if (part.cornerCount > 0) {
      visit({{&shape.corners[part.firstCorner], part.cornerCount}, part.box, &part});
      return;
    }
    part.surface.walk(shape.nodes, search, [&](u32 begin, u32 end) {
      for (u32 at = begin; at < end; ++at) {
        const Edge& edge = shape.edges[at];
        if (!search.reaches(search.rank(edge.box()))) continue;
        std::array<Corner, 4> corners;
        visit({fanOf(edge, corners), edge.box(), &part});
      }
    });
  });
}

double plainGap(const Part& a, const Part& b) {
  if (a.kind == PartKind::Circle) {
    return b.kind == PartKind::Circle ? gapOf(a.circle(), b.circle()) : meet(b.plain, a.circle()).gap;
  }
  return (b.kind == PartKind::Circle ? meet(a.plain, b.circle()) : meet(a.plain, b.plain)).gap;
}

/// Looks for a point of `inner`, moved by `offset` into `outer`'s coordinates, that is inside `outer`.
class BurialTest {
 public:
  BurialTest(Shape& outer, Shape& inner, Vec offset)
      : outer_(outer), inner_(inner), offset_(offset), probe_(kProbeSeams * (outer.seam + inner.seam)) {}

  /// `touching` says whether the outlines may meet. If they do not, one point speaks for a whole run of edges.
  bool run(bool touching) {
    Search search = Search::near(outer_.box.moved(-offset_), probe_);
    Vec runEnd{kInfinity, kInfinity};
    inner_.walkEdges(&Part::surface, search, [&](const Part&, u32 index) {
      Edge edge = inner_.edges[index];
      edge.a += offset_;
      edge.b += offset_;
      edge.centre += offset_;
      if (!touching) {
        if (!same(edge.a, runEnd) && outer_.contains(edge.a)) found(edge.a);
        runEnd = edge.b;
      } else {
        tryPieces(edge);
      }
      if (buried_) search.stop();
    });
    return buried_;
  }

  Vec point{};

 private:
  void found(Vec where) {
    buried_ = true;
    point = where;
  }

  void tryPieces(Edge edge) {
    if (!edge.isArc) edge.radius = 0;
    Search near = Search::near(edge.box(), probe_);
    cuts().clear();
    outer_.walkEdges(&Part::rings, near,
                     [&](const Part&, u32 other) { addCuts(edge, outer_.edges[other], probe_, cuts()); });
    forEachPiece(edge, cuts(), probe_, [&](const Edge&, Vec middle, Vec normal) {
      // Inside on both sides is inside, seam or not. On a shared edge it matters whether both fill the same side.
      int sidesInside = 0;
      for (const double side : {probe_, -probe_}) {
        const Vec beside = middle + normal * side;
        if (outer_.contains(beside) && (++sidesInside == 2 || inner_.contains(beside - offset_))) found(middle);
      }
    });
  }

  Array<double>& cuts() { return inner_.cuts; }

  Shape& outer_;
  Shape& inner_;
  Vec offset_{};
  double probe_;
  bool buried_ = false;
};

class Pair {
 public:
  Pair(Shape& a, Shape& b) : a_(a), b_(b), slack_(kProbeSeams * (a.seam + b.seam)) {}

  /// With `b` moved by `push`. An overlap gives some negative gap, not yet the depth.
  Meeting measure(Vec push, Detail detail) {
    const Vec offset = (b_.origin - a_.origin) + push;
    Meeting best;
    Search inA = Search::near(b_.box.moved(offset), detail == Detail::Sign ? slack_ : kInfinity);
    walkPieces(a_, inA, [&](const Piece& pieceA) {
      Search inB = Search::near(pieceA.box.moved(-offset), inA.limit);
      walkPieces(b_, inB, [&](const Piece& pieceB) {
        Meeting meeting = meet(pieceA.fan, pieceB.fan, offset, max(detail, Detail::Gap));
        if (isZero(push) && pieceA.part->isPlain() && pieceB.part->isPlain()) {
          meeting.gap = plainGap(*pieceA.part, *pieceB.part);
        }
        if (meeting.gap < best.gap) best = meeting;
        inA.limit = inB.limit = min(inB.limit, max(best.gap, 0.0) + slack_);
        if (best.gap < 0 && detail == Detail::Sign) inA.limit = inB.limit = -1;
        if (meeting.gap < 0 && detail != Detail::Sign) suggest(meeting.normal);
      });
    });
    if (best.gap < 0) return best;
    for (const bool aIsOuter : {true, false}) {
      BurialTest test(aIsOuter ? a_ : b_, aIsOuter ? b_ : a_, aIsOuter ? offset : -offset);
      if (test.run(best.gap <= slack_)) return {-slack_, best.normal, aIsOuter ? test.point : test.point + offset};
    }
    return best;
  }

  /// Replaces the gap and normal of an overlap with the shortest push found along a few likely directions.
  void findPush(Meeting& overlap) {
    const Box boxB = b_.box.moved(b_.origin - a_.origin);
    suggest(overlap.normal);
    suggest(-overlap.normal);
    for (const Vec axis : {Vec{1, 0}, Vec{-1, 0}, Vec{0, 1}, Vec{0, -1}}) directions_[directionCount_++] = axis;

    const double first = max(-overlap.gap, slack_);
    const double clear = length(a_.box.joined(boxB).size()) + slack_;
    // All directions advance together, so the first round in which one is free holds the shortest.
    double blocked = 0;
    double free = min(first, clear);
    while (!keepFree(free) && free < clear) {
      blocked = free;
      free = min(max(2 * free, clear / 1024), clear);
    }
    // Touching pieces usually give the exact answer at once, which one more try confirms.
    if (blocked == 0 && !keepFree(free - slack_)) blocked = free;
    for (int halving = 0; halving < 40 && free - blocked > slack_; ++halving) {
      const double middle = (blocked + free) / 2;
      (keepFree(middle) ? free : blocked) = middle;
    }
    // The caller's own rounding must not undo the push.
    const double margin = a_.rounding + b_.rounding + 0x1p-50 * free;
    if (keepFree(free + margin)) free += margin;
    overlap.gap = -free;
    overlap.normal = directions_[0];
  }

 private:
  static constexpr u32 kMaxSuggestions = 8;

  void suggest(Vec direction) {
    for (u32 i = 0; i < directionCount_; ++i) {
      if (dot(directions_[i], direction) > 0.999) return;
    }
    if (directionCount_ < kMaxSuggestions) directions_[directionCount_++] = direction;
  }

  /// If some directions are free at this distance, drops the others and returns true.
  bool keepFree(double distance) {
    u32 kept = 0;
    for (u32 i = 0; i < directionCount_; ++i) {
      if (measure(directions_[i] * distance, Detail::Sign).gap >= 0) directions_[kept++] = directions_[i];
    }
    if (kept > 0) directionCount_ = kept;
    return kept > 0;
  }

  Shape& a_;
  Shape& b_;
  double slack_;
  std::array<Vec, kMaxSuggestions + 4> directions_;
  u32 directionCount_ = 0;
};

}  // namespace

Meeting meetConcave(Shape& a, Shape& b, Detail detail) {
  Pair pair(a, b);
  Meeting meeting = pair.measure({}, detail);
  if (meeting.gap < 0 && detail != Detail::Sign) pair.findPush(meeting);
  return meeting;
}

}  // namespace circlide
