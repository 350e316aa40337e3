#include "world/untangle.hpp"

#include "world/travel.hpp"

namespace circlide {
namespace {

constexpr int kRounds = 3;

/// A ball that is still tangled repeats this much of its last move. Without that a crowd would only diffuse, in a time
/// that grows with its area instead of its width.
constexpr double kPersistence = 0.9;
/// Radii. The most that is repeated.
constexpr double kMostDrift = 2;

}  // namespace

void Untangler::begin(u32 balls) {
  tangles_.clear();
  partners_.reset(balls);
}

void Untangler::add(u32 a, u32 b, double distance) {
  if (isCrowded(a, b)) return;
  for (const u32 ball : {a, b}) partners_[ball] += partners_[ball] < kMostPartners ? 1 : 0;
  tangles_.push({a, b, distance});
}

bool Untangler::run(Scene& scene) {
  if (empty() && !wasBusy_) return false;
  wanted_.resize(scene.balls.size());
  for (u32 index = 0; index < scene.balls.size(); ++index) {
    Vec& drift = scene.histories[index].drift;
    // One or two partners are left in a single move, so only a crowd needs persistence.
    if (partners_[index] < 2) drift = {};
    const double most = kMostDrift * scene.balls[index].radius;
    wanted_[index] = scene.balls[index].position + drift * (kPersistence * lesser(1.0, most / (length(drift) + 1e-30)));
  }
  for (int round = 0; round < kRounds; ++round) {
    for (const auto [a, b, distance] : tangles_) {
      const Vec between = wanted_[b] - wanted_[a];
      const double squared = dot(between, between);
      if (squared >= distance * distance) continue;
      const double apart = std::sqrt(squared);
      // A nudge across the line of centres lets a row of balls buckle.
      const Vec scatter = scatteredDirection(a * 65599 + b);
      const Vec push = apart > 0x1p-10 * distance ? between * (distance / apart - 1) : scatter * distance;
      const Vec move = partners_[a] + partners_[b] > 2 ? push + scatter * (0.02 * (distance - apart)) : push;
      const double share = scene.balls[a].lightness / (scene.balls[a].lightness + scene.balls[b].lightness);
      wanted_[a] -= move * share;
      wanted_[b] += move * (1 - share);
    }
  }
  for (u32 index = 0; index < scene.balls.size(); ++index) {
    Ball& ball = scene.balls[index];
    if (!involves(index) || ball.isDriven()) continue;
    const Vec reached = slide(scene, ball, ball.solid(), wanted_[index] - ball.position);
    scene.histories[index].drift = reached - ball.position;
    ball.position = reached;
  }
  wasBusy_ = !empty();
  return wasBusy_;
}

}  // namespace circlide
