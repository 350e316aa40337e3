import type { BodyRecord, WorldState } from '../state.js';
import type { Ball, Balls } from '../types.js';

export class BallList implements Balls {
  readonly #state: WorldState;

  constructor(state: WorldState) {
    this.#state = state;
  }

  get count(): number {
    return this.#state.balls.length;
  }
  get x(): Float64Array {
    return this.#state.columns.lend(0);
  }
  get y(): Float64Array {
    return this.#state.columns.lend(1);
  }
  get radius(): Float64Array {
    return this.#state.columns.lend(2);
  }
  get vx(): Float64Array {
    return this.#state.columns.lend(3);
  }
  get vy(): Float64Array {
    return this.#state.columns.lend(4);
  }
  get angle(): Float64Array {
    return this.#state.columns.lend(5);
  }
  get angularVelocity(): Float64Array {
    return this.#state.columns.lend(6);
  }

  at(index: number): Ball | undefined {
    return this.#state.balls.at(index)?.body as Ball | undefined;
  }

  [Symbol.iterator](): Iterator<Ball> {
    return aliveBodies(this.#state.balls);
  }
}

/** Iterates over a copy of the list, so that removing as it goes skips nothing. */
export function* aliveBodies<Kind>(records: BodyRecord[]): Iterator<Kind> {
  for (const record of records.slice()) if (record.alive) yield record.body as Kind;
}

/** The order of the kinds, in the results of a query and the arguments of a listener. */
export const KIND_ORDER = { ball: 0, rigid: 1, obstacle: 2, wall: 2 };
