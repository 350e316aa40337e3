import type { World as CoreWorld } from '../core/generated/core.js';
import { answer, core } from '../core/load.js';
import { Tape } from '../core/tape.js';
import type { Shape, Vec } from '../shapes/types.js';
import { ColumnStore } from './columns.js';
import {
  BALL_TRAITS,
  type Build,
  type Checks,
  COLUMN_FIELDS,
  type Field,
  OBSTACLE_TRAITS,
  RIGID_TRAITS,
  type Traits,
} from './fields.js';
import { dropFrom, type Entry } from './force.js';
import { Layers } from './layers.js';
import { unlink } from './link.js';
import { type Member, Roster } from './members.js';
import { Settings } from './settings.js';
import { Transfer } from './transfer.js';
import type { Ball, Obstacle, RigidBody } from './types.js';

/** A rigid body's shape, checked and copied, and the angle that it was given at. A saved one knows its centre. */
export type HullShape = { tape: Tape; shape: Shape; angle: number; centre?: Vec };

/** px. A saved centre that is this near the shape's own differs by rounding, and not because the save was edited. */
const SAME_CENTRE = 1e-6;

/** From what the core has just answered. */
function readBuild({ shape, angle, centre }: HullShape): { build: Build; radius: number } {
  const [x, y, radius, area] = [0, 1, 2, 3].map((index) => answer(index) + 0);
  const isSame = centre && Math.abs(centre.x - x) + Math.abs(centre.y - y) < SAME_CENTRE;
  return { build: { shape, centre: isSame ? centre : { x, y }, angle, area }, radius };
}

let collector: FinalizationRegistry<CoreWorld> | undefined;

/** The inside of a World, which keeps JavaScript's half of it and the core's in step. */
export class WorldState {
  readonly settings = new Settings();
  readonly layers = new Layers();
  readonly roster = new Roster();
  readonly columns = new ColumnStore();
  readonly rigidColumns = new ColumnStore();
  readonly balls: Member[] = [];
  readonly rigidBodies: Member[] = [];
  readonly obstacles: Member[] = [];
  readonly fields: Entry[] = [];
  /** Springs and grabs. */
  readonly links: Entry[] = [];
  // hooks.ts explains these five.
  readonly borrowed = new WeakSet<object>();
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
    this.disposed = true;
    collector?.unregister(this);
    this.#core.delete();
    // Each keeps its last values.
    const [ofBalls, ofRigidBodies] = [this.columns.release(), this.rigidColumns.release()];
    for (const member of this.balls) member.columns = ofBalls;
    for (const member of this.rigidBodies) member.columns = ofRigidBodies;
    for (const list of [this.balls, this.rigidBodies, this.obstacles, this.fields, this.links]) {
      for (const item of list.splice(0)) item.alive = false;
    }
    this.roster.clear();
  }

  /** Adds a ball with the values of its columns. */
  addBall(values: number[], traits: Traits, create: (member: Member) => Ball): Ball {
    this.layers.numberOf(traits.layer);
    this.columns.makeRoom();
    this.core().addBall(this.roster.nextId());
    const member = this.#enlist(this.balls, traits, this.columns);
    const ball = (member.body = create(member));
    this.#describe(member, values, BALL_TRAITS);
    return ball;
  }

  /** `motion` holds the columns after the radius. The core works out the others. */
  addRigidBody(hull: HullShape, motion: number[], traits: Traits, create: (member: Member) => RigidBody): RigidBody {
    this.layers.numberOf(traits.layer);
    this.rigidColumns.makeRoom();
    hull.tape.send();
    this.core().addRigidBody(this.roster.nextId(), hull.angle);
    const { build, radius } = readBuild(hull);
    const member = this.#enlist(this.rigidBodies, { ...traits, build }, this.rigidColumns);
    const body = (member.body = create(member));
    const { x, y } = hull.centre ?? build.centre;
    this.#describe(member, [x, y, radius, ...motion], RIGID_TRAITS);
    return body;
  }

  reshapeRigidBody(member: Member, hull: HullShape): void {
    hull.tape.send();
    this.core().reshapeRigidBody(member.index, hull.angle);
    const { build, radius } = readBuild(hull);
    member.traits = { ...member.traits, build };
    for (const [field, value] of Object.entries({ ...build.centre, radius, angle: build.angle }))
      member.columns.arrays[COLUMN_FIELDS.indexOf(field as Field)][member.index] = value;
    this.send(member, 'mass', member.traits.mass);
    this.appearance++;
  }

  /** Fills in a new ball or rigid body, on both sides. */
  #describe(member: Member, values: number[], checks: Checks): void {
    (member.columns as ColumnStore).push(values);
    this.appearance++;
    COLUMN_FIELDS.forEach((field, column) => this.send(member, field, values[column]));
    for (const field in checks) this.send(member, field as Field, member.traits[field as Field]);
  }

  addObstacle(shape: Tape, traits: Traits, create: (member: Member) => Obstacle): Obstacle {
    this.layers.numberOf(traits.layer);
    shape.send();
    this.core().addObstacle(this.roster.nextId());
    const member = this.#enlist(this.obstacles, traits, this.columns);
    const obstacle = (member.body = create(member));
    for (const field in OBSTACLE_TRAITS) this.send(member, field as Field, traits[field as Field]);
    return obstacle;
  }

  #enlist(list: Member[], traits: Traits, columns: ColumnStore): Member {
    const { roster } = this;
    const member: Member = {
      state: this,
      body: undefined as never,
      id: roster.nextId(),
      index: list.length,
      alive: true,
      born: roster.steps,
      traits,
      columns,
    };
    roster.add(member);
    list.push(member);
    return member;
  }

  /** Gives the core a value that has been checked. */
  send({ body, index }: Member, field: Field, value: unknown): void {
    const unset = field === 'mass' ? 0 : -1;
    const number = field === 'layer' ? this.layers.numberOf(value as string) : Number(value ?? unset);
    if (body.kind === 'ball') this.#core.writeBall(index, core().Field[field], number);
    else if (body.kind === 'rigid') this.#core.writeRigidBody(index, core().Field[field], number);
    else this.#core.writeObstacle(index, core().Field[field], number);
  }

  remove(member: Member): void {
    if (!member.alive) return;
    const { index, body } = member;
    // In the order of the world's list, which unlike that of the set is the same after a rollback.
    if (member.links) [...member.links].sort((a, b) => b.index - a.index).forEach(unlink);
    if (body.kind === 'obstacle') {
      this.#core.removeObstacle(index);
      dropFrom(this.obstacles, member);
    } else {
      if (body.kind === 'ball') this.#core.removeBall(index);
      else this.#core.removeRigidBody(index);
      dropFrom(body.kind === 'ball' ? this.balls : this.rigidBodies, member);
      member.columns = (member.columns as ColumnStore).removeAt(index);
      member.index = 0;
      this.appearance++;
    }
    this.roster.remove(member);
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
