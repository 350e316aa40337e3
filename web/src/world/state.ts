// What a world holds. Its records point back at it, so their types are here too.

import { checkString } from '../core/check.js';
import type { World as CoreWorld } from '../core/generated/core.js';
import { core } from '../core/load.js';
import { Tape } from '../core/tape.js';
import type { Vec } from '../shapes/types.js';
import type { Traits } from './bodies/fields.js';
import { IdTable } from './bodies/ids.js';
import { Layers } from './bodies/layers.js';
import { ColumnStore } from './bridge/columns.js';
import { Settings } from './bridge/settings.js';
import { Transfer } from './bridge/transfer.js';
import type { Ball, Body, RigidBody } from './types.js';

/** A ball, rigid body or obstacle, as its world keeps it. */
export type BodyRecord<Kind extends Body = Body> = {
  state: WorldState;
  body: Kind;
  id: number;
  /** In the core, and unless it is an obstacle in its columns. */
  index: number;
  alive: boolean;
  /** How many steps there had been when it was added. */
  addedAt: number;
  /** Replaced, never changed, because like balls share one. */
  traits: Readonly<Traits>;
  columns: { arrays: (Float64Array | number[])[] };
  /** These go when it does. */
  joints?: Set<JointRecord>;
};

export type DynamicRecord = BodyRecord<Ball | RigidBody>;

/** A field or a joint, as its world keeps it. `index` is its place in the core. */
export type ForceRecord<Values = object> = {
  state: WorldState;
  /** `keepLast` has it note what only the core knows, before it goes. */
  handle: { readonly kind: string; keepLast?(): unknown };
  index: number;
  alive: boolean;
  /** Replaced, never changed. */
  values: Readonly<Values>;
};

/** The anchors are offsets from the unturned bodies. With no `b`, the second is the point itself. */
export type JointEnds = {
  a: DynamicRecord;
  b: DynamicRecord | undefined;
  anchorA: Vec;
  anchorB: Vec;
  /** Of the kinds that have them: a direction in `b` when that is unturned, and the angle of `a` less that of `b` which counts as 0. */
  direction?: Vec;
  restAngle?: number;
};

export type JointRecord = ForceRecord<JointEnds>;

let collector: FinalizationRegistry<CoreWorld> | undefined;

/** The inside of a World, which keeps JavaScript's half of it and the core's in step. */
export class WorldState {
  readonly settings = new Settings();
  readonly layers = new Layers();
  readonly ids = new IdTable<BodyRecord>();
  readonly columns = new ColumnStore();
  readonly rigidColumns = new ColumnStore();
  readonly balls: BodyRecord[] = [];
  readonly rigidBodies: BodyRecord[] = [];
  readonly obstacles: BodyRecord[] = [];
  readonly fields: ForceRecord[] = [];
  /** Of every kind, in one list as in the core. */
  readonly joints: JointRecord[] = [];
  // hooks.ts explains these six.
  readonly borrowed = new WeakSet<object>();
  readonly parked = new WeakSet<object>();
  beforeStep: (() => void)[] = [];
  afterStep: (() => void)[] = [];
  appearance = 0;
  motions = 0;
  disposed = false;

  readonly #core: CoreWorld;
  readonly #ballTransfer: Transfer;
  readonly #rigidTransfer: Transfer;
  /** The core has run ahead of the columns, in a step that then failed. */
  #stale = false;

  constructor(readonly spin: boolean) {
    this.#core = new (core().World)(spin);
    this.#ballTransfer = new Transfer(this.#core, this.columns, false);
    this.#rigidTransfer = new Transfer(this.#core, this.rigidColumns, true);
    collector ??= new FinalizationRegistry((world) => world.delete());
    collector.register(this, this.#core, this);
  }

  /** The world in the core, for a call to it. */
  core(): CoreWorld {
    if (this.disposed) throw new Error('This world has been disposed');
    return this.#core;
  }

  /** Call before anything that reads the balls in the core, and before filling its tape. */
  catchUp(): void {
    if (!this.#stale || this.disposed) return;
    this.#rigidTransfer.send();
    this.#ballTransfer.send();
    this.#stale = false;
  }

  dispose(): void {
    if (this.disposed) return;
    for (const { handle } of this.joints) handle.keepLast?.();
    this.disposed = true;
    collector?.unregister(this);
    this.#core.delete();
    // Each keeps its last values.
    const [ofBalls, ofRigidBodies] = [this.columns.release(), this.rigidColumns.release()];
    for (const record of this.balls) record.columns = ofBalls;
    for (const record of this.rigidBodies) record.columns = ofRigidBodies;
    for (const list of [this.balls, this.rigidBodies, this.obstacles, this.fields, this.joints]) {
      for (const item of list.splice(0)) item.alive = false;
    }
    this.ids.clear();
  }

  ignore(layerA: unknown, layerB: unknown): void {
    const names = [checkString(layerA, 'layerA'), checkString(layerB, 'layerB')];
    const [a, b] = names.map((name) => this.layers.numberOf(name));
    this.core().ignore(a, b);
    this.layers.noteIgnored(a, b);
  }

  /** Gives the core the settings, which users may have changed in place. */
  configure(): void {
    const tape = Tape.take();
    this.settings.encode(tape);
    tape.send();
    this.core().configure();
  }

  /** Gives it the columns as well. */
  flush(): void {
    this.configure();
    this.catchUp();
    if (this.columns.isLent) this.#ballTransfer.send();
  }

  /** The columns are looked at last, since that takes time. */
  isResting(): boolean {
    this.configure();
    if (!this.#core.isResting()) return false;
    return !this.columns.isLent || (this.#ballTransfer.tryToSend() && this.#core.isResting());
  }

  /** Returns the number of events. It makes no garbage. */
  step(seconds: number): number {
    this.flush();
    if (this.#core.isResting()) return 0;
    this.motions++;
    this.#stale = true;
    const events = this.#core.step(seconds);
    this.#stale = false;
    this.#ballTransfer.receive();
    this.#rigidTransfer.receive();
    return events;
  }
}
