import { checkColumn, LARGEST } from '../core/check.js';
import type { World as CoreWorld } from '../core/generated/core.js';
import { doubles, doublesAt } from '../core/load.js';
import { reserveTape } from '../core/tape.js';
import { COLUMN_FIELDS } from './fields.js';

/** Copies a world's columns into the core and out again, through its tape. It makes no garbage. */
export class Transfer {
  /** Views of where the columns lie on the tape. */
  #onTape: Float64Array[] = [];

  constructor(private readonly world: CoreWorld) {}

  /** Returns false, and the core takes nothing, if a value is bad. */
  tryToSend(columns: Float64Array[]): boolean {
    const onTape = this.#viewsFor(columns[0].length);
    for (let column = 0; column < columns.length; column++) onTape[column].set(columns[column]);
    return this.world.loadColumns();
  }

  /** Puts back the last good value of every bad one, so that the next step works, and throws for the first. */
  send(columns: Float64Array[]): void {
    if (this.tryToSend(columns)) return;
    this.world.saveColumns();
    try {
      columns.forEach((values, column) => checkColumn(values, 'world.balls', COLUMN_FIELDS[column]));
    } finally {
      this.#viewsFor(columns[0].length).forEach((good, column) => {
        const least = COLUMN_FIELDS[column] === 'radius' ? 0 : -LARGEST;
        columns[column].forEach((value, index, values) => {
          if (!(value >= least && value <= LARGEST)) values[index] = good[index];
        });
      });
    }
  }

  receive(columns: Float64Array[]): void {
    const onTape = this.#viewsFor(columns[0].length);
    this.world.saveColumns();
    for (let column = 0; column < columns.length; column++) columns[column].set(onTape[column]);
  }

  #viewsFor(count: number): Float64Array[] {
    const at = reserveTape(COLUMN_FIELDS.length * count);
    const first = this.#onTape[0] as Float64Array | undefined;
    const isCurrent = first?.buffer === doubles().buffer && first.byteOffset === at * 8 && first.length === count;
    return isCurrent ? this.#onTape : this.#makeViews(at, count);
  }

  #makeViews(at: number, count: number): Float64Array[] {
    return (this.#onTape = COLUMN_FIELDS.map((_, column) => doublesAt((at + column * count) * 8, count)));
  }
}
