import type { World as CoreWorld } from '../core/generated/core.js';
import { Shown } from './shown.js';
import type { WorldState } from './state.js';

/** A field, spring or grab, as its world keeps it. `index` is its place in the core. */
export type Entry<Values = object> = {
  state: WorldState;
  handle: ForceHandle;
  index: number;
  alive: boolean;
  /** Replaced, never changed. */
  values: Readonly<Values>;
};

export let entryOf: <Values extends object>(handle: ForceHandle<Values>) => Entry<Values>;

/** What users hold of a field, a spring or a grab. */
export abstract class ForceHandle<Values extends object = object> extends Shown {
  readonly #entry: Entry<Values>;

  static {
    entryOf = (handle) => handle.#entry;
  }

  constructor(state: WorldState, index: number, values: Values) {
    super();
    this.#entry = { state, handle: this, index, alive: true, values };
  }

  get alive(): boolean {
    return this.#entry.alive;
  }
}

/** Its world in the core, for a change to it. */
export function coreOf({ state, alive, handle }: Entry): CoreWorld {
  const world = state.core();
  if (!alive)
    throw new Error(`This ${handle.kind} has been ${handle.kind === 'grab' ? 'released' : 'removed from its world'}`);
  return world;
}

export type ValueChecks<Values> = { [Name in keyof Values]?: (value: unknown, name: string) => Values[Name] };

/** Makes a property of each value that has a check. `send` gives the core all of them. */
export function defineValues<Values extends object>(
  prototype: ForceHandle<Values>,
  checks: ValueChecks<Values>,
  send: (entry: Entry<Values>, values: Values) => void,
): void {
  for (const name of Object.keys(checks) as (keyof Values & string)[]) {
    Object.defineProperty(prototype, name, {
      configurable: true,
      get(this: ForceHandle<Values>) {
        return entryOf(this).values[name];
      },
      set(this: ForceHandle<Values>, value: unknown) {
        const entry = entryOf(this);
        coreOf(entry);
        const values = { ...entry.values, [name]: checks[name]?.(value, `${this.kind}.${name}`) };
        // Writing what is already there wakes nothing.
        if (values[name] === entry.values[name]) return;
        send(entry, values);
        entry.values = values;
      },
    });
  }
}

/** Moves the last into the hole, as the core does. */
export function dropFrom(list: { index: number; alive: boolean }[], item: { index: number; alive: boolean }): void {
  const last = list.pop() as typeof item;
  if (last !== item) (list[item.index] = last).index = item.index;
  item.alive = false;
}

/** Iterates over a copy of the list, so that removing as it goes skips nothing. */
export function* livingForces<Kind>(entries: Entry[], kind: string): Iterator<Kind> {
  for (const entry of entries.slice()) if (entry.alive && entry.handle.kind === kind) yield entry.handle as Kind;
}
