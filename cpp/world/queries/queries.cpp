#include "world/queries/queries.hpp"

#include "narrow/dispatch.hpp"
#include "narrow/hollow.hpp"
#include "narrow/plain_pairs.hpp"
#include "narrow/shape_circle.hpp"
#include "shapes/localise.hpp"
#include "shapes/prepare.hpp"

namespace circlide {

Filter Filter::read(Tape& tape) {
  Filter filter;
  filter.except = tape.count();
  if (tape.count() != 0) filter.layers.reset();
  for (u32 count = tape.count(); count > 0; --count) filter.layers[tape.count()] = true;
  return filter;
}

void Queries::walkBodies(Search& search, const Layers& layers, Callback<void(u32)> visit) {
  bodies.refresh(
      scene_.bodies.size(), [&](u32 index) { return scene_.bodies[index].layer; },
      [&](u32 index) { return scene_.bodies[index].circle().box(); });
  bodies.walk(search, layers, visit);
}

void Queries::walk(Search& search, const Filter& filter, Callback<void(const Candidate&)> visit) {
  constexpr u32 kBallHeight = 1U << 30;
  walkBodies(search, filter.layers, [&](u32 index) {
    const DynamicBody& body = scene_.bodies[index];
    if (body.id == filter.except) return;
    visit(body.isRigid() ? Candidate{body.id, 2 * kBallHeight + body.row, {}, &scene_.hullOf(body), poseOf(body)}
                         : Candidate{body.id, kBallHeight + body.row, body.circle()});
  });
  obstacles.refresh(
      scene_.obstacles.size(), [&](u32 index) { return scene_.obstacles[index].layer; },
      [&](u32 index) { return boxOfObstacle(index); });
  obstacles.walk(search, filter.layers, [&](u32 index) {
    const Obstacle& obstacle = scene_.obstacles[index];
    if (obstacle.id != filter.except) visit({obstacle.id, index, {}, &obstacle, obstacle.placed});
  });
}

double Queries::Candidate::gapTo(Vec point, Detail detail, double limit) const {
  return collider == nullptr ? gapOf(circle, {point, 0}) : collider->meet(pose, {point, 0}, detail, limit).gap;
}

u32 Queries::pick(Vec point, const Filter& filter) {
  u32 id = kNone;
  u32 topmost = 0;
  Search search = Search::near(Box::at(point));
  walk(search, filter, [&](const Candidate& candidate) {
    if (candidate.height < topmost || candidate.gapTo(point, Detail::Sign, 0) > 0) return;
    id = candidate.id;
    topmost = candidate.height;
  });
  return id;
}

u32 Queries::nearest(Vec point, const Filter& filter) {
  u32 id = kNone;
  double least = kInfinity;
  Search search = Search::near(Box::at(point), kInfinity);
  walk(search, filter, [&](const Candidate& candidate) {
    const double gap = candidate.gapTo(point, Detail::Gap, search.limit);
    if (gap == kInfinity || gap > least || (gap == least && candidate.id > id)) return;
    id = candidate.id;
    least = gap;
    search.limit = max(gap, 0.0) * (1 + kFilter);
  });
  return id;
}

bool Queries::overlapsProbe(const Collider& collider, const Pose& pose, const Tape& probe) {
  const bool hasMoved = !isZero(pose.shift) || pose.angle != 0;
  if (hasMoved) {
    localise(probe, pose, localNumbers_);
    Tape tape(localNumbers_.data());
    prepare(localProbe_, tape);
  }
  Shape& local = hasMoved ? localProbe_ : probe_;
  return collider.hollow ? overlapsOutline(local, *collider.shape) : meet(local, *collider.shape, Detail::Sign).gap < 0;
}

void Queries::overlapping(Tape& tape, const Filter& filter) {
  found.clear();
  const Tape probe = tape;
  prepare(probe_, tape);
  if (probe_.parts.empty()) return;
  Search search = Search::near(probe_.worldBox(), probe_.seam);
  walk(search, filter, [&](const Candidate& candidate) {
    const bool overlaps = candidate.collider == nullptr ? meet(probe_, candidate.circle, Detail::Sign).gap < 0
                                                        : overlapsProbe(*candidate.collider, candidate.pose, probe);
    if (overlaps) found.push(candidate.id);
  });
}

u32 Queries::raycast(Vec from, Vec to, const Filter& filter, Hit& hit) {
  u32 id = kNone;
  hit = {};
  Search search = Search::along(Box::at(from), to - from);
  walk(search, filter, [&](const Candidate& candidate) {
    const Hit tried = candidate.collider == nullptr
                          ? sweep({from, 0}, search.motion, candidate.circle)
                          : candidate.collider->sweep(candidate.pose, {from, 0}, search.motion);
    if (tried.fraction > search.limit || (tried.fraction == hit.fraction && candidate.id > id)) return;
    id = candidate.id;
    hit = tried;
    search.limit = hit.fraction;
  });
  return id;
}

}  // namespace circlide
