import { COLUMN_FIELDS } from '../bodies/fields.js';
import type { Rewind } from '../persistence/rewind.js';

/** The columns of a world's balls, or of its rigid bodies. They live outside the core, so no view of its memory is handed out. */
export class ColumnStore {
  /** With room to spare. */
  arrays = COLUMN_FIELDS.map(() => new Float64Array(0));
  count = 0;
  /** Until users have been given a column, they cannot have written to one. */
  isLent = false;
  #views: Float64Array[] | undefined;

  /** Of exactly `count` values. */
  get views(): Float64Array[] {
    return (this.#views ??= this.arrays.map((array) => array.subarray(0, this.count)));
  }

  lend(column: number): Float64Array {
    this.isLent = true;
    return this.views[column];
  }

  makeRoom(): void {
    if (this.count < this.arrays[0].length) return;
    this.arrays = this.arrays.map((old) => {
      const array = new Float64Array(this.count + (this.count >> 2) + 16);
      array.set(old);
      return array;
    });
    this.#views = undefined;
  }

  push(numbers: number[]): void {
    this.arrays.forEach((array, column) => (array[this.count] = numbers[column]));
    this.count++;
    this.#views = undefined;
  }

  /** Gives the arrays to a holder of their own, and starts again. */
  release(): { arrays: Float64Array[] } {
    const { arrays } = this;
    this.arrays = arrays.map(() => new Float64Array(0));
    this.count = 0;
    this.#views = undefined;
    return { arrays };
  }

  copyOfRow(index: number): { arrays: number[][] } {
    return { arrays: this.arrays.map((array) => [array[index]]) };
  }

  /** The arrays never shrink, so there is always room to put these back. */
  keep(): Rewind {
    const columns = this.views.map((view) => view.slice());
    return () => {
      this.arrays.forEach((array, column) => array.set(columns[column]));
      if (this.count !== columns[0].length) this.#views = undefined;
      this.count = columns[0].length;
    };
  }

  /** Moves the last row into the hole. Returns a copy of the removed one. */
  removeAt(index: number): { arrays: number[][] } {
    const row = this.copyOfRow(index);
    this.count--;
    for (const array of this.arrays) array[index] = array[this.count];
    this.#views = undefined;
    return row;
  }
}
