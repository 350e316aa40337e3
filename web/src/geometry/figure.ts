import type { Shape, Vec } from '../shapes/types.js';
import { intersect, type Region } from './intersect.js';
import { apply, compose, determinant, magnification, translation, type Matrix } from './matrix.js';
import { arc, FLATNESS, mapRings, type Ring } from './rings.js';

/** The rectangle from (0, 0) to (width, height), and the map that puts it in the viewport. */
export type Box = { matrix: Matrix; width: number; height: number };

/** Something painted, in the viewport's coordinates. */
export type Figure = Region & {
  /** Set when the rings only approximate this rounded box, which can often be handed over exactly. */
  box?: Box & { radii: Vec[] };
  /** Only what is inside all of these shows. */
  clips?: Figure[];
};

/** Top, right, bottom and left, as CSS orders them. */
export type Sides = number[];

export const SQUARE: Vec = { x: 0, y: 0 };

const MAX_POLYGON_POINTS = 100_000;

/** Fills out a list of one to four sides or corners. */
export const allFour = <T>([a, b = a, c = a, d = b]: T[]): T[] => [a, b, c, d];

export const insetBox = ({ matrix, width, height }: Box, [top, right, bottom, left]: Sides): Box => ({
  matrix: compose(matrix, translation(left, top)),
  width: Math.max(0, width - left - right),
  height: Math.max(0, height - top - bottom),
});

/** Shrinks the radii by one factor until neighbours no longer overlap, as CSS and the canvas both do. */
export function fitRadii(radii: Vec[], width: number, height: number): Vec[] {
  const [a, b, c, d] = radii;
  const factor =
    1 / Math.max(1, Math.max(a.x + b.x, c.x + d.x) / width || 0, Math.max(a.y + d.y, b.y + c.y) / height || 0);
  return radii.map(({ x, y }) => (x > 0 && y > 0 ? { x: x * factor, y: y * factor } : SQUARE));
}

/** `corners` run clockwise from the top left. */
export function boxFigure(
  box: Box,
  corners = allFour([SQUARE]),
  tolerance = FLATNESS / magnification(box.matrix),
): Figure {
  const { matrix, width, height } = box;
  const radii = fitRadii(corners, width, height);
  const ring = radii.flatMap((radius, corner) => {
    const x = corner % 3 ? width - radius.x : radius.x;
    const y = corner > 1 ? height - radius.y : radius.y;
    return arc(x, y, radius, ((corner + 2) * Math.PI) / 2, Math.PI / 2, tolerance);
  });
  return { rings: mapRings([ring], matrix), box: { ...box, radii } };
}

export function ellipseFigure(matrix: Matrix, x: number, y: number, radius: Vec): Figure {
  const corner = compose(matrix, translation(x - radius.x, y - radius.y));
  return boxFigure({ matrix: corner, width: 2 * radius.x, height: 2 * radius.y }, allFour([radius]));
}

export function boundsOf(rings: Ring[]): Sides {
  let [top, right, bottom, left] = [Infinity, -Infinity, -Infinity, Infinity];
  for (const { x, y } of rings.flat()) {
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
    left = Math.min(left, x);
  }
  return [top, right, bottom, left];
}

export const moveFigure = ({ rings, evenOdd, box }: Figure, shift: Matrix): Figure => ({
  rings: mapRings(rings, shift),
  evenOdd,
  box: box && { ...box, matrix: compose(shift, box.matrix) },
});

/** Whether a clip certainly leaves all of these bounds showing. A box is convex, so it need only hold the corners. */
export function spares(clip: Figure, [top, right, bottom, left]: Sides): boolean {
  if (!clip.box || !clip.box.width || !clip.box.height) return false;
  const side = Math.sign(determinant(clip.box.matrix));
  return clip.rings[0].every((from, index, ring) => {
    const to = ring[(index + 1) % ring.length];
    const outX = side * (to.y - from.y);
    const outY = side * (from.x - to.x);
    const reach = outX * ((outX > 0 ? right : left) - from.x) + outY * ((outY > 0 ? bottom : top) - from.y);
    return reach <= 0.01 * Math.hypot(outX, outY) + 1e-6;
  });
}

function misses(clip: Figure, bounds: Sides): boolean {
  const [top, right, bottom, left] = boundsOf(clip.rings);
  return top >= bounds[2] || right <= bounds[3] || bottom <= bounds[0] || left >= bounds[1];
}

/** The box as a circle or a rounded rectangle, unless it is skewed. */
function exactShape({ width, height, radii }: Box & { radii: Vec[] }, matrix: Matrix): Shape | undefined {
  const [a, b, c, d] = matrix;
  const scaleX = Math.hypot(a, b);
  const scaleY = Math.hypot(c, d);
  if ((Math.abs(a * c + b * d) / scaleX) * height > FLATNESS) return undefined;
  const { x, y } = apply(matrix, width / 2, height / 2);
  width *= scaleX;
  height *= scaleY;
  const cornerRadius = radii.map((radius) => ({ x: radius.x * scaleX, y: radius.y * scaleY }));
  const radius = Math.max(width, height) / 2;
  if (cornerRadius.every((corner) => Math.min(corner.x, corner.y) > radius - 1e-3)) return { x, y, radius };
  // Any mirroring is a flip from top to bottom and then a turn.
  if (determinant(matrix) < 0) cornerRadius.reverse();
  const angle = Math.atan2(b, a);
  const rounded = cornerRadius.some((corner) => corner.x);
  return {
    x: x - width / 2,
    y: y - height / 2,
    width,
    height,
    ...(angle && { angle }),
    ...(rounded && { cornerRadius }),
  };
}

/** What shows of the figures through `clips` and their own, mapped by `view`. Undefined when nothing does. */
export function toShape(figures: Figure[], clips: Figure[], view: Matrix): Shape | undefined {
  const parts = figures.flatMap((figure): Shape[] => {
    const { box } = figure;
    if (box && !(box.width * box.height * determinant(box.matrix))) return [];
    const bounds = boundsOf(figure.rings);
    const cutting = [...clips, ...(figure.clips ?? [])].filter((clip) => !spares(clip, bounds));
    if (cutting.some((clip) => misses(clip, bounds))) return [];
    const exact = box && !cutting.length && exactShape(box, compose(view, box.matrix));
    if (exact) return [exact];
    return intersect([figure, ...cutting]).map((island) => {
      const rings = mapRings([island.points, ...island.holes], view);
      const [points, ...holes] = rings;
      if (rings.flat().length <= MAX_POLYGON_POINTS) return holes.length ? { points, holes } : { points };
      const [y, right, bottom, x] = boundsOf(rings);
      return { x, y, width: right - x, height: bottom - y };
    });
  });
  return parts.length > 1 ? parts : parts[0];
}
