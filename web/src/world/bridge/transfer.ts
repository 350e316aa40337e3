import { checkColumn, LARGEST } from '../../core/check.js';
import type { World as CoreWorld } from '../../core/generated/core.js';
import { doubles } from '../../core/load.js';
import { COLUMN_FIELDS } from '../bodies/fields.js';
import type { ColumnStore } from './columns.js';

const WIDTH = 7;
const RADIUS = 2;

const isAccepted = (value: number, column: number): boolean =>
  value >= (column === RADIUS ? 0 : -LARGEST) && value <= LARGEST;

/**
 * Keeps some columns in step with their table in the core, which has a row of the same values for each body. It makes no
 * garbage.
 */
export class Transfer {
  constructor(
    private readonly world: CoreWorld,
    private readonly columns: ColumnStore,
    private readonly isRigid: boolean,
  ) {}

  /** Gives the core the rows that users have written. Returns false, and gives it none, if a value is bad. */
  tryToSend(): boolean {
    const { arrays, count } = this.columns;
    const start = this.#start();
    const first = this.#nextWritten(start, 0);
    for (let column = 0; column < WIDTH; column++) {
      const values = arrays[column];
      for (let row = first; row < count; row++) if (!isAccepted(values[row], column)) return false;
    }
    const heap = doubles();
    for (let row = first; row < count; row = this.#nextWritten(start, row + 1)) {
      for (let column = 0; column < WIDTH; column++) heap[start + WIDTH * row + column] = arrays[column][row];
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
      const start = this.#start();
      views.forEach((values, column) => {
        values.forEach((value, row) => {
          if (!isAccepted(value, column)) values[row] = doubles()[start + WIDTH * row + column];
        });
      });
    }
  }

  receive(): void {
    const { arrays, count } = this.columns;
    const { 0: x, 1: y, 2: radius, 3: vx, 4: vy, 5: angle, 6: angularVelocity } = arrays;
    const heap = doubles();
    for (let row = 0, at = this.#start(); row < count; row++, at += WIDTH) {
      x[row] = heap[at];
      y[row] = heap[at + 1];
      radius[row] = heap[at + 2];
      vx[row] = heap[at + 3];
      vy[row] = heap[at + 4];
      angle[row] = heap[at + 5];
      angularVelocity[row] = heap[at + 6];
    }
  }

  /** Where the table is in `doubles()`. */
  #start(): number {
    return this.world.tableAddress(this.isRigid) >>> 3;
  }

  /** The first row from this one on that differs from the table, or the count. */
  #nextWritten(start: number, row: number): number {
    const { arrays, count } = this.columns;
    const { 0: x, 1: y, 2: radius, 3: vx, 4: vy, 5: angle, 6: angularVelocity } = arrays;
    const heap = doubles();
    for (let at = start + WIDTH * row; row < count; row++, at += WIDTH) {
      const isInPlace = x[row] === heap[at] && y[row] === heap[at + 1] && radius[row] === heap[at + 2];
      if (!isInPlace || vx[row] !== heap[at + 3] || vy[row] !== heap[at + 4]) break;
      if (angle[row] !== heap[at + 5] || angularVelocity[row] !== heap[at + 6]) break;
    }
    return row;
  }
}
