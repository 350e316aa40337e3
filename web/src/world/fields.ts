import { checkBoolean, checkNumber, checkSize, checkString, outOfRange } from '../core/check.js';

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

/** What the core knows of a body, by the names of its enum Field, and how each is checked. */
export const CHECKS = {
  x: checkNumber,
  y: checkNumber,
  radius: checkSize,
  vx: checkNumber,
  vy: checkNumber,
  mass: checkMass,
  bullet: checkBoolean,
  restitution: checkRestitution,
  friction: checkSize,
  layer: checkString,
  sensor: checkBoolean,
};

export type Field = keyof typeof CHECKS;

const FIELDS = /* @__PURE__ */ Object.keys(CHECKS) as Field[];
export const COLUMN_FIELDS = /* @__PURE__ */ FIELDS.slice(0, 5);
export const BALL_FIELDS = /* @__PURE__ */ FIELDS.slice(5);
export const OBSTACLE_FIELDS = /* @__PURE__ */ FIELDS.slice(7);

/** The values of a body that are not in columns. Undefined leaves the choice to the core. */
export type Traits = {
  mass?: number | undefined;
  bullet?: boolean;
  restitution?: number | undefined;
  friction?: number | undefined;
  layer: string;
  sensor: boolean;
  color?: string | undefined;
  data?: unknown;
};

/** Checks the given fields of some options, those that are set, and writes them over `traits`. */
export function readTraits<Result extends object>(
  options: object,
  fields: Field[],
  name: string,
  traits: Result,
): Result {
  for (const field of fields) {
    const value = (options as Record<Field, unknown>)[field];
    if (value !== undefined) (traits as Record<Field, unknown>)[field] = CHECKS[field](value, `${name}.${field}`);
  }
  return traits;
}
