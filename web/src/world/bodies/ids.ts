import type { Rewind } from '../persistence/rewind.js';

const WALLS = 4;

/** Which body has which id. One that is removed keeps its id until the next step has given its exits. */
export class IdTable<Item extends { id: number; addedAt: number }> {
  #byId = new Array<Item | undefined>(WALLS).fill(undefined);
  #free: number[] = [];
  #retiring: number[] = [];
  /** How many steps there have been. */
  steps = 0;

  get(id: number): Item | undefined {
    return this.#byId[id];
  }

  /** The id that the next body must have. */
  nextId(): number {
    return this.#free.at(-1) ?? this.#byId.length;
  }

  add(item: Item): void {
    this.#free.pop();
    this.#byId[item.id] = item;
  }

  remove({ id, addedAt }: Item): void {
    // A body that no step has seen has no exits to give.
    if (addedAt === this.steps) this.#release(id);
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
