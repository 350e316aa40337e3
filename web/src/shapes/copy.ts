import { type Fields, isObject } from '../core/check.js';
import { type Kind, kindOf, radiusField } from './kind.js';
import type { Shape, Vec } from './types.js';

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

/** A turn about `anchor` by `angle`, whose cosine and sine are `turn`, and then a shift. */
export type Pose = { anchor: Vec; shift: Vec; turn: Vec; angle: number };

export const UNMOVED: Pose = { anchor: { x: 0, y: 0 }, shift: { x: 0, y: 0 }, turn: { x: 1, y: 0 }, angle: 0 };

/** Moves the numbers of a copy. A field that was left out stays so unless it changes. */
function place(copy: Record<string, number | undefined>, kind: Kind, { anchor, shift, turn, angle }: Pose): void {
  const add = (field: string, change: number) => change !== 0 && (copy[field] = (copy[field] ?? 0) + change);
  for (const end of kind === 'capsule' ? ['1', '2'] : ['']) {
    // A rectangle is given by a corner, but turns about its centre.
    const x = (copy[`x${end}`] ?? 0) + (copy.width ?? 0) / 2 - anchor.x;
    const y = (copy[`y${end}`] ?? 0) + (copy.height ?? 0) / 2 - anchor.y;
    add(`x${end}`, x * (turn.x - 1) - y * turn.y + shift.x);
    add(`y${end}`, y * (turn.x - 1) + x * turn.y + shift.y);
  }
  if (NUMBERS[kind].includes('angle')) add('angle', angle);
}

/** A deeply frozen copy of a valid shape, in the form it was given but with only its own fields, optionally moved. */
export function frozenCopy(shape: Shape, pose?: Pose): Shape {
  if (Array.isArray(shape)) return copyList(shape, (part) => frozenCopy(part as Shape, pose)) as Shape;
  const given = shape as Fields;
  const kind = kindOf(given) as Kind;
  const copy: Fields = {};
  for (const field of [...NUMBERS[kind], 'shapeType']) {
    const value = given[field];
    if (value !== undefined) copy[field] = value;
  }
  if (pose) place(copy as Record<string, number | undefined>, kind, pose);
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
