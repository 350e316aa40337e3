#include "world/queries.hpp"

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

void Queries::walkBalls(Search& search, const Layers& layers, Callback<void(u32)> visit) {
  balls.refresh(
      scene_.balls.size(), [&](u32 index) { return scene_.balls[index].layer; },
      [&](u32 index) { return scene_.balls[index].circle().box(); });
  balls.walk(search, layers, visit);
}

void Queries::walk(Search& search, const Filter& filter, Callback<void(const Body&, u32, const Obstacle*)> visit) {
  walkBalls(search, filter.layers, [&](u32 index) {
    if (scene_.balls[index].id != filter.except) visit(scene_.balls[index], index, nullptr);
  });
  obstacles.refresh(
      scene_.obstacles.size(), [&](u32 index) { return scene_.obstacles[index].layer; },
      [&](u32 index) { return boxOfObstacle(index); });
  obstacles.walk(search, filter.layers, [&](u32 index) {
    const Obstacle& obstacle = scene_.obstacles[index];
    if (obstacle.id != filter.except) visit(obstacle, index, &obstacle);
  });
}

double Queries::gapTo(Vec point, u32 index, const Obstacle* obstacle, Detail detail, double limit) const {
  if (obstacle == nullptr) return gapOf(scene_.balls[index].circle(), {point, 0});
  return obstacle->meet(obstacle->placed, {point, 0}, detail, limit).gap;
}

u32 Queries::pick(Vec point, const Filter& filter) {
  u32 id = kNone;
  u32 topmost = 0;
  Search search = Search::near(Box::at(point));
  walk(search, filter, [&](const Body& body, u32 index, const Obstacle* obstacle) {
    const u32 height = index + (obstacle == nullptr ? 1U << 31 : 0);
    if (height < topmost || gapTo(point, index, obstacle, Detail::Sign, 0) > 0) return;
    id = body.id;
    topmost = height;
  });
  return id;
}

u32 Queries::nearest(Vec point, const Filter& filter) {
  u32 id = kNone;
  double least = kInfinity;
  Search search = Search::near(Box::at(point), kInfinity);
  walk(search, filter, [&](const Body& body, u32 index, const Obstacle* obstacle) {
    const double gap = gapTo(point, index, obstacle, Detail::Gap, search.limit);
    if (gap == kInfinity || gap > least || (gap == least && body.id > id)) return;
    id = body.id;
    least = gap;
    search.limit = greater(gap, 0.0) * (1 + kFilter);
  });
  return id;
}

bool Queries::overlapsProbe(const Obstacle& obstacle, const Tape& probe) {
  const bool hasMoved = !isZero(obstacle.placed.shift) || obstacle.placed.angle != 0;
  if (hasMoved) {
    localise(probe, obstacle.placed, localNumbers_);
    Tape tape(localNumbers_.data());
    prepare(localProbe_, tape);
  }
  Shape& local = hasMoved ? localProbe_ : probe_;
  return obstacle.hollow ? overlapsOutline(local, *obstacle.shape) : meet(local, *obstacle.shape, Detail::Sign).gap < 0;
}

void Queries::overlapping(Tape& tape, const Filter& filter) {
  found.clear();
  const Tape probe = tape;
  prepare(probe_, tape);
  if (probe_.parts.empty()) return;
  Search search = Search::near(probe_.worldBox(), probe_.seam);
  walk(search, filter, [&](const Body& body, u32 index, const Obstacle* obstacle) {
    const bool overlaps = obstacle == nullptr ? meet(probe_, scene_.balls[index].circle(), Detail::Sign).gap < 0
                                              : overlapsProbe(*obstacle, probe);
    if (overlaps) found.push(body.id);
  });
}

u32 Queries::raycast(Vec from, Vec to, const Filter& filter, Hit& hit) {
  u32 id = kNone;
  hit = {};
  Search search = Search::along(Box::at(from), to - from);
  walk(search, filter, [&](const Body& body, u32 index, const Obstacle* obstacle) {
    const Hit tried = obstacle == nullptr ? sweep({from, 0}, search.motion, scene_.balls[index].circle())
                                          : obstacle->sweep(obstacle->placed, {from, 0}, search.motion);
    if (tried.fraction > search.limit || (tried.fraction == hit.fraction && body.id > id)) return;
    id = body.id;
    hit = tried;
    search.limit = hit.fraction;
  });
  return id;
}

}  // namespace circlide
