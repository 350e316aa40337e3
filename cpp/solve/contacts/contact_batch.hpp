#pragma once

#include "narrow/manifold.hpp"
#include "solve/constraint.hpp"

namespace circlide {

/// The contact constraints of four manifolds. Each has a row for either point, one for friction and one for rolling
/// friction. Anchors and normals are fixed until the manifold is found anew.
struct ContactBatch : ConstraintBatch {
  struct Row {
    /// How fast, or how far, the two move along it, given that for their centres.
    [[nodiscard]] f32x4 along(f32x4 linear, f32x4 ofA, f32x4 ofB) const {
      return linear + (ofB * leverB - ofA * leverA);
    }

    f32x4 leverA{};
    f32x4 leverB{};
    f32x4 mass{};
    f32x4 impulse{};
  };
  struct Point : Row {
    /// The gap, were the bodies where the slice began.
    f32x4 baseGap{};
    f32x4 compliance{};
  };
  using PerPoint = std::array<f32x4, 2>;

  /// Fills the rows of a lane, and clears their impulses. `between` leads from b's centre to a's; `placeA` and `placeB`
  /// are where the two were measured. See `Softness` for `compliance`.
  void prepare(u32 lane, const Manifold& manifold, Vec between, const Move& placeA, const Move& placeB,
               double compliance);

  [[nodiscard]] f32x4 load() const { return points[0].impulse + points[1].impulse; }
  [[nodiscard, gnu::always_inline]] WideImpulse total() const {
    return sumOf(points[0].impulse, points[1].impulse, tangent.impulse, rollingImpulse);
  }

  /// Of the points, along the normal: their gaps, and how fast they part.
  [[nodiscard, gnu::always_inline]] PerPoint gaps(const WideState& state) const {
    const f32x4 linear = dot(state.offset, normal);
    return {points[0].along(linear, state.angleA, state.angleB) + points[0].baseGap,
            points[1].along(linear, state.angleA, state.angleB) + points[1].baseGap};
  }
  [[nodiscard, gnu::always_inline]] PerPoint speeds(const WideState& state) const {
    const f32x4 linear = dot(state.velocity, normal);
    return {points[0].along(linear, state.spinA, state.spinB), points[1].along(linear, state.spinA, state.spinB)};
  }

  /// Adds what a wall or an obstacle does in place of body 0, `seconds` into the slice.
  [[gnu::always_inline]] void addSurface(WideState& state, f32x4 seconds) const {
    state.velocity = state.velocity + surfaceVelocity;
    state.offset = state.offset + surfaceVelocity * seconds;
    state.spinB += surfaceSpin;
    state.angleB += surfaceSpin * seconds;
  }

  /// One iteration toward the least speeds at which the points may part. Returns the change of impulse. Friction comes
  /// first, so that it is the normals which hold afterwards.
  [[gnu::always_inline]] WideImpulse solve(WideState state, const PerPoint& targets) {
    const f32x4 slip = tangent.along(cross(state.velocity, normal), state.spinA, state.spinB);
    const f32x4 sliding = resist(tangent.impulse, slip * tangent.mass, friction * load());
    state.spinA -= sliding * tangent.leverA * turnA;
    state.spinB += sliding * tangent.leverB * turnB;
    const f32x4 rolling = resist(rollingImpulse, (state.spinB - state.spinA) * rollingMass, rollingFriction * load());
    state.spinA -= rolling * turnA;
    state.spinB += rolling * turnB;
    const auto [first, second] = solveNormals(state, targets);
    return sumOf(first, second, sliding, rolling);
  }

  [[gnu::always_inline]] PerPoint solveNormals(const WideState& state, const PerPoint& targets) {
    const PerPoint parting = speeds(state);
    const PerPoint change =
        solveBlock({targets[0] - parting[0], targets[1] - parting[1]}, {-points[0].impulse, -points[1].impulse});
    points[0].impulse += change[0];
    points[1].impulse += change[1];
    return change;
  }

  /// The impulses, of at least `least`, that make up what the points lack. They are found together, or the first would
  /// tilt a body that lands flat. The first line is right if both push, and the two after it in every other case.
  [[nodiscard, gnu::always_inline]] PerPoint solveBlock(const PerPoint& lack, const PerPoint& least) const {
    const f32x4 guess = max(lack[0] * blockMass - lack[1] * blockCoupling, least[0]);
    const f32x4 second = max((lack[1] - coupling * guess) * points[1].mass, least[1]);
    return {max((lack[0] - coupling * second) * points[0].mass, least[0]), second};
  }

  /// How to move a lane's two, with no speed, to close these gaps from below. The deeper comes out by `most` at most.
  [[nodiscard]] std::pair<Move, Move> separation(u32 lane, const PerPoint& gaps, f32x4 most) const {
    const f32x4 left = min(min(gaps[0], gaps[1]) + most, f32x4{});
    const auto [first, second] = solveBlock({left - gaps[0], left - gaps[1]}, {});
    const auto [linear, torqueA, torqueB] = sumOf(first, second, f32x4{}, f32x4{});
    return {{(linear * -share).at(lane), (torqueA * -turnA)[lane]},
            {(linear * (1 - share)).at(lane), (torqueB * turnB)[lane]}};
  }

  [[nodiscard, gnu::always_inline]] WideImpulse sumOf(f32x4 first, f32x4 second, f32x4 sliding, f32x4 rolling) const {
    return {normal * (first + second) + outward(normal) * sliding,
            first * points[0].leverA + second * points[1].leverA + (sliding * tangent.leverA + rolling),
            first * points[0].leverB + second * points[1].leverB + (sliding * tangent.leverB + rolling)};
  }

  WideVec normal{};
  std::array<Point, 2> points;
  /// What an impulse at one point adds to the other's speed, and the first row of the inverse of their block.
  f32x4 coupling{};
  f32x4 blockMass{};
  f32x4 blockCoupling{};
  /// Both points lie on one tangent, so one row serves for their friction.
  Row tangent;
  f32x4 friction{};
  f32x4 rollingMass{};
  f32x4 rollingImpulse{};
  /// px: the most torque for a unit of load.
  f32x4 rollingFriction{};
  /// px/s and px. A point that arrives faster, and is no deeper yet, is left to the continuous pass.
  f32x4 minImpact{};
  f32x4 slop{};
  /// The greatest load so far.
  f32x4 peak{};
  WideVec surfaceVelocity{};
  f32x4 surfaceSpin{};
  /// Places in `HullPairs::all`.
  u32 pairs[4]{};

 private:
  /// Takes `excess` from an impulse, as far as its limit allows. Returns the change.
  static f32x4 resist(f32x4& impulse, f32x4 excess, f32x4 limit) {
    const f32x4 after = clamp(impulse - excess, -limit, limit);
    return after - std::exchange(impulse, after);
  }
};

}  // namespace circlide
