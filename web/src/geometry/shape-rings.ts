import type { Outline, Rect, Shape } from '../shapes/types.js';
import { allFour, boxFigure, ellipseFigure } from './figure.js';
import { compose, rotation, type Matrix } from './matrix.js';
import { clockwise, FLATNESS, mapRing, type Ring } from './rings.js';
import { strokeRings } from './stroke.js';

function rectRings({ x, y, width, height, angle = 0, cornerRadius = 0 }: Rect): Ring[] {
  const radii = allFour([cornerRadius].flat()).map((radius) =>
    typeof radius === 'number' ? { x: radius, y: radius } : radius,
  );
  const flipped: Matrix = [Math.sign(width) || 1, 0, 0, Math.sign(height) || 1, -width / 2, -height / 2];
  const matrix = compose(rotation(angle, x + width / 2, y + height / 2), flipped);
  return boxFigure({ matrix, width: Math.abs(width), height: Math.abs(height) }, radii).rings;
}

export const ringOf = (outline: Outline): Ring =>
  outline.map((point) => ('x' in point ? point : { x: point[0], y: point[1] }));

/** The shape must have only the fields of its own kind, as a body's copy does. */
export function ringsOf(shape: Shape): Ring[] {
  if ('length' in shape) return shape.flatMap(ringsOf);
  if ('width' in shape) return rectRings(shape);
  if ('x1' in shape) {
    const points = [
      { x: shape.x1, y: shape.y1 },
      { x: shape.x2, y: shape.y2 },
    ];
    return shape.radius
      ? strokeRings({ points }, { radius: shape.radius, cap: 'round', join: '', miterLimit: 0, tolerance: FLATNESS })
      : [points];
  }
  const { x, y, angle = 0, radius, r = radius, radiusX = r, radiusY = r } = shape as object as Record<string, number>;
  const matrix = rotation(angle, x, y);
  if ('points' in shape) {
    return [shape.points, ...(shape.holes ?? [])].map((outline) => mapRing(ringOf(outline), matrix));
  }
  return ellipseFigure(matrix, 0, 0, { x: radiusX, y: radiusY }).rings;
}

/** The same, wound so that the non-zero rule fills the shape. */
export function filledRingsOf(shape: Shape): Ring[] {
  if ('length' in shape) return shape.flatMap(filledRingsOf);
  return ringsOf(shape).map((ring, index) => (index ? clockwise(ring).reverse() : clockwise(ring)));
}
