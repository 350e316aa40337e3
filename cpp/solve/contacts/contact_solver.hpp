#pragma once

// The contacts of rigid bodies, by the soft step: a pass with a soft bias before the bodies move, and a rigid one with
// no bias after it, which takes back the speed that the bias gave.

#include "solve/slice.hpp"

namespace circlide {

inline Softness softnessOf(const Slice& slice) { return {kStiffness, slice.impulseSeconds()}; }

/// Gives a manifold's lane its rows, with no impulses.
void prepareContact(Slice& slice, const HullPair& pair, const ContactConstraint& contact);

void warmStartContacts(Slice& slice);

/// The biased pass between bodies. Points that are about to hit are left alone, and their pairs listed in `closing`.
void solveBodyContacts(Slice& slice);
/// The same against walls and obstacles, which are rigid.
void solveSurfaceContacts(Slice& slice);

/// The passes after the move. The second also lifts hulls out of the surfaces that they have sunk into.
void relaxBodyContacts(Slice& slice);
void relaxSurfaceContacts(Slice& slice);

}  // namespace circlide
