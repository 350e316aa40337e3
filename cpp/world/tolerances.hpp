#pragma once

// The tuned numbers that shape what users observe, with their units; docs/world.md states them. Those that matter to
// one algorithm alone stand beside it.

#include "math/array.hpp"

namespace circlide {

/// s. A step simulates no more than this.
inline constexpr double kLongestStep = 0.1;

/// s. Contacts are found once a slice, which is at most this long; a little over a frame at 60 Hz.
inline constexpr double kLongestSlice = 1.0 / 54;

/// Radii. When balls travel further than this in a slice on average, slices are shortened, by up to kMostSplits.
inline constexpr double kUsualTravel = 2;
inline constexpr double kMostSplits = 4;

/// A ball that travels further in a slice than both of these is swept instead of being given to the solver.
inline constexpr double kFastRadii = 16;
inline constexpr double kFastPx = 32;

/// A ball that has hit this many things in one slice, or one move, gives up the rest of its travel.
inline constexpr u32 kMostImpacts = 32;

/// px. Against obstacles no ball is smaller than this, so that rounding cannot carry it across an edge.
inline constexpr double kLeastRadius = 1.0 / 256;

/// px. Solid bodies enter when they push on each other or are this close, and exit when they are that far apart.
inline constexpr double kEnterGap = 1e-3;
inline constexpr double kExitGap = 0.5;

/// s. An impact slower than gravity makes in this time does not bounce.
inline constexpr double kRestingTime = 1.0 / 30;

/// px/s. The most speed that an obstacle gives to a ball that it pushes.
inline constexpr double kMostPushSpeed = 500;

/// px. A ball this close to what is under it is carried along.
inline constexpr double kCarryGap = 1.5;

/// How many neighbours in one row of cells a ball meets in a crowd, which bounds the cost of a step.
inline constexpr u32 kMostNeighbours = 12;

}  // namespace circlide
