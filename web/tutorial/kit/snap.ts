// No hand can place a circle so that it exactly touches, so the figures help.

import { contact, gap, relate, sweep, type Shape, type Vec } from 'circlide';
import type { Stage } from './stage.js';
import { lengthOf, minus, onGrid, plus, vec, type Disc } from './vector.js';

/** A snapped position is right only to within rounding, so the figures that snap pass this to circlide. */
export const forgiving = { tolerance: 1e-9 };

/** For `collides` and `sweep`: a circle that only touches, to within rounding, is then clear. */
export const slimmed = (circle: Disc): Disc => ({ ...circle, radius: circle.radius - forgiving.tolerance });

/** How near a pointer must come to be pulled in, in a figure's units. */
const PULL = 0.35;

/** Round numbers are counted from a circle's centre, so that dx and dy can be whole wherever that has got to. */
const originOf = (target: Shape): Vec => ('radius' in target && 'x' in target ? target : vec(0, 0));

/** Where a dragged circle lands: touching if that is near, and on round numbers where it can. */
export function snapped(circle: Disc, target: Shape): Vec {
  const rounded = (step: number) => plus(originOf(target), onGrid(minus(circle, originOf(target)), step));
  const corner = rounded(1);
  const toCorner = lengthOf(minus(corner, circle));
  if (toCorner < PULL && relate({ ...circle, ...corner }, target, forgiving) === 'touching') return corner;
  const distance = gap(circle, target);
  // A circle that is a little larger is sure to meet the target, and so to have a normal.
  const near = Math.abs(distance) < PULL && contact({ ...circle, radius: circle.radius + PULL }, target);
  if (near) return plus(circle, near.normal, distance);
  return toCorner < PULL / 2 ? corner : rounded(0.1);
}

/** Where a key's step ends: early, if it passes through touching. */
export function stepped(circle: Disc, to: Vec, target: Shape): Vec {
  const moved = { ...circle, ...to };
  const [before, after] = [circle, moved].map((place) => relate(place, target, forgiving));
  if (before === after || before === 'touching' || after === 'touching') return to;
  const [outside, inside] = before === 'apart' ? [circle, moved] : [moved, circle];
  const motion = minus(inside, outside);
  return plus(outside, motion, sweep(outside, motion, target)?.fraction ?? 0);
}

/** Lets the reader move a circle, which snaps to touch the target. */
export function addSnappingCircle(stage: Stage, name: string, circle: Disc, target: Shape): void {
  stage.handle({
    name,
    at: () => vec(circle.x, circle.y),
    radius: () => circle.radius,
    origin: () => originOf(target),
    move: (to, by) =>
      Object.assign(circle, by === 'key' ? stepped(circle, to, target) : snapped({ ...circle, ...to }, target)),
  });
}
