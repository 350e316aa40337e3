#include "solve/fields.hpp"

namespace circlide {

Vec pullOn(const Slice& slice, u32 body) {
  const Ball& ball = slice.ballOf(body);
  Vec acceleration{};
  for (const ForceField& field : slice.scene.fields) {
    if (field.actsOn(ball)) acceleration += field.accelerationAt(slice.bodies.position(body), ball.radius);
  }
  return kAcceptedNumbers.nearestTo(acceleration) * slice.substep.seconds;
}

void warmStartFields(Slice& slice) {
  Bodies& bodies = slice.bodies;
  for (u32 body = 1; body < bodies.pulls.size(); ++body) {
    bodies.pulls[body] = narrowed(pullOn(slice, body));
    bodies.addPush(body, widened(bodies.pulls[body]));
  }
}

void updateFields(Slice& slice) {
  Bodies& bodies = slice.bodies;
  for (u32 body = 1; body < bodies.pulls.size(); ++body) {
    if (bodies.details[body].pinned) continue;
    const f32x2 pull = narrowed(pullOn(slice, body));
    const Vec former = widened(std::exchange(bodies.pulls[body], pull));
    bodies.drives[body] -= halves(widened(pull) - former, Vec{});
    bodies.details[body].touched |= !isZero(former) || !isZero(widened(pull));
  }
}

}  // namespace circlide
