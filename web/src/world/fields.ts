// The fields of balls and obstacles, declared once. Their handles' properties, their checks and what the core is sent
// all come from these tables, under the names of the core's enum Field.

import { checkBoolean, checkNumber, checkSize, checkString, outOfRange } from '../core/check.js';
import type { Core } from '../core/load.js';

export type Field = keyof Core['Field'];

type Check = (value: unknown, name: string) => unknown;
export type Checks = Partial<Record<Field, Check>>;

function checkMass(value: unknown, name: string): number {
  if (value === Infinity || checkNumber(value, name) >= 1e-30) return value as number;
  throw outOfRange(name, 'positive', value);
}

export function checkRestitution(value: unknown, name: string): number {
  if (checkNumber(value, name) >= 0 && (value as number) <= 1) return value as number;
  throw outOfRange(name, 'from 0 to 1', value);
}

export const checkColor = (value: unknown): string | undefined =>
  value === undefined ? value : checkString(value, 'ball.color');

const orUnset =
  (check: Check): Check =>
  (value, name) =>
    value === undefined ? value : check(value, name);

/** What a step changes, or reads in bulk. The core takes the columns in this order. */
export const COLUMNS = { x: checkNumber, y: checkNumber, radius: checkSize, vx: checkNumber, vy: checkNumber };
export const COLUMN_FIELDS = /* @__PURE__ */ Object.keys(COLUMNS) as Field[];

export const BALL_TRAITS: Checks = {
  mass: checkMass,
  bullet: checkBoolean,
  restitution: checkRestitution,
  friction: checkSize,
  layer: checkString,
  sensor: checkBoolean,
};

export const OBSTACLE_TRAITS: Checks = {
  restitution: /* @__PURE__ */ orUnset(checkRestitution),
  friction: /* @__PURE__ */ orUnset(checkSize),
  layer: checkString,
  sensor: checkBoolean,
  hollow: checkBoolean,
  vx: checkNumber,
  vy: checkNumber,
  angularVelocity: checkNumber,
};

/** The values of a body that are not in columns. Undefined leaves the choice to the core. */
export type Traits = Partial<Record<Field, unknown>> & { layer: string; color?: string | undefined; data?: unknown };

/** Checks those fields of some options that are set, and writes them over `traits`. */
export function readTraits(options: object, checks: Checks, name: string, traits: Traits): Traits {
  for (const [field, check] of Object.entries(checks)) {
    const value = (options as Record<string, unknown>)[field];
    if (value !== undefined) (traits as Record<string, unknown>)[field] = check(value, `${name}.${field}`);
  }
  checkTogether(traits, name);
  return traits;
}

export function checkTogether({ hollow, sensor }: Traits, name: string): void {
  if (hollow && sensor) throw new RangeError(`${name}.hollow and ${name}.sensor cannot both be true`);
}
