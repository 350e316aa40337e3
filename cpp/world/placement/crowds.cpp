#include "world/placement/crowds.hpp"

#include <bit>

#include "scene/travel.hpp"

namespace circlide {
namespace {

/// The cosine and sine of the golden angle, by which the spiral turns.
constexpr Vec kGoldenTurn{-0.7373688780783197, 0.6754902942615238};

/// Places in the spiral that are out of reach are passed over. In a corner that is three in four.
constexpr u32 kMaxTries = 8;

/// The low bits of the nearest whole number.
u32 bitsOf(double value) { return static_cast<u32>(std::bit_cast<u64>(value + kToInteger)); }

}  // namespace

Crowds::Spot* Crowds::spotOf(const Scene& scene, const DynamicBody& ball) {
  if (ball.isIntangible() || ball.isRigid() || ball.radius == 0 || !scene.interact(ball, ball)) return nullptr;
  const u64 exponent = std::bit_cast<u64>(min(2 * ball.radius, meanRadius_)) >> 52;
  const auto width = std::bit_cast<double>(exponent << 52);
  const u32 column =
      bitsOf(ball.position.x / width) + (static_cast<u32>(exponent) * kMaxLayers + ball.layer) * 0x9E3779B1U;
  const u32 row = bitsOf(ball.position.y / width);
  if (Spot* known = spots_.find(column, row)) return known;
  spots_.add(column, row, {0, {}, 0, scatteredDirection(ball.id)});
  return &spots_.entries.back().value;
}

void Crowds::spread(Scene& scene) {
  const u32 awake = scene.bodies.size() - scene.sleepers.size();
  spots_.reset(awake);
  meanRadius_ = 0;
  scene.forEachAwake([&](const DynamicBody& ball, u32) { meanRadius_ += ball.radius / awake; });
  u32 most = 0;
  scene.forEachAwake([&](const DynamicBody& ball, u32) {
    if (Spot* spot = spotOf(scene, ball)) {
      most = max(most, ++spot->count);
      spot->velocitySum += ball.velocity;
    }
  });
  if (most >= kCrowd) scene.forEachAwake([&](DynamicBody& ball, u32) { layOut(scene, ball); });
  spots_.entries.release();  // most worlds need it only once
}

void Crowds::layOut(Scene& scene, DynamicBody& ball) {
  Spot* spot = spotOf(scene, ball);
  if (spot == nullptr || spot->count < kCrowd) return;
  // In a burst, each ball is put where it is heading, so that they do not run into each other.
  const Vec heading = ball.velocity - spot->velocitySum * (1.0 / spot->count);
  const bool bursts = largestAxis(heading) > kBurstSpeed && ball.placedAt > 0;
  Vec motion{};
  for (u32 tries = 0; tries < kMaxTries; ++tries) {
    spot->area += ball.radius * ball.radius;
    spot->direction = turned(spot->direction, kGoldenTurn);
    motion = (bursts ? unit(heading) : spot->direction) * std::sqrt(spot->area / kSpiralPacking);
    if (bursts || !firstHit(scene, ball, ball.position, motion, [](const Obstacle&) { return true; }).found()) break;
  }
  ball.position = slide(scene, ball, ball.position, motion);
}

}  // namespace circlide
