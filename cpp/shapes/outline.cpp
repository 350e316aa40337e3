#include "shapes/outline.hpp"

#include <stdexcept>
#include <string>
#include <utility>

#include "shapes/cut.hpp"

namespace circlide {
namespace {

enum class Verdict : u8 { Unknown, Drop, Keep, Reverse };

/// Traces one part (`alone`) or the union of all.
class Tracer {
 public:
  Tracer(Shape& shape, const Part* alone) : shape_(shape), alone_(alone), probe_(kProbeSeams * shape.seam) {}

  void trace(const Part& part) {
    // Along a ring the verdict can only change where a third edge comes near.
    Verdict standing = Verdict::Unknown;
    u32 ownCuts = 0;
    for (u32 index = part.rings.first; index < part.rings.end(); ++index) {
      const Edge edge = shape_.edges[index];
      const bool undisturbed = cut(edge, alone_) <= 3 && shape_.cuts.empty() && part.rings.count > 3;
      if (!undisturbed || (index > part.rings.first && shape_.edges[index - 1].ring != edge.ring)) {
        standing = Verdict::Unknown;
      }
      const bool wasFew = ownCuts < kFewCuts;
      ownCuts += shape_.cuts.size();
      forEachPiece(edge, shape_.cuts, probe_, [&](const Edge& piece, Vec middle, Vec normal) {
        const Verdict verdict = standing != Verdict::Unknown ? standing : judge(part, piece, middle, normal);
        if (undisturbed) standing = verdict;
        if (verdict == Verdict::Drop) return;
        shape_.edges.push(piece);
        if (verdict == Verdict::Reverse) std::swap(shape_.edges.back().a, shape_.edges.back().b);
      });
      if (wasFew && ownCuts >= kFewCuts && part.kind == PartKind::Polygon) refuseIfTangled(part);
    }
  }

  void refuseIfTangled(const Part& part) {
    u32 cuts = 0;
    for (u32 index = part.rings.first; index < part.rings.end(); ++index) {
      cut(shape_.edges[index], &part);
      cuts += shape_.cuts.size();
      if (cuts <= 2 * kMaxCrossings) continue;
      throw std::length_error(
          "A polygon crosses itself more than 20,000 times, which is the limit. The edges that start at its points " +
          pointNumber(index) + " and " + pointNumber(lastCutter_) + " are two that cross");
    }
  }

 private:
  /// Judging a piece costs far more than cutting it, so after this many cuts the crossings are counted first.
  static constexpr u32 kFewCuts = 256;

  [[nodiscard]] std::string pointNumber(u32 edge) const { return std::to_string(u32{shape_.edges[edge].firstPoint}); }

  /// Cuts an edge by those of one part, or of all, and returns how many came near it, itself included.
  u32 cut(const Edge& edge, const Part* by) {
    u32 near = 0;
    shape_.cuts.clear();
    Search search = Search::near(edge.box(), 2 * probe_);
    shape_.walkEdges(&Part::rings, search, [&](const Part& owner, u32 other) {
      if (by != nullptr && by != &owner) return;
      ++near;
      const u32 before = shape_.cuts.size();
      addCuts(edge, shape_.edges[other], 2 * probe_, shape_.cuts);
      if (shape_.cuts.size() > before) lastCutter_ = other;
    });
    return near;
  }

  bool filled(Vec point) { return alone_ != nullptr ? shape_.contains(*alone_, point) : shape_.contains(point); }

  Verdict judge(const Part& part, const Edge& piece, Vec middle, Vec normal) {
    const Vec outside = middle + normal * probe_;
    const Vec inside = middle - normal * probe_;
    if (filled(outside)) return piece.isArc || filled(inside) ? Verdict::Drop : Verdict::Reverse;
    if (part.kind != PartKind::Polygon || filled(inside)) return Verdict::Keep;
    // With nothing on either side it is a flat stretch of the outer ring, unless a hole has emptied it.
    const bool emptied = piece.ring > 0 || shape_.coverOf(part, inside).byHole || shape_.coverOf(part, outside).byHole;
    return emptied ? Verdict::Drop : Verdict::Keep;
  }

  Shape& shape_;
  const Part* alone_;
  double probe_;
  u32 lastCutter_ = 0;
};

}  // namespace

BoxTree trimHoles(Shape& shape, const Part& part) {
  const u32 first = shape.edges.size();
  Tracer(shape, &part).trace(part);
  return shape.indexEdges(first);
}

void refuseTangles(Shape& shape) {
  for (const Part& part : shape.parts) {
    const bool couldTangle = part.kind == PartKind::Polygon && u64{part.rings.count} * part.rings.count > kMaxCrossings;
    if (couldTangle) Tracer(shape, &part).refuseIfTangled(part);
  }
}

const BoxTree& outlineOf(Shape& shape) {
  if (!shape.hasOutline) {
    const u32 first = shape.edges.size();
    Tracer tracer(shape, nullptr);
    for (const Part& part : shape.parts) tracer.trace(part);
    shape.outline = shape.indexEdges(first);
    shape.hasOutline = true;
  }
  return shape.outline;
}

void walkOutline(Shape& shape, Search& search, Callback<void(u32)> visit) {
  outlineOf(shape).walk(shape.nodes, search, [&](u32 begin, u32 end) {
    for (u32 edge = begin; edge < end; ++edge) {
      if (search.reaches(search.rank(shape.edges[edge].box().grown(shape.rounding)))) visit(edge);
    }
  });
}

Box tightBoxOf(const Shape& shape) {
  Box box;
  for (const Part& part : shape.parts) {
    for (u32 index = part.surface.first; index < part.surface.end(); ++index) {
      const Edge& edge = shape.edges[index];
      box = box.joined(Box::spanning(edge.a, edge.b).grown(edge.thickness()));
      for (const Vec axis : {Vec{1, 0}, Vec{0, 1}, Vec{-1, 0}, Vec{0, -1}}) {
        if (edge.isArc && edge.spans(axis)) box = box.joined(Box::at(edge.centre + axis * edge.radius));
      }
    }
  }
  return box.moved(shape.origin);
}

}  // namespace circlide
