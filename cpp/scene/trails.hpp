#pragma once

#include "scene/body.hpp"

namespace circlide {

/// A straight stretch of a body's path, between two fractions of a phase.
struct Leg {
  [[nodiscard]] Vec at(double time) const {
    return until > since ? from + (to - from) * ((time - since) / (until - since)) : from;
  }

  Vec from{};
  Vec to{};
  double since;
  double until;
  u32 body;
};

/// The paths of all bodies through one phase of a step, for sensors to be tested against.
class Trails {
 public:
  void begin(const Array<DynamicBody>& bodies) {
    legs.clear();
    open_.resize(bodies.size());
    for (u32 index = 0; index < bodies.size(); ++index) {
      const DynamicBody& body = bodies[index];
      open_[index] = {body.position, {}, 0, 0, index};
      if (!body.isRigid()) continue;
      firstAngles_.extend(body.row + 1, 0);
      firstAngles_[body.row] = body.angle;
    }
  }

  [[nodiscard]] double firstAngleOf(const DynamicBody& rigid) const { return firstAngles_[rigid.row]; }

  /// A body changes course here. It does nothing unless `begin` was called.
  void turn(u32 body, Vec position, double time) {
    if (open_.empty()) return;
    legs.push({open_[body].from, position, open_[body].since, time, body});
    open_[body] = {position, {}, time, 0, body};
  }

  /// Adds each body's last leg, in their order.
  void end(const Array<DynamicBody>& bodies) {
    for (u32 index = 0; index < bodies.size(); ++index) turn(index, bodies[index].position, 1);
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
