import { Shape, Columns, Circle, Vec } from './shared/types4.js';
export { Capsule, Ellipse, Outline, Polygon, Rect } from './shared/types4.js';

/** Pairs of indices. Iterate for `[a, b]`, or read the columns, which makes no garbage. */
interface Pairs extends Iterable<[number, number]> {
    readonly count: number;
    /** Indices into the circles, `count` of them. */
    readonly a: Uint32Array;
    /** Indices into `against`; without it, into the circles, with `a[i] < b[i]`. */
    readonly b: Uint32Array;
    /** The gap of each pair, as `gap()` gives it, if `gaps` was asked for. */
    readonly gap?: Float64Array;
}

type FindPairsOptions = {
    /** Pair the circles with these instead of with each other. `b` then indexes this list. */
    against?: readonly Shape[] | Columns;
    /** Also report pairs whose gap is below this many pixels. */
    margin?: number;
    /** Fill `gap` in the result. */
    gaps?: boolean;
    /** An earlier result to overwrite and return, which spares its memory from being allocated again. */
    into?: Pairs;
};
/**
 * Every pair of circles that collides, each once: exactly those for which `collides` is true. The order of the pairs
 * depends only on the input, and may change between releases.
 */
declare function findPairs(circles: readonly Circle[] | Columns, options?: FindPairsOptions): Pairs;

/** `overlapping` when one shape must move to stop penetrating the other, and `touching` when they meet with depth 0. */
type Relation = 'apart' | 'touching' | 'overlapping';
type RelateOptions = {
    /** A gap or depth of at most this many pixels counts as touching. 0 by default. */
    tolerance?: number;
};
type Contact = {
    /** How far `b` must move along `normal` to stop overlapping; 0 when they touch. */
    depth: number;
    /** Of length 1, from `a` to `b`. */
    normal: Vec;
    /** A point where the shapes meet. */
    point: Vec;
};
/** The quantities of the test for two circles. `dx` is `b.x - a.x`. */
type Measurement = {
    dx: number;
    dy: number;
    distance: number;
    radiusSum: number;
    relation: Relation;
};
type SweepHit = {
    /** How much of the motion passes before the contact, from 0 to 1. */
    fraction: number;
    /** Where the target is touched. */
    point: Vec;
    /** Of length 1, out of the target. */
    normal: Vec;
};
/** Whether two shapes overlap. Touching is not colliding; containment is. */
declare function collides(a: Shape, b: Shape): boolean;
/** Whether two shapes are apart, touching or overlapping. Among circles and plain rectangles the answer is exact. */
declare function relate(a: Shape, b: Shape, options?: RelateOptions): Relation;
/** The distance between two shapes, or minus the depth of their overlap. Its sign agrees with `relate`. */
declare function gap(a: Shape, b: Shape): number;
/** How two shapes meet, or null when they are apart. Moving `b` by `normal * depth` leaves convex shapes touching. */
declare function contact(a: Shape, b: Shape): Contact | null;
/** The steps of the test for two circles: how far apart their centres are, and how far their radii reach. */
declare function measure(a: Circle, b: Circle, options?: RelateOptions): Measurement;
/**
 * Where a circle that moves by `motion` first hits `target`, at any speed, or null. With radius 0 it casts a ray.
 * A circle that starts in contact hits at fraction 0 only if it moves inward, so things can slide.
 */
declare function sweep(circle: Circle, motion: Vec, target: Shape): SweepHit | null;

export { Circle, Columns, Shape, Vec, collides, contact, findPairs, gap, measure, relate, sweep };
export type { Contact, FindPairsOptions, Measurement, Pairs, RelateOptions, Relation, SweepHit };
