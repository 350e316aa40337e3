import { checkColumn, LARGEST, overLimit } from '../core/check.js';
import type { World as CoreWorld } from '../core/generated/core.js';
import { core, doubles, doublesAt } from '../core/load.js';
import { reserveTape, Tape } from '../core/tape.js';
import { ColumnStore } from './columns.js';
import { BALL_FIELDS, CHECKS, COLUMN_FIELDS, type Field, OBSTACLE_FIELDS, type Traits } from './fields.js';
import { Settings } from './settings.js';
import type { Body } from './types.js';

const MOST_LAYERS = 256;

/** A ball or obstacle, as its world keeps it. */
export type Member = {
  state: WorldState;
  body: Body;
  id: number;
  /** In the core, and for a ball in the columns. */
  index: number;
  alive: boolean;
  /** How many steps there had been when it was added. */
  born: number;
  /** Replaced, never changed, because like balls share one. */
  traits: Readonly<Traits>;
  columns: { arrays: ArrayLike<number>[] };
};

/** A body's world in the core, for a change to the body. */
export function coreFor({ state, alive, body }: Member): CoreWorld {
  const world = state.core();
  if (!alive) throw new Error(`This ${body.kind} has been removed from its world`);
  return world;
}

let collector: FinalizationRegistry<CoreWorld> | undefined;

/** The inside of a World: its half of the core, and which body is which. */
export class WorldState {
  readonly settings = new Settings();
  columns = new ColumnStore();
  readonly balls: Member[] = [];
  readonly obstacles: Member[] = [];
  /** By id; the first four are the walls'. A removed body stays until the next step has given its exits. */
  readonly members: (Member | undefined)[] = [undefined, undefined, undefined, undefined];
  readonly layers = new Map([['bounds', 0]]);
  beforeStep: (() => void)[] = [];
  /** Changes whenever the list of colours may have. */
  appearance = 0;
  disposed = false;

  readonly #core = new (core().World)();
  readonly #freeIds: number[] = [];
  #retiring: number[] = [];
  #steps = 0;
  /** Views of where the core leaves the columns, kept because making them is garbage. */
  #results: Float64Array[] = [];
  /** The core has run ahead of the columns, in a step that then failed. */
  #stale = false;

