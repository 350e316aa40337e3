#pragma once

// What the solver is given. It works in single precision on offsets, so it is as precise far from the origin as near.
// Impulses are kept as the change they make to a relative velocity, which spares it the masses.

#include "math/array.hpp"
#include "math/simd.hpp"
#include "math/vec.hpp"

namespace circlide {

inline f32x2 narrowed(Vec a) { return f32x2{static_cast<float>(a.x), static_cast<float>(a.y)}; }
inline Vec widened(f32x2 a) { return {a[0], a[1]}; }

/// A steady push between two bodies, along the normal and across it.
struct Load {
  float normal = 0;
  float tangent = 0;
};

/// Two bodies that may meet during the slice.
struct Link {
  u32 a;
  u32 b;
  /// From a to b.
  f32x2 offset;
  /// The sum of the radii.
  float reach;
  /// Overlap beyond this is not the solver's to remove, so that it is not turned into speed.
  float mostOverlap;
  /// How much of a change in their relative velocity falls to a: its share of the inverse masses.
  float share;
  float restitution;
  float friction;
  /// As a relative acceleration. Given from the last slice, and returned for the next.
  Load load;
  /// Scratch: its colour, and then its lane among the batches.
  u32 place;
};

/// A body and a fixed line that it must stay in front of.
struct Plane {
  u32 body;
  /// Toward the body.
  float normalX;
  float normalY;
  float gap;
  float restitution;
  float friction;
  /// As for Link; during the solve it holds the impulses of a substep.
  Load load;
  /// Returned: whether it ever pushed, and the closing speed of its first bounce, or 0.
  bool pressed;
  float bounceSpeed;
};

/// Four links that share no body.
struct Batch {
  /// Byte offsets into the arrays of the bodies.
  u32 a[4];
  u32 b[4];
  float normalX[4];
  float normalY[4];
  float share[4];
  float startGap[4];
  float gap[4];
  float impulse[4];
  /// Not 0 once the link has pushed.
  u32 pressed[4];
};

/// The rest of a batch, which a world with no friction and no bounce never reads.
struct BatchSurface {
  float friction[4];
  float tangentImpulse[4];
  float restitution[4];
  /// The closing speed of the first bounce, or 0.
  float bounceSpeed[4];
};

}  // namespace circlide
