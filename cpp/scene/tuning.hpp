#pragma once

// The numbers that tune the simulation, with its unit and its reason. docs/world.md states those that users can see.

#include "containers/array.hpp"

namespace circlide {

// Time

/// s. A step simulates no more than this, so that a stall does not make everything leap.
inline constexpr double kMaxStep = 0.1;

/// s. Pairs are sought once a slice. This is a little over a frame at 60 Hz.
inline constexpr double kMaxSlice = 1.0 / 54;

/// Radii. Balls that travel further than this in a slice, on average, have many false neighbours, so slices are
/// halved, up to kMaxSplits. Thirds would change the substep.
inline constexpr double kUsualTravel = 3;
inline constexpr double kMaxSplits = 4;

/// Radii a second. No ball counts as faster in that average, so that one bullet does not slow all the others.
inline constexpr double kMaxPace = 960;

/// s. The substep while balls are stacked, and while they are not. Impacts are exact at either.
inline constexpr double kFineSubstep = 1.0 / 960;
inline constexpr double kCoarseSubstep = 1.0 / 240;

/// px/s², and times gravity. A load beyond both calls for fine substeps. At coarse ones a stack of four starts to
/// swing.
inline constexpr double kMinStackedLoad = 500;
inline constexpr double kStackedGravities = 2.5;

/// rad. An obstacle turns no further in a substep, so that its points go nearly straight, up to kMaxSubsteps a slice.
/// A jump is taken in chords of the same angle, up to kMaxChords.
inline constexpr double kMaxTurn = 0.03;
inline constexpr u32 kMaxSubsteps = 64;
inline constexpr u32 kMaxChords = 256;

// Contacts

/// Each pass corrects this many times a loaded contact's velocity, which stiffens a pile. Above 4/3 a lone contact
/// rings.
inline constexpr float kOverRelaxation = 1.25F;

/// 1/s². Under a load of L px/s² a contact gives by L / kStiffness px. The passes themselves act as a spring of about
/// 1.7 / h² for a substep h, and a pile's swing is damped only while this is well below that.
inline constexpr float kStiffness = 750000;

/// 1/s. How quickly a contact creeps to that overlap. A deep pile swings at 5 to 20 rad/s, and damping is best there.
inline constexpr float kCreepRate = 24;

/// px, and a share of the two radii. A contact creeps no further than the less of these.
inline constexpr float kMaxGivePx = 0.42F;
inline constexpr float kMaxGiveShare = 0.1F;

/// A blow can press a light ball further than that into a heavy one. It comes out at up to this share of kCreepRate.
/// Between equal masses it does not, since a deep pile would swing.
inline constexpr float kRecoveryShare = 0.1F;

/// It stays where it is under so many times the load that its overlap explains.
inline constexpr float kMaxRecoveryLoads = 3;

/// px/s. The passes are elastic, and would throw a pile back up as it lands. So a contact that parts faster than the
/// first loses up to the second share of its impulse in a substep, if its restitution is below the third. At a lower
/// speed, or at a depth of over twice kMaxGivePx, that would let the pile sink.
inline constexpr float kMinUnloadingSpeed = 120;
inline constexpr float kMaxUnloading = 0.3F;
inline constexpr float kDeadRestitution = 0.4F;

// Overlap

/// A share of the two radii. Deeper overlap is removed whatever the load.
inline constexpr float kMaxExplainedShare = 0.3F;

/// px, and a share of the two radii. Overlap within the less of these is not worth removing.
inline constexpr float kSlopPx = 0.05F;
inline constexpr float kSlopShare = 1.0F / 32;

/// Slops. After the first round only deeper overlap is chased, or every landing would send ripples through its pile.
inline constexpr float kChasedSlops = 3;

/// A slice takes at most so many rounds, and looks at kMinProjections contacts more than there are. A search for new
/// neighbours counts as kProjectionsPerSearch.
inline constexpr u32 kMaxProjectionRounds = 100;
inline constexpr u32 kMinProjections = 200000;
inline constexpr u32 kProjectionsPerSearch = 30;

/// The share of its last move that a ball repeats while it is still overlapped, up to kMaxCoasting times its push.
/// With none a crowd would only diffuse, in a time that grows with its area. With no limit it would swell and fall
/// back.
inline constexpr double kProjectionMomentum = 0.85;
inline constexpr double kMaxCoasting = 3;

/// A share of the two radii. Balls that overlap by more are crushed. Their pushes are turned at random, by kBuckling
/// rad for each further share, so that a straight row buckles.
inline constexpr double kCrushShare = 0.25;
inline constexpr double kBuckling = 0.3;

/// s. A crush that lasts longer is sinking as fast as it is lifted. Coasting then has no limit, and the upper of two
/// balls gives way: wholly, at 1 / kUpwardBias of a share beyond kCrushShare.
inline constexpr double kCrushPatience = 0.25;
inline constexpr double kUpwardBias = 8;

/// Slices. Pushes have faded to nothing after the first with no headway, and the fading takes the second. A change by
/// the user sets the count back to the third, where they are strong enough to find room but stir nothing.
inline constexpr u32 kJammedSlices = 50;
inline constexpr double kFadingSlices = 30;
inline constexpr double kRetrySlices = 40;

/// A slice makes headway if it eases a jam by this share, and can make up for so many that did not.
inline constexpr double kMinHeadway = 0.002;
inline constexpr double kMaxHeadway = 3;

/// Overlap is no jam while more than this share of it is fresh.
inline constexpr double kMaxFreshShare = 0.25;

// Impacts

/// s. An impact does not bounce if it is slower than what presses the two together makes in this time.
inline constexpr double kRestingTime = 1.0 / 30;

/// That time falls to one substep as restitution rises through this much to 1.
inline constexpr double kLivelyMargin = 0.1;

/// px/s. Among stacked balls, slower impacts whose rebound would not show are left to the contact springs, which are
/// far cheaper.
inline constexpr double kMinDeadImpact = 500;

/// px/s. Anything slower is rounding.
inline constexpr double kMinImpact = 1e-3;

/// In one substep, a body hits at most this many surfaces, and then gives up the rest of its travel.
inline constexpr u32 kMaxImpacts = 32;

/// In one substep, a ball with no bounce hits at most this many balls, and a fully elastic one kMaxImpacts. The
/// contact springs take what is left, and stop it dead. A hit that would go deep before they could counts as elastic.
inline constexpr u32 kMinImpacts = 4;

// Surfaces

/// px. Against obstacles no ball is smaller than this, so that rounding cannot carry it across an edge.
inline constexpr double kMinRadius = 1.0 / 256;

/// px. A surface this close can bear a ball.
inline constexpr double kSupportGap = 0.01;

/// px. How far a ball may sink into a surface that curves or turns under it. A small ball sinks half its radius.
inline constexpr double kMaxSink = 0.1;

/// rad. A ball glides over a gentler corner, as over a curve.
inline constexpr double kSmoothAngle = 0.06;
inline constexpr double kSmoothCosine = 1 - kSmoothAngle * kSmoothAngle / 2;

/// rad. A curve is followed by chords that turn no more than this each.
inline constexpr double kMaxChordTurn = 0.8;

/// A wedge that closes shoots a ball out at no more than this many times its own speed. Then it passes into the ball.
inline constexpr double kMaxSqueeze = 4;

/// px/s. The most speed that `moveBy` or a rod gives, so that a flick of the pointer flings nothing out of sight.
inline constexpr double kMaxPushSpeed = 500;

/// px. A ball this close to an obstacle under it is carried along.
inline constexpr double kCarryGap = 1.5;

/// The sine of the least slope, from what is under it, at which a ball counts as resting on that.
inline constexpr double kRestingSine = 0.05;

/// A one-way obstacle stops what meets it at a normal whose upward part is over the first, unless that is deeper in it
/// than the second, in px. A body that is so deep passes until it is clear.
inline constexpr double kOneWaySine = 0.2;
inline constexpr double kOneWayDepth = 2;

/// Steps. A ball that found no way out of an obstacle waits this long, and up to as long again, before it looks again.
inline constexpr u32 kTrappedSteps = 30;

// Rigid bodies

/// The limits on a hull. Parts are measured pair by pair, and beyond this size single precision is too coarse.
inline constexpr u32 kMaxHullParts = 10000;
inline constexpr double kMaxHullSize = 1e5;

/// px. A pair's manifolds are found anew once it has moved a stride, and have the points within two. The stride is its
/// travel in two coarse substeps, within these bounds, but is at most a quarter of its thickness. A pair that goes
/// further in one substep is fast, and is swept.
inline constexpr double kMinStride = 0.5;
inline constexpr double kMaxStride = 2;

/// How far ahead a manifold is found, as a share of the time that it serves. Below a half it would add energy.
inline constexpr double kLead = 0.6;

/// Of soft constraints, both contacts (of kStiffness) and joints. More or less lets a heavy body rebound from a light
/// one.
inline constexpr double kDampingRatio = 4;

/// Walls, obstacles and impacts are rigid. This much compliance keeps two points that act alike from being singular.
inline constexpr double kRigidCompliance = 1e-4;

/// px. A hull slides past a corner that stands out from a flat side by less than kMaxGraze. Sides within kFlush px and
/// rad of each other are one.
inline constexpr double kMaxGraze = 0.2;
inline constexpr double kFlush = 1e-3;

/// px. A hull that is twice this deep in an obstacle was squeezed or put there, and is ejected.
inline constexpr double kMaxHullSink = 0.5;

/// px, and slices. Hulls that are so deep in each other are untangled, but only so long after one was placed or last
/// untangled. At other times it is a load that presses them together, and a ring must hold its peg.
inline constexpr double kTangleDepth = 1;
inline constexpr u8 kTangleSlices = 3;

/// The search for a time of impact advances at most so many times.
inline constexpr u32 kMaxAdvances = 128;

// Forces

/// px. A field's pull fades within at least this distance of its point, which keeps it gentle enough for a substep.
inline constexpr double kMinFade = 1;

/// rad. A spring whose phase goes further in a coarse substep calls for fine ones. Its period is then within 0.1%.
inline constexpr double kMaxSpringPhase = 0.125;

/// rad² a substep. A swing is followed faithfully up to the first, and damped beyond it. At 4 it would grow without
/// end, so none is let past the second.
inline constexpr double kResolvedSquaredPhase = 0.25;
inline constexpr double kMaxSquaredPhase = 2;

/// A joint's arm is at most this many times a body's radius of gyration: a smaller body is given the inertia that makes
/// it so. Otherwise the rounding of a float would be torque enough to spin a speck without end.
inline constexpr double kMaxLeverage = 32;

/// 1/s². Of rods, ropes and pins. Stiffer ones, or more passes, let a chain that is held off its centres gain energy.
/// Softer ones let it stretch.
inline constexpr double kJointStiffness = 1.45e6;

/// Joints and surfaces are relaxed so often. Each pass lets a light body hold a heavier one without ringing.
inline constexpr u32 kJointPasses = 3;

/// px/s². To take up an error, such a joint pulls no harder than would accelerate all that it joins by this.
inline constexpr double kMaxJointAcceleration = 1e6;

/// A limit that has been passed drives back with at most this share of that, and at so many px/s.
inline constexpr double kRecoveryPull = 0.04;
inline constexpr double kMaxRecoverySpeed = 100;

/// 1/s. A grabbed body closes on the hand at this rate, and its turning dies away at that.
inline constexpr double kGrabRate = 40;
inline constexpr double kGrabAngularDamping = 10;

/// px/s and px/s². The limits of a hand, and its limits while another body is in the way. Gravity adds to the force.
inline constexpr double kMaxGrabSpeed = 5000;
inline constexpr double kMaxGrabAcceleration = 1e5;
inline constexpr double kMaxShovingSpeed = 600;
inline constexpr double kMaxShovingAcceleration = 2e4;

// Neighbours

/// Radii. The bodies are sorted again, in cells of kOrderCellRadii, once they have gone this far on average.
inline constexpr double kMaxDisorder = 32;
inline constexpr double kOrderCellRadii = 3;

/// Fewer bodies than this fit the cache in any order, and are sorted only as often as this many would be.
inline constexpr u32 kMinSorted = 1000;

/// px, and radii. A body may stray from its course by the less of these before its neighbours are sought again.
inline constexpr double kStrayPx = 0.25;
inline constexpr double kStrayRadii = 0.125;

/// A share of its travel, and radii. The circle of a proxy is wider than its path by the less of these, which spares
/// half of the balls that are hit a new one.
inline constexpr float kSpareTravel = 0.75F;
inline constexpr float kSpareRadii = 0.35F;

/// A ball that is heading for another may leave its course by this share of their relative travel.
inline constexpr float kLeewayShare = 0.4F;

/// Radii, and px. A proxy holds no more of a path than the greater of these, since its area grows with the square.
inline constexpr double kProxyRadii = 6;
inline constexpr double kProxyPx = 12;

/// Radii, and px. A ball that goes further than both in a substep is fast, and looks for others leg by leg.
inline constexpr double kFastRadii = 16;
inline constexpr double kFastPx = 32;

/// Fast balls look at so many bodies in a slice, a new pair counting as kWorkPerPair. After that they meet only
/// bullets, unless they are bullets.
inline constexpr u32 kMaxFastWork = 2000000;
inline constexpr u32 kWorkPerPair = 10;

/// In a crowd, a ball at rest is paired with at most this many in one row of cells; and one that overlaps
/// kCrowdedContacts others deeply takes no more of its like. Both bound the cost of an overfull box.
inline constexpr u32 kMaxNeighbours = 12;
inline constexpr u32 kCrowdedContacts = 4;

/// So many pairs are kept whatever the crowd, since one whose pairs come and go cannot rest.
inline constexpr u32 kAffordablePairs = 50000;

/// The same bound against balls that ignore each other, which may be far denser with nothing wrong.
inline constexpr u32 kMaxCloudNeighbours = 256;

/// A ball is sensed by at most this many others, which bounds the events of a crowd of sensors.
inline constexpr u32 kMaxSensed = 1024;

/// So many balls within a diameter are laid out in a spiral. Without overlap there would be four at the very most.
inline constexpr u32 kCrowd = 8;

/// The share of the area that the spiral covers, which is what a sunflower's can without overlap.
inline constexpr double kSpiralPacking = 0.6;

/// px/s. New balls on one spot whose velocities differ by more than this are a burst.
inline constexpr double kBurstSpeed = 1;

// Events

/// px. Solid bodies enter when they push on each other or are this close, and exit when they are that far apart.
inline constexpr double kEnterGap = 1e-3;
inline constexpr double kExitGap = 0.5;

/// px. A path must go this deep into a sensor to count, so that one which ends on its outline does not.
inline constexpr double kSensedDepth = 1e-6;

// Sleep

/// s and px. A body is calm once it has stayed for this long within this distance.
inline constexpr float kCalmTime = 0.4F;
inline constexpr float kCalmDistance = 0.2F;

/// s. A sleeper that a push has woken is calm again after only this long, if it has stayed where it was.
inline constexpr float kRousedTime = 0.1F;

/// px/s and px/s². A calm body that nothing hems in sleeps only below these, since it would slide on for ever.
inline constexpr double kStillSpeed = 0.02;
inline constexpr double kStillAcceleration = 0.1;

/// The force of a rod or a pin is uncertain by this share, from rounding, and that keeps nothing awake.
inline constexpr double kJointNoise = 1e-3;

/// px. A body in free flight sleeps only if damping will stop it within this distance.
inline constexpr double kLastTravel = 1e-4;

/// A sleeper that is hemmed in wakes when the forces on it are out of balance by this share of the greatest.
inline constexpr float kWakeShare = 0.3F;

/// The same for a hull, which may be free to slide or tip however many bodies it touches.
inline constexpr float kHullWakeShare = 0.05F;

}  // namespace circlide
