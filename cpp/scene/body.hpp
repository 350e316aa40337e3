#pragma once

#include <bitset>
#include <numbers>

#include "math/pose.hpp"
#include "scene/tuning.hpp"
#include "shapes/plain.hpp"

namespace circlide {

/// The walls have the ids 0 to 3: left, right, top and bottom. They are on layer 0.
inline constexpr u32 kWalls = 4;
inline constexpr u32 kMaxLayers = 256;
using Layers = std::bitset<kMaxLayers>;

/// What users may give, and so what a step must leave. It also keeps squares within single precision.
inline constexpr Box kAcceptedNumbers{{-0x1p53, -0x1p53}, {0x1p53, 0x1p53}};
inline double accepted(double value) { return clamp(value, kAcceptedNumbers.low.x, kAcceptedNumbers.high.x); }

/// What dynamic bodies, obstacles and walls share.
struct Body {
  /// Chosen by the caller, who does not reuse one until a step has passed.
  u32 id = 0;
  /// Negative, for an obstacle or wall, to use the dynamic body's.
  float restitution = -1;
  float friction = -1;
  u8 layer = 0;
  bool sensor = false;
};

/// The restitution or friction of a body against an obstacle or wall.
inline double ownOr(float ofSurface, float ofBody) { return ofSurface < 0 ? ofBody : ofSurface; }

inline double massOfArea(double radius) {
  radius = max(radius, kMinRadius);
  return std::numbers::pi * radius * radius;
}

/// px and s. How far a body has gone, and its rim has turned, since it was last found moving; and how long ago that
/// was.
struct Wander {
  f32x2 shift{};
  float turn = 0;
  float seconds = 0;
};

/// A body that the solver moves: a ball, or a rigid body. For the latter `position` is the centre of mass, and `radius`
/// holds its hull at any angle, so gravity, forces, the broad phase and sleep treat the two alike.
struct DynamicBody : Body {
  [[nodiscard]] bool isRigid() const { return rigid; }
  [[nodiscard]] Circle circle() const { return {position, radius}; }
  /// The circle that obstacles see.
  [[nodiscard]] Circle solid() const { return {position, max(radius, kMinRadius)}; }
  [[nodiscard]] double inverseMass() const { return 1 / (mass > 0 ? mass : massOfArea(radius)); }
  /// Moves only by its own velocity.
  [[nodiscard]] bool isKinematic() const { return mass == kInfinity; }
  /// Passes through obstacles, and through its like.
  [[nodiscard]] bool isIntangible() const { return sensor || isKinematic(); }

  [[nodiscard]] bool isCalm() const { return asleep || wander.seconds >= kCalmTime; }

  /// px/s. A bound on the speed of its points.
  [[nodiscard]] double topSpeed() const { return length(velocity) + std::abs(angularVelocity) * radius; }

  bool bullet = false;
  bool asleep = false;
  Vec position{};
  Vec velocity{};
  double radius = 0;
  /// 0 while it follows the area.
  double mass = 0;
  double angle = 0;
  double angularVelocity = 0;
  float gravityScale = 1;
  float rollingFriction = 0;
  /// Its place in the users' list: `Scene::hulls` if it is rigid, or else `Scene::rows`.
  u32 row = 0;

  /// rad/s² and px/s². What surfaces gave it in the last substep, to warm start the next.
  float angularSupport = 0;
  f32x2 support{};
  Wander wander;

  /// If the user has placed it since the last step, the number of the next move of an obstacle; it feels no earlier
  /// one.
  u32 placedAt = 0;
  /// It may be inside an obstacle or out of bounds; and the steps to wait before it looks for a way out.
  bool misplaced = false;
  u8 trappedFor = 0;
  /// Slices. It rises in each that finds the body overlapped, and falls in the others.
  u8 overlappedFor = 0;
  /// Another body leant on it in the last slice; and more than two did.
  bool stacked : 1 = false;
  bool hemmed : 1 = false;
  /// A contact of a hull pushed it in the last slice, and nobody has disturbed it since.
  bool leaning : 1 = false;
  bool fixedRotation : 1 = false;
  bool rigid : 1 = false;
  /// Counts down from `kTangleSlices`.
  u8 tangledFor : 2 = 0;
};

static_assert(sizeof(DynamicBody) == 128, "Passes over all bodies are bound by memory, so it fills just two lines");

/// What few bodies have.
struct Forcing {
  [[nodiscard]] bool isNone() const { return load.isNone() && damping < 0 && angularDamping < 0; }

  /// The force and the torque for the next step.
  Move load;
  /// Negative to follow the world's, and to follow that.
  double damping = -1;
  double angularDamping = -1;
};

/// The forces on a sleeper, in px/s² and rad/s².
struct Balance {
  /// How far they may be out of balance, how far they are, and the recent mean of that.
  float tolerance = 0;
  float angularImbalance = 0;
  f32x2 imbalance{};
  float strain = 0;
};

/// A radius, with half the gap within which contacts last.
template <class Number>
Number withContactMargin(Number radius) {
  return radius + min(Number{} + float{kExitGap}, radius) / 2;
}

inline double maxSinkOf(const DynamicBody& body) { return min(kMaxSink, body.solid().radius / 2); }

}  // namespace circlide
