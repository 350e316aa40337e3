import { checkColumn, LARGEST } from '../core/check.js';
import type { World as CoreWorld } from '../core/generated/core.js';
import { doubles, doublesAt } from '../core/load.js';
import { reserveTape } from '../core/tape.js';
import type { ColumnStore } from './columns.js';
import { COLUMN_FIELDS } from './fields.js';

/** Copies a world's columns into the core and out again, through its tape. It makes no garbage. */
export class Transfer {
  /** Views of where the columns lie on the tape. In each, the rigid bodies follow the balls. */
  #ofBalls: Float64Array[] = [];
  #ofRigidBodies: Float64Array[] = [];

  constructor(
    private readonly world: CoreWorld,
    private readonly balls: ColumnStore,
    private readonly rigidBodies: ColumnStore,
  ) {}

  /** Returns false, and the core takes nothing, if a value is bad. */
  tryToSend(): boolean {
    this.#renewViews();
    copy(this.balls.views, this.#ofBalls);
    copy(this.rigidBodies.views, this.#ofRigidBodies);
    return this.world.loadColumns();
  }

  /** Puts back the last good value of every bad one, so that the next step works, and throws for the first. */
  send(): void {
    if (this.tryToSend()) return;
    const columns = this.balls.views;
    this.#renewViews();
    this.world.saveColumns();
    try {
      columns.forEach((values, column) => checkColumn(values, 'world.balls', COLUMN_FIELDS[column]));
    } finally {
      this.#ofBalls.forEach((good, column) => {
        const least = COLUMN_FIELDS[column] === 'radius' ? 0 : -LARGEST;
        columns[column].forEach((value, index, values) => {
          if (!(value >= least && value <= LARGEST)) values[index] = good[index];
        });
      });
    }
  }

  receive(): void {
    this.#renewViews();
    this.world.saveColumns();
    copy(this.#ofBalls, this.balls.views);
    copy(this.#ofRigidBodies, this.rigidBodies.views);
  }

  #renewViews(): void {
    const balls = this.balls.count;
    const rigidBodies = this.rigidBodies.count;
    const at = reserveTape(COLUMN_FIELDS.length * (balls + rigidBodies));
    const first = this.#ofBalls[0] as Float64Array | undefined;
    const isCurrent = first?.buffer === doubles().buffer && first.byteOffset === at * 8 && first.length === balls;
    if (!isCurrent || this.#ofRigidBodies[0].length !== rigidBodies) this.#makeViews(at, balls, rigidBodies);
  }

  #makeViews(at: number, balls: number, rigidBodies: number): void {
    const views = (skip: number, count: number) =>
      COLUMN_FIELDS.map((_, column) => doublesAt((at + column * (balls + rigidBodies) + skip) * 8, count));
    this.#ofBalls = views(0, balls);
    this.#ofRigidBodies = views(balls, rigidBodies);
  }
}

function copy(from: Float64Array[], to: Float64Array[]): void {
  if (from[0].length > 0) for (let column = 0; column < from.length; column++) to[column].set(from[column]);
}
