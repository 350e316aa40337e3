import { badNumber, checkColumn, type Fields, isObject, isSize, overLimit, wrongType } from '../core/check.js';
import type { CircleSet } from '../core/generated/core.js';
import { answer, core, doubles } from '../core/load.js';
import { Tape } from '../core/tape.js';
import { readCircle } from '../shapes/encode.js';

export const MAX_CIRCLES = 4_194_304;
const FIELDS = ['x', 'y', 'radius'] as const;

/** Many circles, read from the user's objects and ready to copy. Typed arrays are left for the core to check. */
export type CircleColumns = {
  name: string;
  count: number;
  columns: (ArrayLike<number> | number)[];
  tape: Tape | undefined;
};

function checkCount(count: number, name: string): number {
  if (count > MAX_CIRCLES) throw overLimit(name, count, 'circles', MAX_CIRCLES);
  return count;
}

export function readCircles(circles: unknown, name: string): CircleColumns {
  if (Array.isArray(circles)) return readObjects(circles, name);
  if (!isObject(circles) || !isObject(circles.x)) {
    throw wrongType(name, 'an array of circles, or columns such as { x: [], y: [], radius: [] }', circles);
  }
  return readColumns(circles, name);
}

function readObjects(circles: unknown[], name: string): CircleColumns {
  const count = checkCount(circles.length, name);
  const tape = Tape.take();
  tape.extend(3 * count);
  const { numbers } = tape;
  const place = { parent: name, index: 0 };
  for (let index = 0; index < count; index++) {
    place.index = index;
    readCircle(circles[index], place, numbers, index, count);
  }
  return { name, count, tape, columns: FIELDS.map((_, at) => numbers.subarray(at * count, (at + 1) * count)) };
}

function readColumns(circles: Fields, name: string): CircleColumns {
  let count = 0;
  let tape: Tape | undefined;
  const columns = FIELDS.map((field, at) => {
    const column = circles[field];
    const columnName = `${name}.${field}`;
    if (field === 'radius' && typeof column === 'number') {
      if (!isSize(column)) throw badNumber(columnName, column);
      return column;
    }
    if (!isObject(column) || !Number.isInteger(column.length) || !isSize(column.length)) {
      throw wrongType(
        columnName,
        field === 'radius' ? 'a number or an array of numbers' : 'an array of numbers',
        column,
      );
    }
    const values = column as unknown as ArrayLike<number>;
    if (at === 0) count = checkCount(values.length, name);
    if (values.length !== count) {
      throw new RangeError(`${columnName} has ${values.length} values, but ${name}.x has ${count}`);
    }
    if (ArrayBuffer.isView(values) && typeof values[0] !== 'bigint') return values;
    if (!tape) (tape = Tape.take()).extend(3 * count);
    const copy = tape.numbers.subarray(at * count, (at + 1) * count);
    checkColumn(values, name, field, copy);
    return copy;
  });
  return { name, count, tape, columns };
}

/** Copies circles into one of the core's two sets. */
export function sendCircles({ name, count, columns, tape }: CircleColumns, set: CircleSet): void {
  core().reserveCircles(set, count);
  const heap = doubles();
  columns.forEach((column, index) => {
    const at = answer(index) / 8;
    if (typeof column === 'number') heap.fill(column, at, at + count);
    else heap.set(column, at);
  });
  tape?.release();
  if (core().surveyCircles(set)) return;
  columns.forEach((column, index) => {
    if (typeof column !== 'number') checkColumn(column, name, FIELDS[index]);
  });
}
