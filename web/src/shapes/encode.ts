// Checks shapes and writes them in the format of cpp/shapes/tape.hpp.

import { badNumber, type Fields, isNumber, isObject, isSize, outOfRange, overLimit, wrongType } from '../core/check.js';
import { core } from '../core/load.js';
import type { Tape } from '../core/tape.js';
import { kindOf, radiusField, unknownKind } from './kind.js';

const MAX_POINTS = 100_000;
const MAX_DEPTH = 32;
const MAX_MEMBERS = 1_048_576;

/** Where a shape is in the user's arguments. It becomes text only for an error. */
export type Place = string | { parent: Place; index: number };

function nameOf(place: Place): string {
  return typeof place === 'string' ? place : `${nameOf(place.parent)}[${place.index}]`;
}

function number(value: unknown, place: Place, field: string): number {
  if (!isNumber(value)) throw badNumber(`${nameOf(place)}.${field}`, value);
  return value;
}

function size(value: unknown, place: Place, field: string): number {
  if (!isSize(value)) throw badNumber(`${nameOf(place)}.${field}`, value);
  return value;
}

function optional(value: unknown, place: Place, field: string): number {
  return value === undefined ? 0 : number(value, place, field);
}

/** Writes x, y and radius, `stride` apart, from an object that can only be a circle. */
export function readCircle(circle: unknown, place: Place, numbers: Float64Array, at: number, stride = 1): void {
  if (!isObject(circle)) throw wrongType(nameOf(place), 'a circle such as { x, y, radius }', circle);
  numbers[at] = number(circle.x, place, 'x');
  numbers[at + stride] = number(circle.y, place, 'y');
  const field = radiusField(circle);
  numbers[at + 2 * stride] = size(field === 'r' ? circle.r : circle.radius, place, field);
}

export function encodeCircle(tape: Tape, circle: unknown, place: Place): void {
  const at = tape.extend(3);
  readCircle(circle, place, tape.numbers, at);
}

export function encodeShape(tape: Tape, shape: unknown, place: Place): void {
  const at = tape.extend(1);
  let parts = 1;
  if (Array.isArray(shape)) parts = encodeGroup(tape, shape, place, 1, { root: place, members: 0 });
  else encodePart(tape, shape, place);
  tape.numbers[at] = parts;
}

/** Returns the number of parts. Members are counted because a group may hold the same group many times over. */
function encodeGroup(
  tape: Tape,
  group: unknown[],
  parent: Place,
  depth: number,
  seen: { root: Place; members: number },
): number {
  if (depth > MAX_DEPTH) {
    throw new RangeError(`${nameOf(seen.root)} nests groups more than ${MAX_DEPTH} deep, or contains itself`);
  }
  const { length } = group;
  seen.members += length;
  if (seen.members > MAX_MEMBERS) throw overLimit(nameOf(seen.root), seen.members, 'members or more', MAX_MEMBERS);
  let parts = 0;
  for (const place = { parent, index: 0 }; place.index < length; place.index++) {
    const member = group[place.index];
    if (Array.isArray(member)) {
      parts += encodeGroup(tape, member, place, depth + 1, seen);
    } else {
      encodePart(tape, member, place);
      parts++;
    }
  }
  return parts;
}

function encodePart(tape: Tape, shape: unknown, place: Place): void {
  const kind = isObject(shape) && kindOf(shape);
  if (!kind) throw unknownKind(shape, nameOf(place));
  if (kind === 'polygon') return encodePolygon(tape, shape, place);
  const { Tag } = core();
  if (kind === 'circle') {
    tape.push(Tag.circle.value);
    return encodeCircle(tape, shape, place);
  }
  const at = tape.extend(6);
  const { numbers } = tape;
  if (kind === 'capsule') {
    numbers[at] = Tag.capsule.value;
    numbers[at + 1] = number(shape.x1, place, 'x1');
    numbers[at + 2] = number(shape.y1, place, 'y1');
    numbers[at + 3] = number(shape.x2, place, 'x2');
    numbers[at + 4] = number(shape.y2, place, 'y2');
    numbers[at + 5] = shape.radius === undefined ? 0 : size(shape.radius, place, 'radius');
    return;
  }
  const isRect = kind === 'rect';
  const radii = isRect ? shape.cornerRadius : undefined;
  numbers[at] = (radii !== undefined ? Tag.roundedRect : isRect ? Tag.rect : Tag.ellipse).value;
  numbers[at + 1] = number(shape.x, place, 'x');
  numbers[at + 2] = number(shape.y, place, 'y');
  numbers[at + 3] = isRect ? number(shape.width, place, 'width') : size(shape.radiusX, place, 'radiusX');
  numbers[at + 4] = isRect ? number(shape.height, place, 'height') : size(shape.radiusY, place, 'radiusY');
  numbers[at + 5] = optional(shape.angle, place, 'angle');
  if (radii !== undefined) encodeCorners(tape, radii, `${nameOf(place)}.cornerRadius`);
}

