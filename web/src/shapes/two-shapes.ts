import { checkSize, checkVec, type Fields, isNumber, isSize } from '../core/check.js';
import { checkDetectionOptions } from '../core/options.js';
import type { Detail } from '../core/generated/core.js';
import { answer, core } from '../core/load.js';
import { Tape } from '../core/tape.js';
import { encodeCircle, encodeShape } from './encode.js';
import type { Circle, Shape, Vec } from './types.js';

/** `overlapping` when one shape must move to stop penetrating the other, and `touching` when they meet with depth 0. */
export type Relation = 'apart' | 'touching' | 'overlapping';

export type RelateOptions = {
  /** A gap or depth of at most this many pixels counts as touching. 0 by default. */
  tolerance?: number;
};

export type Contact = {
  /** How far `b` must move along `normal` to stop overlapping; 0 when they touch. */
  depth: number;
  /** Of length 1, from `a` to `b`. */
  normal: Vec;
  /** A point where the shapes meet. */
  point: Vec;
};

/** The quantities of the test for two circles. `dx` is `b.x - a.x`. */
export type Measurement = { dx: number; dy: number; distance: number; radiusSum: number; relation: Relation };

export type SweepHit = {
  /** How much of the motion passes before the contact, from 0 to 1. */
  fraction: number;
  /** Where the target is touched. */
  point: Vec;
  /** Of length 1, out of the target. */
  normal: Vec;
};

function meet(a: Shape, b: Shape, detail: Detail): number {
  const tape = Tape.take();
  encodeShape(tape, a, 'a');
  encodeShape(tape, b, 'b');
  tape.send();
  return core().meetShapes(detail) + 0;
}

function toleranceOf(options: RelateOptions | undefined): number {
  const { tolerance = 0 } = checkDetectionOptions(options, 'options');
  return checkSize(tolerance, 'options.tolerance');
}

function relationOf(gap: number, tolerance: number): Relation {
  return gap > tolerance ? 'apart' : gap < -tolerance ? 'overlapping' : 'touching';
}

/** The two answers from `first` on. Adding 0 turns -0 into 0. */
export function answeredVec(first: number): Vec {
  return { x: answer(first) + 0, y: answer(first + 1) + 0 };
}

/** Whether nothing about an object suggests a shape other than a circle. */
function looksRound(shape: Fields | undefined): shape is Fields {
  return (
    shape != null &&
    shape.width === undefined &&
    shape.points === undefined &&
    shape.x1 === undefined &&
    shape.radiusX === undefined &&
    shape.shapeType === undefined
  );
}

/** Whether two shapes overlap. Touching is not colliding; containment is. */
export function collides(a: Shape, b: Shape): boolean {
  const first = a as Fields;
  const second = b as Fields;
  if (looksRound(first) && looksRound(second)) {
    const { x: ax, y: ay, radius: aRadius = first.r } = first;
    const { x: bx, y: by, radius: bRadius = second.r } = second;
    if (isNumber(ax) && isNumber(ay) && isSize(aRadius) && isNumber(bx) && isNumber(by) && isSize(bRadius)) {
      return core()._circlesOverlap(ax, ay, aRadius, bx, by, bRadius) !== 0;
    }
  }
  return meet(a, b, core().Detail.sign) < 0;
}

/** Whether two shapes are apart, touching or overlapping. Among circles and plain rectangles the answer is exact. */
export function relate(a: Shape, b: Shape, options?: RelateOptions): Relation {
  const tolerance = toleranceOf(options);
  return relationOf(meet(a, b, tolerance > 0 ? core().Detail.gap : core().Detail.sign), tolerance);
}

/** The distance between two shapes, or minus the depth of their overlap. Its sign agrees with `relate`. */
export function gap(a: Shape, b: Shape): number {
  return meet(a, b, core().Detail.gap);
}

/** How two shapes meet, or null when they are apart. Moving `b` by `normal * depth` leaves convex shapes touching. */
export function contact(a: Shape, b: Shape): Contact | null {
  const found = meet(a, b, core().Detail.contact);
  return found > 0 ? null : { depth: 0 - found, normal: answeredVec(0), point: answeredVec(2) };
}

/** The steps of the test for two circles: how far apart their centres are, and how far their radii reach. */
export function measure(a: Circle, b: Circle, options?: RelateOptions): Measurement {
  const tolerance = toleranceOf(options);
  const tape = Tape.take();
  encodeCircle(tape, a, 'a');
  encodeCircle(tape, b, 'b');
  tape.send();
  const relation = relationOf(core().measureCircles(), tolerance);
  return { dx: answer(0), dy: answer(1), distance: answer(2), radiusSum: answer(3), relation };
}

/**
 * Where a circle that moves by `motion` first hits `target`, at any speed, or null. With radius 0 it casts a ray.
 * A circle that starts in contact hits at fraction 0 only if it moves inward, so things can slide.
 */
export function sweep(circle: Circle, motion: Vec, target: Shape): SweepHit | null {
  const tape = Tape.take();
  encodeCircle(tape, circle, 'circle');
  const { x, y } = checkVec(motion, 'motion');
  tape.push(x);
  tape.push(y);
  encodeShape(tape, target, 'target');
  tape.send();
  const fraction = core().sweepCircle() + 0;
  return fraction > 1 ? null : { fraction, point: answeredVec(2), normal: answeredVec(0) };
}
