import { type Fields, isObject } from '../core/check.js';
import { type Kind, kindOf, radiusField } from './kind.js';
import type { Shape } from './types.js';

const NUMBERS: Record<Kind, string[]> = {
  circle: ['x', 'y'],
  rect: ['x', 'y', 'width', 'height', 'angle'],
  ellipse: ['x', 'y', 'radiusX', 'radiusY', 'angle'],
  capsule: ['x1', 'y1', 'x2', 'y2', 'radius'],
  polygon: ['x', 'y', 'angle'],
};

function copyList(list: unknown, copy: (item: unknown) => unknown): unknown {
  return Object.freeze((list as unknown[]).map((item) => copy(item)));
}

function copyPoint(point: unknown): unknown {
  return isObject(point) ? Object.freeze(Array.isArray(point) ? point.slice(0, 2) : { x: point.x, y: point.y }) : point;
}

const copyPoints = (points: unknown): unknown => copyList(points, copyPoint);

/** A deeply frozen copy of a valid shape, in the form it was given but with only its own fields, optionally moved. */
export function frozenCopy(shape: Shape, dx = 0, dy = 0): Shape {
  if (Array.isArray(shape)) return copyList(shape, (part) => frozenCopy(part as Shape, dx, dy)) as Shape;
  const given = shape as Fields;
  const kind = kindOf(given) as Kind;
  const copy: Fields = {};
  for (const field of [...NUMBERS[kind], 'shapeType']) {
    const shift = /^x/.test(field) ? dx : /^y/.test(field) ? dy : 0;
    const value = shift === 0 ? given[field] : ((given[field] as number | undefined) ?? 0) + shift;
    if (value !== undefined) copy[field] = value;
  }
  const { cornerRadius, points, holes } = given;
  if (kind === 'circle') copy[radiusField(given)] = given[radiusField(given)];
  if (kind === 'rect' && cornerRadius !== undefined) {
    copy.cornerRadius = Array.isArray(cornerRadius) ? copyPoints(cornerRadius) : copyPoint(cornerRadius);
  }
  if (kind === 'polygon') {
    copy.points = copyPoints(points);
    if (holes !== undefined) copy.holes = copyList(holes, copyPoints);
  }
  return Object.freeze(copy) as Shape;
}
