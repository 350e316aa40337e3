#include "solve/joints/homes.hpp"

#include "solve/integrate.hpp"

namespace circlide {
namespace {

f32x4 padded(f32x2 pair) { return __builtin_shufflevector(pair, f32x2{}, 0, 1, 2, 3); }
f32x2 firstTwo(f32x4 four) { return __builtin_shufflevector(four, four, 0, 1); }

}  // namespace

void addHome(Slice& slice, u32 joint) {
  const Joint& given = slice.scene.joints.all[joint];
  // A home is added for a body that is awake, and so enlisted.
  const u32 body = slice.bodyAt[slice.scene.indexOf(given.a)];
  const double inverseMass = slice.bodies.traits[body].inverseMass;
  if (inverseMass == 0) return;
  slice.homes.push({joint, body, narrowed(given.anchorB - slice.bodies.origins[body]),
                    narrowed(given.force * (-inverseMass * slice.impulseSeconds())),
                    static_cast<float>(given.angularFrequency()), static_cast<float>(given.dampingRatio)});
  slice.bodies.details[body].touched = true;
}

void warmStartHomes(Slice& slice) {
  for (Home& home : slice.homes) {
    home.pull *= static_cast<float>(slice.substep.seconds);
    slice.bodies.states[home.body] += padded(home.pull);
  }
}

void solveHomes(Slice& slice) {
  const auto h = static_cast<float>(slice.substep.seconds);
  const f32x4 kick = halves(slice.substep.kick(), {});
  f32x4* states = slice.bodies.states.data();
  const f32x4* drives = slice.bodies.drives.data();
  for (Home& home : slice.homes) {
    const f32x4 state = states[home.body];
    const f32x4 drive = drives[home.body];
    const float stiffness = home.rate * home.rate * h;
    const float damping = home.dampingRatio * home.rate * h;
    const f32x4 unpulled = state - padded(home.pull);
    const f32x4 former = drive - kick * pick<2, 2, 2, 2>(drive, drive);
    const f32x4 pull =
        ((padded(home.point) - pick<2, 3, 2, 3>(state, state)) * stiffness - (former + unpulled) * damping) /
        (1 + damping);
    home.pull = firstTwo(pull);
    states[home.body] = unpulled + padded(home.pull);
  }
}

void recordHomes(Slice& slice) {
  SolverBodies& bodies = slice.bodies;
  const auto h = static_cast<float>(slice.substep.seconds);
  for (const Home& home : slice.homes) {
    // As `SpringJoint::update` does.
    const f32x2 change = firstTwo(bodies.states[home.body]) * (home.rate * h * home.rate * -h);
    bodies.drives[home.body] -= padded(change);
    Joint& joint = slice.scene.joints.all[home.joint];
    joint.force = widened(home.pull + change) / (-slice.substep.seconds * bodies.traits[home.body].inverseMass);
  }
}

}  // namespace circlide
