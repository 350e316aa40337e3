import { describe, type Fields, wrongType } from '../core/check.js';

const KINDS = ['circle', 'rect', 'ellipse', 'capsule', 'polygon'] as const;

export type Kind = (typeof KINDS)[number];

/** The field that holds a circle's radius. A `radius` that is a string is a mistake, even beside an `r`. */
export function radiusField(circle: Fields): 'radius' | 'r' {
  const sort = typeof circle.radius;
  return sort === 'number' || sort === 'string' || circle.r === undefined ? 'radius' : 'r';
}

/** The kinds whose fields the object has, one bit each in the order of KINDS. */
function fittingKinds(shape: Fields): number {
  let kinds = Array.isArray(shape.points) ? 16 : 0;
  if (typeof shape.x === 'number' && typeof shape.y === 'number') {
    if (typeof shape.radius === 'number' || typeof shape.r === 'number') kinds |= 1;
    if (typeof shape.width === 'number' && typeof shape.height === 'number') kinds |= 2;
    if (typeof shape.radiusX === 'number' && typeof shape.radiusY === 'number') kinds |= 4;
  }
  if (typeof shape.x1 === 'number' && [shape.y1, shape.x2, shape.y2].every((end) => typeof end === 'number'))
    kinds |= 8;
  return kinds;
}

/** The kind of an object, or undefined if `unknownKind` has an error for it. */
export function kindOf(shape: Fields): Kind | undefined {
  const declared = shape.shapeType as Kind | undefined;
  if (declared !== undefined) return KINDS.includes(declared) ? declared : undefined;
  const kinds = fittingKinds(shape);
  if (kinds !== 0) return (kinds & (kinds - 1)) === 0 ? KINDS[31 - Math.clz32(kinds)] : undefined;
  // Nothing fits. Reading it as the kind it resembles lets the error name the faulty field.
  if ((shape.x1 ?? shape.y1 ?? shape.x2 ?? shape.y2) !== undefined) return 'capsule';
  if ((shape.radiusX ?? shape.radiusY) !== undefined) return 'ellipse';
  if ((shape.radius ?? shape.r) !== undefined) return 'circle';
  if ((shape.width ?? shape.height) !== undefined) return 'rect';
  return undefined;
}

export function unknownKind(shape: unknown, name: string): TypeError {
  const fields = Object(shape) as Fields;
  if (fields.shapeType !== undefined) {
    return wrongType(`${name}.shapeType`, `one of '${KINDS.join("', '")}'`, fields.shapeType);
  }
  const kinds = KINDS.filter((_, bit) => fittingKinds(fields) & (1 << bit));
  if (kinds.length > 1) {
    return new TypeError(
      `${name} has the fields of ${kinds.join(' and ')}. Say which it is with shapeType: '${kinds.join("' or '")}'`,
    );
  }
  return new TypeError(
    `${name} must be a shape, got ${describe(shape)}. Write a circle as { x, y, radius }, a rectangle as ` +
      '{ x, y, width, height }, an ellipse as { x, y, radiusX, radiusY }, a capsule as { x1, y1, x2, y2, radius }, ' +
      'a polygon as { points: [[x, y], …] }, or a group as an array of these',
  );
}
