#pragma once

// Friction for balls that spin, which are uniform discs. With the normal n from a to b and t = outward(n), the rims
// slip at (vb - va) · t + ωa ra + ωb rb, and an impulse along t on b turns both of them forward.

#include <span>

#include "solve/slice.hpp"

namespace circlide {

/// Fills what a batch needs for spin, and takes up the torques of some lanes from their forces and lasting contacts.
/// It applies nothing.
void prepareSpin(Slice& slice, u32 batch, u32 lanes);

/// After the contacts' own warm start.
void warmStartSpin(Slice& slice);

/// The change to a relative velocity from a push along the normal, with Coulomb friction. It gives the balls their
/// spin at once. For a surface, `a` is 0.
Vec strikeWithFriction(Slice& slice, u32 a, u32 b, Vec velocity, Vec normal, double push, double friction);

/// A surface under a ball.
struct RollingContact {
  Vec normal{};
  /// At the point of contact.
  Move velocity;
  double minSpeed;
  double friction;
  /// The impulses found so far, for a unit of mass; that of rolling friction is over the radius too.
  double push = 0;
  double tangentImpulse = 0;
  double rollingImpulse = 0;
};

/// What the friction of some surfaces adds to a ball's motion in a substep. See `Scene::gyrationOf`.
Move rollOn(std::span<RollingContact> contacts, const DynamicBody& ball, double gyration, const Move& free);

/// The part of the contact kernel that turns balls, for one batch.
class SpinKernel {
 public:
  [[gnu::always_inline]] SpinKernel(SolverBodies::Spin* spins, const Batch& batch, SpinBatch& spin)
      : bytes_(reinterpret_cast<u8*>(spins)), batch_(batch), spin_(spin), a_(gather(batch.a)), b_(gather(batch.b)) {}

  /// Takes the impulse along the tangent that would stop the slip if nothing turned, and returns the one that does.
  [[nodiscard, gnu::always_inline]] f32x4 sticking(f32x4 unturned) const {
    return spin_.tangentImpulse +
           (unturned - spin_.tangentImpulse - a_ * spin_.radiusA - b_ * spin_.radiusB) * spin_.slipShare;
  }

  /// Applies the torque of a new impulse along the tangent, and then rolling friction under a normal impulse.
  [[gnu::always_inline]] void turn(f32x4 tangentImpulse, f32x4 impulse) {
    const f32x4 change = tangentImpulse - std::exchange(spin_.tangentImpulse, tangentImpulse);
    const f32x4 a = a_ + change * spin_.turnA;
    const f32x4 b = b_ + change * spin_.turnB;
    const f32x4 most = spin_.rollingFriction * impulse;
    const f32x4 rollingImpulse = min(most, max(-most, spin_.rollingImpulse - (b - a)));
    const f32x4 rollingChange = rollingImpulse - std::exchange(spin_.rollingImpulse, rollingImpulse);
    const f32x4 ofA = rollingChange * spin_.rollingShare;
    scatter(batch_.a, a - ofA);
    scatter(batch_.b, b + (rollingChange - ofA));
  }

 private:
  [[nodiscard]] f32x4 gather(const u32* offsets) const {
    const auto at = [&](u32 lane) { return load<float>(bytes_ + offsets[lane]); };
    return f32x4{at(0), at(1), at(2), at(3)};
  }
  void scatter(const u32* offsets, f32x4 values) {
    const auto [first, second, third, fourth] = load<std::array<u32, 4>>(offsets);
    store<float>(bytes_ + first, values[0]);
    store<float>(bytes_ + second, values[1]);
    store<float>(bytes_ + third, values[2]);
    store<float>(bytes_ + fourth, values[3]);
  }

  u8* bytes_;
  const Batch& batch_;
  SpinBatch& spin_;
  f32x4 a_;
  f32x4 b_;
};

}  // namespace circlide
