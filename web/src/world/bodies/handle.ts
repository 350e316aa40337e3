import type { World as CoreWorld } from '../../core/generated/core.js';
import { sendField } from '../bridge/send-field.js';
import { Inspectable } from '../inspectable.js';
import type { BodyRecord } from '../state.js';
import { checkColor, type Checks, checkTogether, type Field } from './fields.js';
import { removeBody } from './remove.js';

/** The record behind a handle, which users cannot reach. */
export let recordOf: (handle: BodyHandle) => BodyRecord;

/** The record behind a body of any world, or undefined for any other object. */
export let findRecord: (body: object) => BodyRecord | undefined;

/** A body's world in the core, for a change to the body. */
export function coreForBody({ state, alive, body }: BodyRecord): CoreWorld {
  const world = state.core();
  if (!alive)
    throw new Error(`This ${body.kind === 'rigid' ? 'rigid body' : body.kind} has been removed from its world`);
  return world;
}

/** What users hold of a body. Its fields are added from the tables in fields.ts. */
export abstract class BodyHandle extends Inspectable {
  readonly #record: BodyRecord;

  static {
    recordOf = (handle) => handle.#record;
    findRecord = (body) => (#record in body ? body.#record : undefined);
  }

  constructor(record: BodyRecord) {
    super();
    this.#record = record;
  }

  get alive(): boolean {
    return this.#record.alive;
  }

  get color(): string | undefined {
    return this.#record.traits.color;
  }
  set color(value: string | undefined) {
    this.restyle('color', checkColor(value, `${this.kind}.color`));
  }

  protected restyle(field: 'color' | 'image', value: unknown): void {
    const record = this.#record;
    coreForBody(record);
    if (value === record.traits[field]) return;
    record.traits = { ...record.traits, [field]: value };
    record.state.appearance++;
  }

  get data(): unknown {
    return this.#record.traits.data;
  }
  set data(value: unknown) {
    coreForBody(this.#record);
    this.#record.traits = { ...this.#record.traits, data: value };
  }

  remove(): void {
    removeBody(this.#record);
  }
}

/** Makes a property of each trait. `unset` gives the value of one that was left to the core. */
export function defineTraits<Kind extends BodyHandle>(
  prototype: Kind,
  checks: Checks,
  unset: Partial<Record<Field, (handle: Kind) => unknown>> = {},
): void {
  for (const [field, check] of Object.entries(checks) as [Field, NonNullable<Checks[Field]>][]) {
    Object.defineProperty(prototype, field, {
      configurable: true,
      get(this: Kind) {
        return recordOf(this).traits[field] ?? unset[field]?.(this);
      },
      set(this: Kind, value: unknown) {
        const record = recordOf(this);
        const kind = record.body.kind === 'rigid' ? 'body' : record.body.kind;
        coreForBody(record);
        check(value, `${kind}.${field}`);
        // Writing what is already there wakes nothing.
        if (value === record.traits[field]) return;
        const traits = { ...record.traits, [field]: value };
        checkTogether(traits, kind);
        sendField(record, field, value);
        record.traits = traits;
        if (field === 'hollow') record.state.appearance++;
      },
    });
  }
}
