import type { Shape } from '../../shapes/types.js';

/** Differences below this many pixels are rounding in the browser's rectangles. */
export const NOISE = 0.02;

function isClose(a: unknown, b: unknown): boolean {
  if (typeof a === 'number' && typeof b === 'number') return Math.abs(a - b) <= NOISE;
  if (typeof a !== 'object' || typeof b !== 'object') return false;
  const [first, second] = [a, b] as Record<string, unknown>[];
  return Object.keys({ ...first, ...second }).every((key) => isClose(first[key], second[key]));
}

/** Whether two measured shapes are the same circle or box. Other shapes are not compared. */
export function isSameBox(a: Shape, b: Shape): boolean {
  if (!('width' in a && 'width' in b)) return 'radius' in a && isClose(a, b);
  const slip = Math.sin(((a.angle ?? 0) - (b.angle ?? 0)) / 2) * Math.hypot(a.width, a.height);
  return Math.abs(slip) <= NOISE && isClose({ ...a, angle: 0 }, { ...b, angle: 0 });
}
