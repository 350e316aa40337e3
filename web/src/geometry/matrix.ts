import type { Vec } from '../shapes/types.js';

/** An affine map, in the order of CSS's `matrix()`. */
export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

export const translation = (x: number, y: number): Matrix => [1, 0, 0, 1, x, y];

export const scaling = (factor: number): Matrix => [factor, 0, 0, factor, 0, 0];

/** Turns about the origin, and then moves it to (x, y). */
export function rotation(angle: number, x = 0, y = 0): Matrix {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [cos, sin, -sin, cos, x, y];
}

export const apply = (m: Matrix, x: number, y: number): Vec => ({
  x: m[0] * x + m[2] * y + m[4],
  y: m[1] * x + m[3] * y + m[5],
});

/** The map that applies `inner` and then `outer`. */
export function compose(outer: Matrix, inner: Matrix): Matrix {
  const [a, b, c, d] = outer;
  const [p, q, r, s, e, f] = inner;
  const { x, y } = apply(outer, e, f);
  return [a * p + c * q, b * p + d * q, a * r + c * s, b * r + d * s, x, y];
}

/** Whether the two differ by a shift at most, give or take the single precision of a browser's measurements. */
export const sameLinearPart = (a: Matrix, b: Matrix): boolean =>
  a.every((value, index) => index > 3 || Math.abs(value - b[index]) < 1e-5);

export const determinant = (m: Matrix): number => m[0] * m[3] - m[1] * m[2];

/** Undefined for a map that flattens the plane. */
export function invert(m: Matrix): Matrix | undefined {
  const [a, b, c, d, e, f] = m;
  const k = determinant(m);
  return k ? [d / k, -b / k, -c / k, a / k, (c * f - d * e) / k, (b * e - a * f) / k] : undefined;
}

/** How much the map lengthens the axis that it lengthens more. */
export const magnification = ([a, b, c, d]: Matrix): number => Math.max(Math.hypot(a, b), Math.hypot(c, d));

/** Whether it only turns and shifts. Browsers give a matrix to six digits. */
export const isRigid = ([a, b, c, d]: Matrix): boolean =>
  Math.max(Math.abs(a - d), Math.abs(b + c), Math.abs(Math.hypot(a, b) - 1)) < 2e-5;

/** How far the map turns the x axis. */
export const angleOf = ([a, b]: Matrix): number => Math.atan2(b, a);