  constructor() {
    (collector ??= new FinalizationRegistry((world) => world.delete())).register(this, this.#core, this);
  }

  /** The world in the core, for a call to it. */
  core(): CoreWorld {
    if (this.disposed) throw new Error('This world has been disposed');
    return this.#core;
  }

  /** Call before anything that reads the balls in the core, and before filling its tape. */
  catchUp(): void {
    if (this.#stale) this.#loadColumns();
    this.#stale = false;
  }

  dispose(): void {
    if (this.disposed) return;
    this.disposed = true;
    collector?.unregister(this);
    this.#core.delete();
    for (const member of this.members) if (member) member.alive = false;
    this.columns = new ColumnStore();
    this.balls.length = this.obstacles.length = this.members.length = 0;
  }

  layerNumber(layer: string): number {
    const { layers } = this;
    if (!layers.has(layer)) {
      if (layers.size === MOST_LAYERS)
        throw overLimit('The world', MOST_LAYERS + 1, `layers with "${layer}"`, MOST_LAYERS);
      layers.set(layer, layers.size);
    }
    return layers.get(layer) as number;
  }

  /** A checked value as the core takes it. */
  toNumber(field: Field, value: unknown): number {
    if (field === 'layer') return this.layerNumber(value as string);
    return value === undefined ? (field === 'mass' ? 0 : -1) : Number(value);
  }

  /** Adds a ball with the values of its columns. */
  addBall(values: number[], traits: Traits, create: (member: Member) => Body): Body {
    const world = this.core();
    const index = this.balls.length;
    this.layerNumber(traits.layer);
    this.columns.makeRoom();
    world.addBall(this.#nextId());
    const { Field } = core();
    COLUMN_FIELDS.forEach((field, column) => world.writeBall(index, Field[field], values[column]));
    for (const field of BALL_FIELDS)
      world.writeBall(index, Field[field], this.toNumber(field, traits[field as keyof Traits]));
    this.columns.push(values);
    this.appearance++;
    return this.#enlist(this.balls, traits, create);
  }

  addObstacle(shape: Tape, traits: Traits, create: (member: Member) => Body): Body {
    const world = this.core();
    this.layerNumber(traits.layer);
    shape.send();
    world.addObstacle(this.#nextId());
    for (const field of OBSTACLE_FIELDS)
      world.writeObstacle(
        this.obstacles.length,
        core().Field[field],
        this.toNumber(field, traits[field as keyof Traits]),
      );
    return this.#enlist(this.obstacles, traits, create);
  }

  #nextId(): number {
    return this.#freeIds.at(-1) ?? this.members.length;
  }

  #enlist(list: Member[], traits: Traits, create: (member: Member) => Body): Body {
    const id = this.#nextId();
    this.#freeIds.pop();
    const member = {
      state: this,
      body: undefined as never,
      id,
      index: list.length,
      alive: true,
      born: this.#steps,
      traits,
      columns: this.columns,
    } as Member;
    list.push((this.members[id] = member));
    return (member.body = create(member));
  }

  write(member: Member, field: Field, value: unknown): void {
    const world = coreFor(member);
    const { kind } = member.body;
    const column = COLUMN_FIELDS.indexOf(field);
    const mayBeUnset = kind === 'obstacle' && (field === 'restitution' || field === 'friction');
    if (value !== undefined || !mayBeUnset) CHECKS[field](value, `${kind}.${field}`);
    world[kind === 'ball' ? 'writeBall' : 'writeObstacle'](
      member.index,
      core().Field[field],
      this.toNumber(field, value),
    );
    if (column >= 0) this.columns.arrays[column][member.index] = value as number;
    else member.traits = { ...member.traits, [field]: value };
  }

  remove(member: Member): void {
    if (!member.alive) return;
    const isBall = member.body.kind === 'ball';
    const list = isBall ? this.balls : this.obstacles;
    const { index, id } = member;
    if (isBall) this.#core.removeBall(index);
    else this.#core.removeObstacle(index);
    const last = list.pop() as Member;
    if (last !== member) (list[index] = last).index = index;
    if (isBall) {
      member.columns = this.columns.removeAt(index);
      member.index = 0;
      this.appearance++;
    }
    member.alive = false;
    // A body that no step has seen has no exits to give.
    if (member.born === this.#steps) this.#free(id);
    else this.#retiring.push(id);
  }

  #free(id: number): void {
    this.members[id] = undefined;
    this.#freeIds.push(id);
  }

  /** Call after a step, once its events have been matched with their bodies. */
  freeRetired(): void {
    while (this.#retiring.length > 0) this.#free(this.#retiring.pop() as number);
  }

  /** Gives the core the settings, which users may have changed in place. */
  configure(): void {
    const tape = Tape.take();
    this.settings.encode(tape);
    tape.send();
    this.core().configure();
  }

  /** Returns the number of events. It makes no garbage. */
  step(seconds: number): number {
    this.configure();
    const at = this.#loadColumns();
    this.#stale = true;
    const events = this.#core.step(seconds);
    this.#stale = false;
    this.#core.saveColumns();
    const { views, count } = this.columns;
    if (
      this.#results[0]?.buffer !== doubles().buffer ||
      this.#results[0].byteOffset !== at * 8 ||
      this.#results[0].length !== count
    ) {
      this.#viewResults(at * 8, count);
    }
    for (let column = 0; column < views.length; column++) views[column].set(this.#results[column]);
    this.#steps++;
    return events;
  }

  /** Returns where the columns are on the core's tape. */
  #loadColumns(): number {
    const { views, count } = this.columns;
    const at = reserveTape(views.length * count);
    for (let column = 0; column < views.length; column++) doubles().set(views[column], at + column * count);
    if (!this.core().loadColumns()) {
      this.#core.saveColumns();
      this.#refuseColumns(doubles(), at);
    }
    return at;
  }

  #viewResults(address: number, count: number): void {
    this.#results = COLUMN_FIELDS.map((_, column) => doublesAt(address + column * count * 8, count));
  }

  /** Puts back the last good value of every bad one, so that the next step works, and throws for the first. */
  #refuseColumns(heap: Float64Array, at: number): void {
    const { views, count } = this.columns;
    try {
      views.forEach((values, column) => checkColumn(values, 'world.balls', COLUMN_FIELDS[column]));
    } finally {
      views.forEach((values, column) =>
        values.forEach((value, index) => {
          const least = COLUMN_FIELDS[column] === 'radius' ? 0 : -LARGEST;
          if (!(value >= least && value <= LARGEST)) values[index] = heap[at + column * count + index];
        }),
      );
    }
  }
}
