#pragma once

#include "scene/body.hpp"

namespace circlide {

/// A straight stretch of a ball's path, between two fractions of a phase.
struct Leg {
  [[nodiscard]] Vec at(double time) const {
    return until > since ? from + (to - from) * ((time - since) / (until - since)) : from;
  }

  Vec from{};
  Vec to{};
  double since;
  double until;
  u32 ball;
};

/// The paths of all balls through one phase of a step, for sensors to be tested against.
class Trails {
 public:
  void begin(const Array<Ball>& balls) {
    legs.clear();
    open_.resize(balls.size());
    for (u32 index = 0; index < balls.size(); ++index) {
      const Ball& ball = balls[index];
      open_[index] = {ball.position, {}, 0, 0, index};
      if (!ball.isRigid()) continue;
      firstAngles_.extend(ball.row + 1, 0);
      firstAngles_[ball.row] = ball.angle;
    }
  }

  [[nodiscard]] double firstAngleOf(const Ball& rigid) const { return firstAngles_[rigid.row]; }

  /// A ball changes course here. It does nothing unless `begin` was called.
  void turn(u32 ball, Vec position, double time) {
    if (open_.empty()) return;
    legs.push({open_[ball].from, position, open_[ball].since, time, ball});
    open_[ball] = {position, {}, time, 0, ball};
  }

  /// Adds each ball's last leg, in their order.
  void end(const Array<Ball>& balls) {
    for (u32 index = 0; index < balls.size(); ++index) turn(index, balls[index].position, 1);
    stop();
  }

  void stop() { open_.clear(); }

  Array<Leg> legs;

 private:
  Array<Leg> open_;
  /// By hull.
  Array<double> firstAngles_;
};

}  // namespace circlide
