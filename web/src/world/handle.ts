import type { World as CoreWorld } from '../core/generated/core.js';
import { type Checks, checkTogether, type Field } from './fields.js';
import type { Member } from './members.js';
import { Shown } from './shown.js';

/** The member behind a handle, which users cannot reach. */
export let own: (handle: Handle) => Member;

/** The member behind a body of any world, or undefined for any other object. */
export let memberOf: (body: object) => Member | undefined;

/** A body's world in the core, for a change to the body. */
export function coreFor({ state, alive, body }: Member): CoreWorld {
  const world = state.core();
  if (!alive)
    throw new Error(`This ${body.kind === 'rigid' ? 'rigid body' : body.kind} has been removed from its world`);
  return world;
}

/** What users hold of a body. Its fields are added from the tables in fields.ts. */
export abstract class Handle extends Shown {
  readonly #member: Member;

  static {
    own = (handle) => handle.#member;
    memberOf = (body) => (#member in body ? body.#member : undefined);
  }

  constructor(member: Member) {
    super();
    this.#member = member;
  }

  get alive(): boolean {
    return this.#member.alive;
  }

  get data(): unknown {
    return this.#member.traits.data;
  }
  set data(value: unknown) {
    coreFor(this.#member);
    this.#member.traits = { ...this.#member.traits, data: value };
  }

  remove(): void {
    this.#member.state.remove(this.#member);
  }
}

/** Makes a property of each trait. `unset` gives the value of one that was left to the core. */
export function defineTraits<Kind extends Handle>(
  prototype: Kind,
  checks: Checks,
  unset: Partial<Record<Field, (handle: Kind) => unknown>> = {},
): void {
  for (const [field, check] of Object.entries(checks) as [Field, NonNullable<Checks[Field]>][]) {
    Object.defineProperty(prototype, field, {
      configurable: true,
      get(this: Kind) {
        return own(this).traits[field] ?? unset[field]?.(this);
      },
      set(this: Kind, value: unknown) {
        const member = own(this);
        const kind = member.body.kind === 'rigid' ? 'body' : member.body.kind;
        coreFor(member);
        check(value, `${kind}.${field}`);
        // Writing what is already there wakes nothing.
        if (value === member.traits[field]) return;
        const traits = { ...member.traits, [field]: value };
        checkTogether(traits, kind);
        member.state.send(member, field, value);
        member.traits = traits;
      },
    });
  }
}
