// The fields of balls, rigid bodies and obstacles, declared once. Their handles' properties, their checks and what the
// core is sent all come from these tables, under the names of the core's enum Field.

import {
  checkBoolean,
  checkNumber,
  checkSize,
  checkString,
  isObject,
  outOfRange,
  wrongType,
} from '../../core/check.js';
import type { Core } from '../../core/load.js';
import type { Shape, Vec } from '../../shapes/types.js';
import type { BodyImage } from '../types.js';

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

export const checkColor = (value: unknown, name: string): string | undefined =>
  value === undefined ? value : checkString(value, name);

export function checkImage(value: unknown, name: string): BodyImage | undefined {
  if (value === undefined || isObject(value)) return value as BodyImage | undefined;
  throw wrongType(name, 'an image, a canvas or a video', value);
}

const orUnset =
  (check: Check): Check =>
  (value, name) =>
    value === undefined ? value : check(value, name);

/** What a step changes, or reads in bulk. The core takes the columns in this order. */
export const COLUMNS = {
  x: checkNumber,
  y: checkNumber,
  radius: checkSize,
  vx: checkNumber,
  vy: checkNumber,
  angle: checkNumber,
  angularVelocity: checkNumber,
};
export const COLUMN_FIELDS = /* @__PURE__ */ Object.keys(COLUMNS) as Field[];

/** Those of a ball that `add` also reads from its first argument. */
export const CIRCLE_TRAITS: Checks = {
  mass: checkMass,
  bullet: checkBoolean,
  restitution: checkRestitution,
  friction: checkSize,
  layer: checkString,
  sensor: checkBoolean,
};

export const RIGID_TRAITS: Checks = {
  mass: checkMass,
  restitution: checkRestitution,
  friction: checkSize,
  rollingFriction: checkSize,
  gravityScale: checkNumber,
  fixedRotation: checkBoolean,
  damping: /* @__PURE__ */ orUnset(checkSize),
  angularDamping: /* @__PURE__ */ orUnset(checkSize),
  layer: checkString,
  sensor: checkBoolean,
};

export const BALL_TRAITS: Checks = { ...RIGID_TRAITS, bullet: checkBoolean };

export const OBSTACLE_TRAITS: Checks = {
  restitution: /* @__PURE__ */ orUnset(checkRestitution),
  friction: /* @__PURE__ */ orUnset(checkSize),
  layer: checkString,
  sensor: checkBoolean,
  hollow: checkBoolean,
  oneWay: checkBoolean,
  vx: checkNumber,
  vy: checkNumber,
  angularVelocity: checkNumber,
};

/** A rigid body's shape as it was given, and the body's centre and angle then. `gyration` is its inertia over its mass. */
export type RigidGeometry = {
  shape: Shape;
  centre: Vec;
  angle: number;
  radius: number;
  area: number;
  gyration: number;
};

/** An obstacle's shape as it was given, and how far it had turned by then. */
export type ObstacleGeometry = { shape: Shape; angle: number; hasOwnPivot: boolean };

/** The values of a body that are not in columns. Undefined leaves the choice to the core. */
export type Traits = Partial<Record<Field, unknown>> & {
  layer: string;
  color?: string | undefined;
  image?: BodyImage | undefined;
  data?: unknown;
  rigidGeometry?: RigidGeometry;
  obstacleGeometry?: ObstacleGeometry;
};

/** Checks those fields of some options that are set, and writes them over `values`. */
export function readFields<Values extends object>(
  options: object,
  checks: Record<string, Check>,
  name: string,
  values: Values,
): Values {
  for (const [field, check] of Object.entries(checks)) {
    const value = (options as Record<string, unknown>)[field];
    if (value !== undefined) (values as Record<string, unknown>)[field] = check(value, `${name}.${field}`);
  }
  return values;
}

/** The same for a body, whose traits must also agree with each other. */
export function readTraits<Values extends Partial<Traits>>(
  options: object,
  checks: Checks,
  name: string,
  traits: Values,
): Values {
  checkTogether(readFields(options, checks, name, traits), name);
  return traits;
}

export function checkTogether({ hollow, sensor }: Partial<Traits>, name: string): void {
  if (hollow && sensor) throw new RangeError(`${name}.hollow and ${name}.sensor cannot both be true`);
}
