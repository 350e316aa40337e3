#include "world/queries.hpp"

#include "narrow/dispatch.hpp"
#include "narrow/plain_pairs.hpp"
#include "narrow/shape_circle.hpp"
#include "shapes/prepare.hpp"

namespace circlide {

Filter Filter::read(Tape& tape) {
  Filter filter;
  filter.except = tape.count();
  filter.anyLayer = tape.count() == 0;
  for (u32 count = tape.count(); count > 0; --count) filter.layers[tape.count()] = true;
  return filter;
}

void Queries::ballChanged(u32 index) {
  if (isIndexed_) ballIndex_.set(index, scene_.balls[index].circle().box());
}

void Queries::ballRemoved(u32 index) {
  if (isIndexed_) ballIndex_.removeAt(index);
}

void Queries::walk(Search& search, const Filter& filter,
                   Callback<void(const Body&, u32, const Circle&, Shape*)> visit) {
  if (!isIndexed_)
    ballIndex_.assign(scene_.balls.size(), [&](u32 index) { return scene_.balls[index].circle().box(); });
  isIndexed_ = true;
  ballIndex_.walk(search, [&](u32 index) {
    const Ball& ball = scene_.balls[index];
    if (filter.admits(ball)) visit(ball, index, ball.circle(), nullptr);
  });
  scene_.obstacleIndex.walk(search, [&](u32 index) {
    const Obstacle& obstacle = scene_.obstacles[index];
    if (filter.admits(obstacle)) visit(obstacle, index, {}, obstacle.shape.get());
  });
}

u32 Queries::pick(Vec point, const Filter& filter) {
  u32 id = kNone;
  u32 topmost = 0;
  Search search = Search::near(Box::at(point));
  walk(search, filter, [&](const Body& body, u32 index, const Circle& circle, Shape* shape) {
    const u32 height = index + (shape == nullptr ? 1U << 31 : 0);
    if (height < topmost) return;
    if ((shape == nullptr ? gapOf(circle, {point, 0}) : meet(*shape, {point, 0}, Detail::Sign).gap) > 0) return;
    id = body.id;
    topmost = height;
  });
  return id;
}

u32 Queries::nearest(Vec point, const Filter& filter) {
  u32 id = kNone;
  double least = kInfinity;
  Search search = Search::near(Box::at(point), kInfinity);
  walk(search, filter, [&](const Body& body, u32, const Circle& circle, Shape* shape) {
    const double gap =
        shape == nullptr ? gapOf(circle, {point, 0}) : meet(*shape, {point, 0}, Detail::Gap, search.limit).gap;
    if (gap == kInfinity || gap > least || (gap == least && body.id > id)) return;
    id = body.id;
    least = gap;
    search.limit = greater(gap, 0.0) * (1 + kFilter);
  });
  return id;
}

void Queries::overlapping(Tape& tape, const Filter& filter) {
  found.clear();
  prepare(probe_, tape);
  if (probe_.parts.empty()) return;
  Search search = Search::near(probe_.worldBox(), probe_.seam);
  walk(search, filter, [&](const Body& body, u32, const Circle& circle, Shape* shape) {
    if ((shape == nullptr ? meet(probe_, circle, Detail::Sign) : meet(probe_, *shape, Detail::Sign)).gap < 0)
      found.push(body.id);
  });
}

u32 Queries::raycast(Vec from, Vec to, const Filter& filter, Hit& hit) {
  u32 id = kNone;
  hit = {};
  Search search = Search::along(Box::at(from), to - from);
  walk(search, filter, [&](const Body& body, u32, const Circle& circle, Shape* shape) {
    const Hit tried =
        shape == nullptr ? sweep({from, 0}, search.motion, circle) : sweep({from, 0}, search.motion, *shape);
    if (tried.fraction > search.limit || (tried.fraction == hit.fraction && body.id > id)) return;
    id = body.id;
    hit = tried;
    search.limit = hit.fraction;
  });
  return id;
}

}  // namespace circlide
