import { boundsOf, type Figure, type Sides } from '../../geometry/figure.js';
import { apply, compose, determinant, rotation, sameLinearPart, type Matrix } from '../../geometry/matrix.js';
import { mapRings } from '../../geometry/rings.js';
import type { Vec } from '../../shapes/types.js';

/** Where an element is at one moment. */
export type Stance = {
  figures: Figure[];
  /** The ancestors' clips that cut the figures. */
  clips: Figure[];
  /** How the element's own pixels were turned and scaled when the figures were measured. */
  linear: Matrix | undefined;
  /** From the figures and clips to the world. */
  toWorld: Matrix;
};

/** A turn about `pivot`, and then a shift. */
export type Motion = { shift: Vec; turn?: { angle: number; pivot: Vec } };

/** Smaller turns, in radians, are rounding in the browser's matrices. */
const MIN_TURN = 1e-5;

/** A point that stays still this many pixels beyond an element is no hinge: the element moved as it turned. */
const LONGEST_ARM = 500;

/** What two changes have in common. */
const shared = (a: number, b: number): number => (a * b < 0 ? 0 : Math.abs(a) < Math.abs(b) ? a : b);

const shortest = (angle: number): number => Math.atan2(Math.sin(angle), Math.cos(angle));

/** The turn that both of the element's axes made. A skew turns only one of them, and a mirroring is no turn. */
function angleBetween(before: Stance, after: Stance): number {
  const [from, to] = [before, after].map(({ linear, toWorld }) => linear && compose(toWorld, linear));
  if (!from || !to || determinant(from) * determinant(to) <= 0) return 0;
  const [x, y] = [0, 2].map((at) => shortest(Math.atan2(to[at + 1], to[at]) - Math.atan2(from[at + 1], from[at])));
  // At half a turn, rounding could send the two opposite ways.
  const angle = shared(x, x + shortest(y - x));
  return Math.abs(angle) < MIN_TURN ? 0 : angle;
}

function boundsIn(map: Matrix, figures: Figure[]): Sides {
  return boundsOf(figures.flatMap(({ rings }) => mapRings(rings, map)));
}

/** Balls can lie only on the outermost side of a box. In letters they lie in cups, which no cut moves. */
const isBlock = ({ box, clips = [] }: Figure): boolean => !!box && clips.every((clip) => clip.box);

/** The bounds of what is left after clipping, if anything is. */
function shownBounds({ figures, clips, toWorld }: Stance): Sides | undefined {
  const outer = figures.every(isBlock) ? clips : [];
  const corners = figures.flatMap((figure) => {
    const all = [figure, ...(figure.clips ?? []), ...outer].map((part) => boundsIn(toWorld, [part]));
    const [top, left] = [0, 3].map((side) => Math.max(...all.map((sides) => sides[side])));
    const [right, bottom] = [1, 2].map((side) => Math.min(...all.map((sides) => sides[side])));
    return top < bottom && left < right
      ? [
          { x: left, y: top },
          { x: right, y: bottom },
        ]
      : [];
  });
  return corners.length ? boundsOf([corners]) : undefined;
}

/** A turn about the origin and then a shift, put as a turn about the point that stays still. */
function hinged(angle: number, shift: Vec, [top, right, bottom, left]: Sides): Motion {
  const lever = 0.5 / Math.tan(angle / 2);
  const still = { x: shift.x / 2 - shift.y * lever, y: shift.y / 2 + shift.x * lever };
  const arm = Math.max(top - still.y, still.x - right, still.y - bottom, left - still.x);
  if (arm <= LONGEST_ARM) return { shift: { x: 0, y: 0 }, turn: { angle, pivot: still } };
  const pivot = { x: (left + right) / 2, y: (top + bottom) / 2 };
  const end = apply(rotation(angle, shift.x, shift.y), pivot.x, pivot.y);
  return { shift: { x: end.x - pivot.x, y: end.y - pivot.y }, turn: { angle, pivot } };
}

/**
 * The part of a change that balls are taken through. The rest is a jump of shape. `down` points from the balls to the
 * side that they rest on.
 */
export function motionBetween(before: Stance, after: Stance, down: Vec): Motion {
  const isCut = before.clips.length + after.clips.length > 0;
  if (before.figures === after.figures && !isCut && sameLinearPart(before.toWorld, after.toWorld)) {
    const { x, y } = after.figures[0].rings[0]?.[0] ?? { x: 0, y: 0 };
    const [from, to] = [apply(before.toWorld, x, y), apply(after.toWorld, x, y)];
    return { shift: { x: to.x - from.x, y: to.y - from.y } };
  }

  const angle = angleBetween(before, after);
  const from = boundsIn(compose(rotation(angle), before.toWorld), before.figures);
  const to = boundsIn(after.toWorld, after.figures);
  // A heap on an edge that a clip has made stays there, while the element slides under the clip.
  const [shownFrom, shownTo] = angle ? [] : [before, after].map(shownBounds);
  const travel = (low: number, high: number, pull: number): number => {
    // With no side to rest on, only what both sides share is travel, and the rest is growth.
    if (!pull) return shared(to[low] - from[low], to[high] - from[high]);
    const side = pull > 0 ? low : high;
    return shownFrom && shownTo ? shownTo[side] - shownFrom[side] : to[side] - from[side];
  };
  const shift = { x: travel(3, 1, down.x), y: travel(0, 2, down.y) };
  // Figures with no points have no bounds.
  if (!Number.isFinite(shift.x + shift.y)) return { shift: { x: 0, y: 0 } };
  return angle ? hinged(angle, shift, boundsIn(before.toWorld, before.figures)) : { shift };
}
