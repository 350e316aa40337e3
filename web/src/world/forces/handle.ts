import type { World as CoreWorld } from '../../core/generated/core.js';
import { Inspectable } from '../inspectable.js';
import type { ForceRecord, WorldState } from '../state.js';

export let forceRecordOf: <Values extends object>(handle: ForceHandle<Values>) => ForceRecord<Values>;

/** What users hold of a field or a joint. */
export abstract class ForceHandle<Values extends object = object> extends Inspectable {
  readonly #record: ForceRecord<Values>;

  static {
    forceRecordOf = (handle) => handle.#record;
  }

  constructor(state: WorldState, index: number, values: Values) {
    super();
    this.#record = { state, handle: this, index, alive: true, values };
  }

  get alive(): boolean {
    return this.#record.alive;
  }
}

/** Its world in the core, for a change to it. */
export function coreForForce({ state, alive, handle }: ForceRecord): CoreWorld {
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
  send: (record: ForceRecord<Values>, values: Values) => void,
): void {
  for (const name of Object.keys(checks) as (keyof Values & string)[]) {
    Object.defineProperty(prototype, name, {
      configurable: true,
      get(this: ForceHandle<Values>) {
        return forceRecordOf(this).values[name];
      },
      set(this: ForceHandle<Values>, value: unknown) {
        const record = forceRecordOf(this);
        coreForForce(record);
        const values = { ...record.values, [name]: checks[name]?.(value, `${this.kind}.${name}`) };
        // Writing what is already there wakes nothing.
        if (values[name] === record.values[name]) return;
        send(record, values);
        record.values = values;
      },
    });
  }
}

/** Iterates over a copy of the list, so that removing as it goes skips nothing. */
export function* aliveForces<Kind>(records: ForceRecord[], ...kinds: string[]): Iterator<Kind> {
  for (const record of records.slice())
    if (record.alive && kinds.includes(record.handle.kind)) yield record.handle as Kind;
}