function encodeCorners(tape: Tape, radii: unknown, parent: string): void {
  const isList = Array.isArray(radii);
  if (isList && !(radii.length >= 1 && radii.length <= 4)) throw outOfRange(parent, 'one to four radii', radii);
  for (let corner = 0; corner < 4; corner++) {
    // A corner that is not listed takes the radius of the opposite one, or else of the first.
    const index = !isList ? 0 : corner < radii.length ? corner : corner === 3 && radii.length > 1 ? 1 : 0;
    const radius: unknown = isList ? radii[index] : radii;
    const place = isList ? { parent, index } : parent;
    if (!isObject(radius) && !isSize(radius)) throw badNumber(nameOf(place), radius);
    tape.push(isObject(radius) ? size(radius.x, place, 'x') : radius);
    tape.push(isObject(radius) ? size(radius.y, place, 'y') : radius);
  }
}

const NO_HOLES: unknown[] = [];

function encodePolygon(tape: Tape, polygon: Fields, place: Place): void {
  const { points, holes = NO_HOLES } = polygon;
  if (!Array.isArray(holes)) throw wrongType(`${nameOf(place)}.holes`, 'an array of outlines', holes);
  const holeCount = holes.length;
  const at = tape.extend(5);
  const { numbers } = tape;
  numbers[at] = core().Tag.polygon.value;
  numbers[at + 1] = optional(polygon.x, place, 'x');
  numbers[at + 2] = optional(polygon.y, place, 'y');
  numbers[at + 3] = optional(polygon.angle, place, 'angle');
  numbers[at + 4] = 1 + holeCount;
  let total = encodeRing(tape, points, place, -1, 0);
  for (let hole = 0; hole < holeCount; hole++) total = encodeRing(tape, holes[hole], place, hole, total);
}

function ringName(place: Place, hole: number): string {
  return `${nameOf(place)}.${hole < 0 ? 'points' : `holes[${hole}]`}`;
}

/** Returns the polygon's number of points so far. */
function encodeRing(tape: Tape, ring: unknown, place: Place, hole: number, before: number): number {
  if (!Array.isArray(ring)) throw wrongType(ringName(place, hole), 'an array of points', ring);
  const { length } = ring;
  if (length === 0) throw new RangeError(`${ringName(place, hole)} is empty, but needs at least one point`);
  if (before + length > MAX_POINTS) {
    throw overLimit(hole < 0 ? ringName(place, hole) : nameOf(place), before + length, 'points', MAX_POINTS);
  }
  let at = tape.extend(1 + 2 * length);
  const { numbers } = tape;
  numbers[at++] = length;
  for (let index = 0; index < length; index++) {
    const point: unknown = ring[index];
    if (!isObject(point)) throw wrongType(`${ringName(place, hole)}[${index}]`, '{ x, y } or [x, y]', point);
    const isPair = Array.isArray(point);
    const x: unknown = isPair ? point[0] : point.x;
    const y: unknown = isPair ? point[1] : point.y;
    if (!isNumber(x)) throw badNumber(`${ringName(place, hole)}[${index}]${isPair ? '[0]' : '.x'}`, x);
    if (!isNumber(y)) throw badNumber(`${ringName(place, hole)}[${index}]${isPair ? '[1]' : '.y'}`, y);
    numbers[at++] = x;
    numbers[at++] = y;
  }
  return before + length;
}
