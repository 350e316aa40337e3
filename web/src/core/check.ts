/** The largest size of number that is accepted. */
export const LARGEST = 2 ** 53;

/** Words for a value in an error message. */
export function describe(value: unknown): string {
  if (typeof value === 'string')
    return `the string ${JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value)}`;
  if (typeof value === 'bigint') return `the bigint ${value}`;
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return `an array of length ${value.length}`;
  if (!isObject(value)) return String(value);
  const type = Object.prototype.toString.call(value).slice(8, -1);
  if (type !== 'Object') return `${/^([AEIO]|HTML|SVG)/.test(type) ? 'an' : 'a'} ${type}`;
  const keys = Object.keys(value);
  return keys.length === 0
    ? 'an object'
    : `an object with ${keys.slice(0, 8).join(', ')}${keys.length > 8 ? ', …' : ''}`;
}

/** An object whose fields are yet to be checked. */
export type Fields = Record<string, unknown>;

export function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null;
}

export function isNumber(value: unknown): value is number {
  return typeof value === 'number' && Math.abs(value) <= LARGEST;
}

export function isSize(value: unknown): value is number {
  return typeof value === 'number' && value >= 0 && value <= LARGEST;
}

export function wrongType(name: string, expected: string, value: unknown): TypeError {
  return new TypeError(`${name} must be ${expected}, got ${describe(value)}`);
}

export function outOfRange(name: string, expected: string, value: unknown): RangeError {
  return new RangeError(`${name} must be ${expected}, got ${describe(value)}`);
}

/** The error for a value that failed `isNumber` or `isSize`. */
export function badNumber(name: string, value: unknown): Error {
  if (typeof value !== 'number') return wrongType(name, 'a number', value);
  if (!Number.isFinite(value)) return outOfRange(name, 'a finite number', value);
  return outOfRange(name, isNumber(value) ? '0 or more' : 'at most 2^53 in size', value);
}

export function checkNumber(value: unknown, name: string): number {
  if (!isNumber(value)) throw badNumber(name, value);
  return value;
}

/** A number that is not negative. */
export function checkSize(value: unknown, name: string): number {
  if (!isSize(value)) throw badNumber(name, value);
  return value;
}

export function checkBoolean(value: unknown, name: string): boolean {
  if (typeof value !== 'boolean') throw wrongType(name, 'true or false', value);
  return value;
}

export function checkString(value: unknown, name: string): string {
  if (typeof value !== 'string') throw wrongType(name, 'a string', value);
  return value;
}

export function checkFunction(value: unknown, name: string): void {
  if (typeof value !== 'function') throw wrongType(name, 'a function', value);
}

/** The first choice is the default. */
export function checkChoice<T extends string>(value: unknown, name: string, choices: readonly T[]): T {
  if (value === undefined) return choices[0];
  if (choices.includes(value as T)) return value as T;
  throw (typeof value === 'string' ? outOfRange : wrongType)(name, `one of '${choices.join("', '")}'`, value);
}

/** Throws for the first bad value in a column of circles or balls. */
export function checkColumn(values: ArrayLike<unknown>, name: string, field: string, copy?: Float64Array): void {
  const signed = field !== 'radius';
  for (let index = 0, { length } = values; index < length; index++) {
    const value = values[index];
    if (!isNumber(value) || !(signed || value >= 0)) throw badNumber(`${name}.${field}[${index}]`, value);
    if (copy) copy[index] = value;
  }
}

/** A checked copy of a point. */
export function checkVec(value: unknown, name: string): { x: number; y: number } {
  if (!isObject(value)) throw wrongType(name, 'an object with x and y', value);
  const { x, y } = value;
  if (!isNumber(x)) throw badNumber(`${name}.x`, x);
  if (!isNumber(y)) throw badNumber(`${name}.y`, y);
  return { x, y };
}

/** The error for too many of something. */
export function overLimit(name: string, count: number, things: string, limit: number): RangeError {
  return new RangeError(`${name} has ${count} ${things}; the limit is ${limit.toLocaleString('en-US')}`);
}
