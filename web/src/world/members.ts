import type { Traits } from './fields.js';
import type { Entry } from './force.js';
import type { Ends } from './link.js';
import type { Rewind } from './snapshot.js';
import type { WorldState } from './state.js';
import type { Body } from './types.js';

/** A ball, rigid body or obstacle, as its world keeps it. */
export type Member = {
  state: WorldState;
  body: Body;
  id: number;
  /** In the core, and unless it is an obstacle in its columns. */
  index: number;
  alive: boolean;
  /** How many steps there had been when it was added. */
  born: number;
  /** Replaced, never changed, because like balls share one. */
  traits: Readonly<Traits>;
  columns: { arrays: (Float64Array | number[])[] };
  /** Its springs and grabs, which go when it does. */
  links?: Set<Entry<Ends>>;
};

/** The order of the kinds, in the results of a query and the arguments of a listener. */
export const RANKS = { ball: 0, rigid: 1, obstacle: 2, wall: 2 };

const WALLS = 4;

/** Which member has which id. One that is removed keeps its id until the next step has given its exits. */
export class Roster {
  #byId = new Array<Member | undefined>(WALLS).fill(undefined);
  #free: number[] = [];
  #retiring: number[] = [];
  /** How many steps there have been. */
  steps = 0;

  get(id: number): Member | undefined {
    return this.#byId[id];
  }

  /** The id that the next member must have. */
  nextId(): number {
    return this.#free.at(-1) ?? this.#byId.length;
  }

  add(member: Member): void {
    this.#free.pop();
    this.#byId[member.id] = member;
  }

  remove({ id, born }: Member): void {
    // A body that no step has seen has no exits to give.
    if (born === this.steps) this.#release(id);
    else this.#retiring.push(id);
  }

  /** Counts a step. Returns how many ids `releaseRetired` may free once its events have been delivered. */
  countStep(): number {
    this.steps++;
    return this.#retiring.length;
  }

  releaseRetired(count: number): void {
    if (count > 0) for (const id of this.#retiring.splice(0, count)) this.#release(id);
  }

  keep(): Rewind {
    const [byId, free, retiring, steps] = [this.#byId.slice(), this.#free.slice(), this.#retiring.slice(), this.steps];
    return () => {
      [this.#byId, this.#free, this.#retiring, this.steps] = [byId.slice(), free.slice(), retiring.slice(), steps];
    };
  }

  clear(): void {
    this.#byId.length = this.#retiring.length = 0;
  }

  #release(id: number): void {
    this.#byId[id] = undefined;
    this.#free.push(id);
  }
}
