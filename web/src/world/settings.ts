import { checkNumber, isObject, LARGEST, outOfRange, wrongType } from '../core/check.js';
import type { Tape } from '../core/tape.js';
import type { Rect, Vec } from '../shapes/types.js';

const SETTINGS_LENGTH = 8;

/** The user's own objects, which are checked each time they are read, since their fields may have changed. */
export class Settings {
  gravity: Vec = { x: 0, y: 0 };
  bounds: Rect | null = null;
  damping = 0;

  /** In the order of World::configure in cpp/world/world.hpp. */
  encode(tape: Tape): void {
    const at = tape.extend(SETTINGS_LENGTH);
    encodeGravity(this.gravity, tape.numbers, at);
    tape.numbers[at + 2] = this.damping;
    encodeBounds(this.bounds, tape.numbers, at + 3);
  }
}

// These two make no call with a good value: an engine that does not inline a call allocates its fractional arguments.

export function encodeGravity(gravity: unknown, numbers: Float64Array | number[], at: number): void {
  if (!isObject(gravity)) throw wrongType('gravity', 'an object with x and y', gravity);
  const { x, y } = gravity as Vec;
  if (typeof x !== 'number' || typeof y !== 'number' || !(Math.max(x, -x, y, -y) <= LARGEST))
    refuse('gravity', { x, y });
  numbers[at] = x;
  numbers[at + 1] = y;
}

export function encodeBounds(bounds: unknown, numbers: Float64Array | number[], at: number): void {
  numbers.fill(0, at, at + 5);
  if (bounds === null) return;
  if (!isObject(bounds)) throw wrongType('bounds', 'null or a rectangle such as { x, y, width, height }', bounds);
  if (bounds.angle || bounds.cornerRadius) {
    const field = bounds.angle ? 'angle' : 'cornerRadius';
    throw outOfRange(`bounds.${field}`, 'left out, since bounds are a plain rectangle', bounds[field]);
  }
  const { x, y, width, height } = bounds as Rect;
  const areNumbers =
    typeof x === 'number' && typeof y === 'number' && typeof width === 'number' && typeof height === 'number';
  if (!areNumbers || !(Math.max(x, -x, y, -y, width, -width, height, -height) <= LARGEST))
    refuse('bounds', { x, y, width, height });
  numbers[at] = 1;
  numbers[at + 1] = x;
  numbers[at + 2] = y;
  numbers[at + 3] = width;
  numbers[at + 4] = height;
}

/** Throws for the first field that is not an accepted number. */
function refuse(name: string, fields: object): void {
  for (const [field, value] of Object.entries(fields)) checkNumber(value, `${name}.${field}`);
}
