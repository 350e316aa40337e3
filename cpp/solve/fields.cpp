#include "solve/fields.hpp"

#include <algorithm>

namespace circlide {

namespace {

/// Most bodies are out of every field's reach, which this tells without a look at their balls.
bool isNearField(const Slice& slice, u32 body) {
  const Vec position = slice.bodies.position(body);
  return std::ranges::any_of(slice.scene.fields, [&](const ForceField& field) { return field.reaches(position); });
}

}  // namespace

Vec pullOn(const Slice& slice, u32 body) {
  const DynamicBody& dynamic = slice.sceneBody(body);
  Vec acceleration{};
  for (const ForceField& field : slice.scene.fields) {
    if (field.actsOn(dynamic)) acceleration += field.accelerationAt(slice.bodies.position(body), dynamic.radius);
  }
  return kAcceptedNumbers.nearestTo(acceleration) * slice.substep.seconds;
}

void warmStartFields(Slice& slice) {
  SolverBodies& bodies = slice.bodies;
  for (u32 body = 1; body < bodies.pulls.size(); ++body) {
    bodies.pulls[body] = isNearField(slice, body) ? narrowed(pullOn(slice, body)) : f32x2{};
    bodies.addPush(body, widened(bodies.pulls[body]));
  }
}

void updateFields(Slice& slice) {
  SolverBodies& bodies = slice.bodies;
  for (u32 body = 1, count = bodies.pulls.size(); body < count; ++body) {
    if ((as<u64>(bodies.pulls[body]) == 0 && !isNearField(slice, body)) || bodies.details[body].pinned) continue;
    const f32x2 pull = narrowed(pullOn(slice, body));
    const Vec former = widened(std::exchange(bodies.pulls[body], pull));
    bodies.drives[body] -= halves(widened(pull) - former, Vec{});
    bodies.details[body].touched |= !isZero(former) || !isZero(widened(pull));
  }
}

}  // namespace circlide
