import type { World as CoreWorld } from '../core/generated/core.js';
import { core } from '../core/load.js';
import { Tape } from '../core/tape.js';
import { ColumnStore } from './columns.js';
import { BALL_TRAITS, COLUMN_FIELDS, type Field, OBSTACLE_TRAITS, type Traits } from './fields.js';
import { Layers } from './layers.js';
import { type Member, Roster } from './members.js';
import { Settings } from './settings.js';
import { Transfer } from './transfer.js';
import type { Ball, Obstacle } from './types.js';

let collector: FinalizationRegistry<CoreWorld> | undefined;

/** The inside of a World, which keeps JavaScript's half of it and the core's in step. */
export class WorldState {
  readonly settings = new Settings();
  readonly layers = new Layers();
  readonly roster = new Roster();
  columns = new ColumnStore();
  readonly balls: Member[] = [];
  readonly obstacles: Member[] = [];
  beforeStep: (() => void)[] = [];
  /** Changes whenever the list of colours may have. */
  appearance = 0;
  disposed = false;

  readonly #core = new (core().World)();
  readonly #transfer = new Transfer(this.#core);
  /** The core has run ahead of the columns, in a step that then failed. */
  #stale = false;

  constructor() {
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
    if (this.#stale && !this.disposed) this.#transfer.send(this.columns.views);
    this.#stale = false;
  }

  dispose(): void {
    if (this.disposed) return;
    this.disposed = true;
    collector?.unregister(this);
    this.#core.delete();
    for (const member of [...this.balls, ...this.obstacles]) member.alive = false;
    this.columns = new ColumnStore();
    this.balls.length = this.obstacles.length = 0;
    this.roster.clear();
  }

  /** Adds a ball with the values of its columns. */
  addBall(values: number[], traits: Traits, create: (member: Member) => Ball): Ball {
    this.layers.numberOf(traits.layer);
    this.columns.makeRoom();
    this.core().addBall(this.roster.nextId());
    this.columns.push(values);
    this.appearance++;
    const member = this.#enlist(this.balls, traits);
    const ball = (member.body = create(member));
    COLUMN_FIELDS.forEach((field, column) => this.send(member, field, values[column]));
    for (const field in BALL_TRAITS) this.send(member, field as Field, traits[field as Field]);
    return ball;
  }

  addObstacle(shape: Tape, traits: Traits, create: (member: Member) => Obstacle): Obstacle {
    this.layers.numberOf(traits.layer);
    shape.send();
    this.core().addObstacle(this.roster.nextId());
    const member = this.#enlist(this.obstacles, traits);
    const obstacle = (member.body = create(member));
    for (const field in OBSTACLE_TRAITS) this.send(member, field as Field, traits[field as Field]);
    return obstacle;
  }

  #enlist(list: Member[], traits: Traits): Member {
    const { roster, columns } = this;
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
    else this.#core.writeObstacle(index, core().Field[field], number);
  }

  remove(member: Member): void {
    if (!member.alive) return;
    const isBall = member.body.kind === 'ball';
    const list = isBall ? this.balls : this.obstacles;
    const { index } = member;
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
    this.roster.remove(member);
  }

  /** Gives the core the settings, which users may have changed in place. */
  configure(): void {
    const tape = Tape.take();
    this.settings.encode(tape);
    tape.send();
    this.core().configure();
  }

  /** The columns are looked at last, since that takes time. */
  isResting(): boolean {
    this.configure();
    return this.#core.isResting() && this.#transfer.tryToSend(this.columns.views) && this.#core.isResting();
  }

  /** Returns the number of events. It makes no garbage. */
  step(seconds: number): number {
    this.configure();
    this.#transfer.send(this.columns.views);
    if (this.#core.isResting()) return 0;
    this.#stale = true;
    const events = this.#core.step(seconds);
    this.#stale = false;
    this.#transfer.receive(this.columns.views);
    return events;
  }
}
