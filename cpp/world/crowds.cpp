#include "world/crowds.hpp"

#include <bit>

#include "scene/travel.hpp"

namespace circlide {
namespace {

/// The cosine and sine of the golden angle, by which the spiral turns.
constexpr Vec kGoldenTurn{-0.7373688780783197, 0.6754902942615238};

/// Places in the spiral that are out of reach are passed over. In a corner that is three in four.
constexpr u32 kMostTries = 8;

/// The low bits of the nearest whole number.
u32 bitsOf(double value) { return static_cast<u32>(std::bit_cast<u64>(value + kToInteger)); }

}  // namespace

Crowds::Spot* Crowds::spotOf(const Scene& scene, const Ball& ball) {
  if (ball.isIntangible() || ball.isRigid() || ball.asleep || ball.radius == 0 || !scene.interact(ball, ball))
    return nullptr;
  const u64 exponent = std::bit_cast<u64>(lesser(2 * ball.radius, meanRadius_)) >> 52;
  const auto width = std::bit_cast<double>(exponent << 52);
  const u32 column =
      bitsOf(ball.position.x / width) + (static_cast<u32>(exponent) * kMostLayers + ball.layer) * 0x9E3779B1U;
  const u32 row = bitsOf(ball.position.y / width);
  if (Spot* known = spots_.find(column, row)) return known;
  spots_.add(column, row, {0, {}, 0, scatteredDirection(ball.id)});
  return &spots_.entries.back().value;
}

void Crowds::spread(Scene& scene) {
  spots_.reset(scene.balls.size());
  meanRadius_ = 0;
  for (const Ball& ball : scene.balls) meanRadius_ += ball.radius / scene.balls.size();
  for (const Ball& ball : scene.balls) {
    if (Spot* spot = spotOf(scene, ball)) {
      ++spot->count;
      spot->velocitySum += ball.velocity;
    }
  }
  for (Ball& ball : scene.balls) {
    Spot* spot = spotOf(scene, ball);
    if (spot == nullptr || spot->count < kCrowd) continue;
    // In a burst, each ball is put where it is heading, so that they do not run into each other.
    const Vec heading = ball.velocity - spot->velocitySum * (1.0 / spot->count);
    const bool bursts = largestAxis(heading) > kBurstSpeed && ball.placedAt > 0;
    Vec motion{};
    for (u32 tries = 0; tries < kMostTries; ++tries) {
      spot->area += ball.radius * ball.radius;
      spot->direction = turned(spot->direction, kGoldenTurn);
      motion = (bursts ? unit(heading) : spot->direction) * std::sqrt(spot->area / kSpiralPacking);
      if (bursts || !firstHit(scene, ball, ball.position, motion, [](const Obstacle&) { return true; }).found()) break;
    }
    ball.position = slide(scene, ball, ball.position, motion);
  }
  spots_.entries.release();  // most worlds need it only once
}

}  // namespace circlide
