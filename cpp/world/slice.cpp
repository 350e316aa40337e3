// The first half of a slice: from the scene to the solver's contacts. slice_results.cpp has the way back.

#include "world/slice.hpp"

namespace circlide {
namespace {

constexpr float kStiffness = SoftStep::kFrequency * SoftStep::kFrequency;

/// px, and radii. A burdened ball is given the inertia that holds its overlaps to this, whichever is less.
constexpr double kBurdenedOverlapPx = 0.3;
constexpr double kBurdenedOverlapRadii = 0.1;

/// The springs always see this much of an overlap, as a share of the skin, beyond what their load explains.
constexpr float kSpringShare = 0.2F;

double skinOf(const Ball& ball) { return lesser(kSkinPx, kSkinRadii * ball.radius); }

}  // namespace

void Slice::run(double seconds) {
  const Flight flight(seconds, scene_.gravity, scene_.damping);
  solver_.begin(scene_.balls.size());
  members_.reset(1);
  findCandidates(flight);
  linkBalls();
  untangle();
  addPlanes(flight);
  solver_.solve({seconds, scene_.gravity, scene_.damping, scene_.restingSpeed()});
  keepLoads(seconds);
  if (scene_.isWatched) recordImpacts(seconds);
  moveBalls(flight);
  if (scene_.isWatched) senseBalls();
  if (!fast_.empty()) fastBalls_.fly(scene_, fast_, starts_, flight);
}

/// Pairs the balls by circles that hold their whole paths.
void Slice::findCandidates(const Flight& flight) {
  const u32 count = scene_.balls.size();
  fast_.clear();
  finder_.circles.resize(count);
  double totalMass = 0;
  for (u32 index = 0; index < count; ++index) {
    Ball& ball = scene_.balls[index];
    const BallHistory& history = scene_.histories[index];
    const double mass = history.mass > 0 ? history.mass : massOfArea(ball.radius);
    const double overlap = lesser(kBurdenedOverlapPx, kBurdenedOverlapRadii * ball.solid().radius);
    ball.lightness = static_cast<float>(1 / greater(mass, 2 * history.burden / (kStiffness * overlap)));
    totalMass += ball.isDriven() ? 0 : mass;

    Vec travel = flight.travelOf(ball);
    double distance = length(travel);
    ball.slot = 0;
    if (distance > kFastPx && distance > kFastRadii * ball.radius) {
      ball.slot = kNone;
      fast_.push(index);
      travel = {};
      distance = 0;
    }
    finder_.circles.set(index, {ball.position + travel * 0.5, ball.radius + distance / 2 + skinOf(ball)});
  }
  totalWeight_ = totalMass * length(scene_.gravity);
  finder_.circles.survey();
  finder_.findWithin(0, kMostNeighbours);
}

[[gnu::noinline]] u32 Slice::slotOf(u32 index) {
  Ball& ball = scene_.balls[index];
  const double mass = scene_.histories[index].mass;
  const double weight = ball.isDriven() ? 0 : (mass > 0 ? mass : massOfArea(ball.radius)) * ball.lightness;
  members_.push({index, ball.id, ball.lightness, 0, false});
  return ball.slot = solver_.addBody(ball.velocity, weight > 0.9999 ? 1 : static_cast<float>(weight));
}

void Slice::linkBalls() {
  const PairList& pairs = finder_.pairs;
  untangler_.begin(scene_.balls.size());
  passing_.count = 0;
  solver_.links.resize(pairs.count);
  Link* link = solver_.links.data();
  for (u32 pair = 0; pair < pairs.count; ++pair) {
    const u32 indexA = pairs.a[pair];
    const u32 indexB = pairs.b[pair];
    const Ball& a = scene_.balls[indexA];
    const Ball& b = scene_.balls[indexB];
    if (a.slot == kNone || b.slot == kNone || !scene_.interact(a, b)) continue;
    const float lightness = a.lightness + b.lightness;
    if (a.sensor || b.sensor || lightness == 0) {
      if (scene_.isWatched) passing_.add(indexA, indexB);
      continue;
    }
    const Load* known = loads_.find(lesser(a.id, b.id), greater(a.id, b.id));
    const Load load = known != nullptr ? Load{known->normal * lightness, known->tangent * lightness} : Load{};
    const f32x2 offset = narrowed(b.position - a.position);
    const auto reach = static_cast<float>(a.radius + b.radius);
    const float skin = lesser(static_cast<float>(kSkinPx), static_cast<float>(kSkinRadii / 2) * reach);
    const float explained = lesser(load.normal / kStiffness + kSpringShare * skin, reach / 4);
    const float squared = offset[0] * offset[0] + offset[1] * offset[1];
    const float tangled = reach - explained - skin;
    if (squared < tangled * tangled) {
      untangler_.add(indexA, indexB, a.radius + b.radius - explained + kSpringShare * skin);
      // Deep in a crowd, normals point every way and the solver would only waste its time.
      if (known == nullptr && untangler_.isCrowded(indexA, indexB)) continue;
    }
    const u32 slotA = a.slot != 0 ? a.slot : slotOf(indexA);
    const u32 slotB = b.slot != 0 ? b.slot : slotOf(indexB);
    *link++ = {slotA,
               slotB,
               offset,
               reach,
               explained,
               a.lightness / lightness,
               (a.restitution + b.restitution) / 2,
               (a.friction + b.friction) / 2,
               load,
               0};
  }
  solver_.links.resize(static_cast<u32>(link - solver_.links.data()));
}

void Slice::untangle() {
  if (!untangler_.run(scene_)) return;
  for (Link& link : solver_.links) {
    const u32 a = members_[link.a].ball;
    const u32 b = members_[link.b].ball;
    if (!untangler_.involves(a) && !untangler_.involves(b)) continue;
    link.offset = narrowed(scene_.balls[b].position - scene_.balls[a].position);
  }
}

void Slice::addPlanes(const Flight& flight) {
  const u32 count = scene_.balls.size();
  planeSources_.clear();
  starts_.resize(count);
  clearances_.resize(count);
  const bool hasObstacles = !scene_.obstacles.empty();
  for (u32 index = 0; index < count; ++index) {
    const Ball& ball = scene_.balls[index];
    starts_[index] = ball.position;
    if (ball.slot == kNone || ball.isDriven()) continue;
    const Vec travel = flight.travelOf(ball);
    // Another ball may knock it off its course.
    const double reach = std::abs(travel.x) + std::abs(travel.y) + kSkinPx + (ball.slot != 0 ? ball.radius / 2 : 0) +
                         largestAxis(flight.gravity) * flight.seconds * flight.seconds;
    clearances_[index] = static_cast<float>(reach);
    const Box inner = scene_.bounds.grown(-ball.radius - reach);
    if (!hasObstacles && (!scene_.hasBounds || inner.meets(Box::at(ball.position)))) continue;

    if (findBarriers(scene_, ball, travel, reach, barriers_)) clearances_[index] = 0;
    for (const Barrier& barrier : barriers_) {
      const u32 key = barrier.body.id ^ barrier.edge * 0x9E400000U;
      const Load* known = loads_.find(ball.id | kOnPlane, key);
      const Load load =
          known != nullptr ? Load{known->normal * ball.lightness, known->tangent * ball.lightness} : Load{};
      const f32x2 normal = narrowed(barrier.normal);
      planeSources_.push({barrier.body.id, key, barrier.point});
      solver_.planes.push({ball.slot != 0 ? ball.slot : slotOf(index), normal[0], normal[1],
                           static_cast<float>(greater(barrier.gap, 0.0)),
                           ownOr(barrier.body.restitution, ball.restitution),
                           ownOr(barrier.body.friction, ball.friction), load, false, 0});
    }
  }
}

}  // namespace circlide
