import { checkBoolean, checkNumber, isObject, LARGEST, outOfRange, wrongType } from '../../core/check.js';
import type { Tape } from '../../core/tape.js';
import type { Rect, Vec } from '../../shapes/types.js';
import { checkOptions } from '../option-names.js';
import type { Rewind } from '../persistence/rewind.js';
import type { Walls } from '../types.js';

const SETTINGS_LENGTH = 12;

/** In the order of the walls' ids. */
export const SIDES = ['left', 'right', 'top', 'bottom'] as const;
const WALL_NAMES = /* @__PURE__ */ SIDES.map((side) => `walls.${side}`);

/** A copy, in which a side that was left out stands. */
export function checkWalls(walls: unknown): Walls {
  if (!isObject(walls) || Array.isArray(walls)) throw wrongType('walls', 'an object such as { top: false }', walls);
  const { top = true, right = true, bottom = true, left = true } = checkOptions(walls, 'walls');
  const copy = { top, right, bottom, left };
  SIDES.forEach((side, wall) => checkBoolean(copy[side], WALL_NAMES[wall]));
  return copy as Walls;
}

function keepFields<Owner extends object>(owner: Owner, names: readonly (keyof Owner)[]): Rewind {
  const values = names.map((name) => owner[name]);
  // Unlike an assignment, this lets a frozen object be.
  return () => names.forEach((name, index) => Reflect.set(owner, name, values[index]));
}

/** The user's own objects, which are checked each time they are read, since their fields may have changed. */
export class Settings {
  gravity: Vec = { x: 0, y: 0 };
  bounds: Rect | null = null;
  damping = 0;
  sleep = true;
  walls = checkWalls({});
  /** For new bodies. Where one is unset, each kind has its own. */
  readonly defaults: { restitution?: number; friction?: number; rollingFriction: number } = { rollingFriction: 0.01 };

  /** Users may hold on to the objects, so these come back too, with the values that they had. */
  keep(): Rewind {
    const { gravity, bounds, walls, defaults } = this;
    const rewinds = [
      keepFields(this, ['gravity', 'bounds', 'damping', 'sleep', 'walls']),
      keepFields(gravity, ['x', 'y']),
      bounds && keepFields(bounds, ['x', 'y', 'width', 'height']),
      keepFields(walls, SIDES),
      keepFields(defaults, ['rollingFriction']),
    ];
    return () => rewinds.forEach((rewind) => rewind?.());
  }

  /** In the order of World::configure in cpp/world/world.hpp. */
  encode(tape: Tape): void {
    const at = tape.extend(SETTINGS_LENGTH);
    encodeGravity(this.gravity, tape.numbers, at);
    tape.numbers[at + 2] = this.damping;
    tape.numbers[at + 3] = +this.sleep;
    encodeBounds(this.bounds, tape.numbers, at + 4);
    for (let wall = 0; wall < SIDES.length; wall++) {
      const stands = checkBoolean(this.walls[SIDES[wall]], WALL_NAMES[wall]);
      tape.numbers[at + 8 + wall] = +(stands && this.bounds !== null);
    }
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
  numbers.fill(0, at, at + 4);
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
  numbers[at] = x;
  numbers[at + 1] = y;
  numbers[at + 2] = width;
  numbers[at + 3] = height;
}

/** Throws for the first field that is not an accepted number. */
function refuse(name: string, fields: object): void {
  for (const [field, value] of Object.entries(fields)) checkNumber(value, `${name}.${field}`);
}
