import { checkColumn, LARGEST } from '../../core/check.js';
import type { World as CoreWorld } from '../../core/generated/core.js';
import { doubles } from '../../core/load.js';
import { COLUMN_FIELDS } from '../bodies/fields.js';
import type { ColumnStore } from './columns.js';

const WIDTH = 7;
const RADIUS = 2;

const isAccepted = (value: number, column: number): boolean =>
  value >= (column === RADIUS ? 0 : -LARGEST) && value <= LARGEST;

/** Keeps some columns in step with their table in the core, which has the same ones. It makes no garbage. */
export class Transfer {
  readonly #views: Float64Array[] = COLUMN_FIELDS.map(() => new Float64Array(0));

  constructor(
    private readonly world: CoreWorld,
    private readonly columns: ColumnStore,
    private readonly isRigid: boolean,
  ) {}

  /** Gives the core the rows that users have written. Returns false, and gives it none, if a value is bad. */
  tryToSend(): boolean {
    const { arrays, count } = this.columns;
    const table = this.#table();
    const first = this.#nextWritten(table, 0);
    for (let column = 0; column < WIDTH; column++) {
      const values = arrays[column];
      for (let row = first; row < count; row++) if (!isAccepted(values[row], column)) return false;
    }
    for (let row = first; row < count; row = this.#nextWritten(table, row + 1)) {
      for (let column = 0; column < WIDTH; column++) table[column][row] = arrays[column][row];
      this.world.loadRow(this.isRigid, row);
    }
    return true;
  }

  /** Puts back the last good value of every bad one, so that the next step works, and throws for the first. */
  send(): void {
    if (this.tryToSend()) return;
    const { views } = this.columns;
    try {
      views.forEach((values, column) => checkColumn(values, 'world.balls', COLUMN_FIELDS[column]));
    } finally {
      const table = this.#table();
      views.forEach((values, column) => {
        values.forEach((value, row) => {
          if (!isAccepted(value, column)) values[row] = table[column][row];
        });
      });
    }
  }

  /** After a step, which changes no radius. */
  receive(): void {
    const { arrays, count } = this.columns;
    if (count === 0) return;
    const table = this.#table();
    for (let column = 0; column < WIDTH; column++) if (column !== RADIUS) arrays[column].set(table[column]);
  }

  /** Views of the core's columns, which last until it next asks for memory. */
  #table(): Float64Array[] {
    const { count } = this.columns;
    for (let column = 0; column < WIDTH; column++) {
      const address = this.world.columnAddress(this.isRigid, column) >>> 0;
      const { byteOffset, length } = this.#views[column];
      if (byteOffset !== address || length !== count)
        this.#views[column] = doubles().subarray(address / 8, address / 8 + count);
    }
    return this.#views;
  }

  /** The first row from this one on that differs from the table, or the count. */
  #nextWritten(table: Float64Array[], row: number): number {
    const { arrays, count } = this.columns;
    const { 0: x, 1: y, 2: radius, 3: vx, 4: vy, 5: angle, 6: spin } = arrays;
    const { 0: x0, 1: y0, 2: radius0, 3: vx0, 4: vy0, 5: angle0, 6: spin0 } = table;
    for (; row < count; row++) {
      if (x[row] !== x0[row] || y[row] !== y0[row] || radius[row] !== radius0[row]) break;
      if (vx[row] !== vx0[row] || vy[row] !== vy0[row] || angle[row] !== angle0[row] || spin[row] !== spin0[row]) break;
    }
    return row;
  }
}
