#include "solve/untangle.hpp"

#include "math/functions.hpp"

namespace circlide {
namespace {

/// A body in a crowd keeps this much of its drift from slice to slice. Without that a crowd would only diffuse, in a
/// time that grows with its area instead of its width.
constexpr float kPersistence = 0.95F;

/// s. However short the slice, since a shorter solve would reach only the rim of a crowd.
constexpr double kDuration = 1.0 / 60;

}  // namespace

void Untangler::solve(SoftStep& solver, const Bodies& bodies, const Batches& links, const Array<Plane>& planes,
                      float substep, Array<f32x2>& drifts) {
  partners_.reset(bodies.count + 1);
  mostPartners = 0;
  for (const u32 place : links.tangled) {
    const Batch& batch = links.batches[place / 4];
    const u32 a = ++partners_[batch.bodyA(place % 4)];
    mostPartners = greater(mostPartners, lesser(a, ++partners_[batch.bodyB(place % 4)]));
  }

  // Every link of a tangled body takes part, so that it pushes its other neighbours ahead of it.
  batches_.batches.clear();
  batches_.batches.reserve(lesser(links.batches.size(), 8 * links.tangled.size()));
  for (const Batch& batch : links.batches) {
    Batch* copy = nullptr;
    for (u32 lane = 0; lane < 4; ++lane) {
      const u32 a = batch.bodyA(lane);
      const u32 b = batch.bodyB(lane);
      const u32 partners = partners_[a] + partners_[b];
      if (partners == 0) continue;
      if (copy == nullptr) {
        batches_.batches.push(batch);
        copy = &batches_.batches.back();
        store(copy->gap, splat<f32x4>(1e30F));
        store(copy->impulse, f32x4{});
      }
      const Vec offset = bodies.positions[b] - bodies.positions[a];
      const float reach = bodies.sizes[a][0] + bodies.sizes[b][0];
      // Bodies at one point need some direction, and a row of them a nudge to buckle.
      const double nudge = partners > 2 ? static_cast<i32>((a * 65599 + b) * 0x9E3779B1U) * 1e-11 : 0;
      const f32x2 normal =
          narrowed(offset == Vec{} ? scatteredDirection(a * 65599 + b) : unit(offset + outward(offset) * nudge));
      copy->normalX[lane] = normal[0];
      copy->normalY[lane] = normal[1];
      copy->gap[lane] = static_cast<float>(length(offset)) - reach + loadedOverlap(batch.impulse[lane], reach, substep);
    }
  }
  planes_.clear();
  for (const Plane& plane : planes)
    planes_.push({plane.body, plane.normalX, plane.normalY, plane.gap, 0, 0, {}, false, 0});

  ghosts_.count = bodies.count;
  ghosts_.weights.reset(bodies.weights.size());
  ghosts_.velocities.reset(bodies.weights.size());
  for (u32 body = 0; body < bodies.count; ++body) {
    if (partners_[body] > 1) ghosts_.velocities[body] = drifts[body] * kPersistence;
  }
  solver.solve(ghosts_, batches_, planes_, {kDuration, {}});
  drifts.swap(ghosts_.velocities);
}

}  // namespace circlide
