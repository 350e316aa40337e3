import { checkBoolean, checkNumber, checkOptions, checkString } from '../core/check.js';
import { answer, core } from '../core/load.js';
import { Tape } from '../core/tape.js';
import { frozenCopy } from '../shapes/copy.js';
import { encodeShape } from '../shapes/encode.js';
import type { Shape } from '../shapes/types.js';
import type { Member, WorldState } from './state.js';
import type { Ball, Obstacle } from './types.js';

/** The member behind a ball or obstacle of any world. */
export let memberOf: (body: object) => Member | undefined;

/** What balls and obstacles share. */
abstract class MemberBody {
  readonly #state: WorldState;
  readonly #member: Member;

  static {
    memberOf = (body) => (#member in body ? body.#member : undefined);
  }

  constructor(state: WorldState, member: Member) {
    this.#state = state;
    this.#member = member;
  }

  get alive(): boolean {
    return this.#member.alive;
  }

  get restitution(): number {
    return this.#member.traits.restitution as number;
  }
  set restitution(value: number | undefined) {
    this.#state.write(this.#member, 'restitution', value);
  }

  get friction(): number {
    return this.#member.traits.friction as number;
  }
  set friction(value: number | undefined) {
    this.#state.write(this.#member, 'friction', value);
  }

  get layer(): string {
    return this.#member.traits.layer;
  }
  set layer(value: string) {
    this.#state.write(this.#member, 'layer', value);
  }

  get sensor(): boolean {
    return this.#member.traits.sensor;
  }
  set sensor(value: boolean) {
    this.#state.write(this.#member, 'sensor', value);
  }

  get data(): unknown {
    return this.#member.traits.data;
  }
  set data(value: unknown) {
    this.#state.addressFor(this.#member);
    this.#member.traits = { ...this.#member.traits, data: value };
  }

  remove(): void {
    this.#state.remove(this.#member);
  }
}

export class BallBody extends MemberBody implements Ball {
  readonly kind = 'ball';
  readonly #state: WorldState;
  readonly #member: Member;

  constructor(state: WorldState, member: Member) {
    super(state, member);
    this.#state = state;
    this.#member = member;
  }

  #column(column: number): number {
    return this.#member.columns.arrays[column][this.#member.index];
  }

  get x(): number {
    return this.#column(0);
  }
  set x(value: number) {
    this.#state.write(this.#member, 'x', value);
  }

  get y(): number {
    return this.#column(1);
  }
  set y(value: number) {
    this.#state.write(this.#member, 'y', value);
  }

  get radius(): number {
    return this.#column(2);
  }
  set radius(value: number) {
    this.#state.write(this.#member, 'radius', value);
  }

  get vx(): number {
    return this.#column(3);
  }
  set vx(value: number) {
    this.#state.write(this.#member, 'vx', value);
  }

  get vy(): number {
    return this.#column(4);
  }
  set vy(value: number) {
    this.#state.write(this.#member, 'vy', value);
  }

  get mass(): number {
    if (this.#member.traits.mass !== undefined) return this.#member.traits.mass;
    Tape.send(this.radius);
    return core().areaMass();
  }
  set mass(value: number) {
    this.#state.write(this.#member, 'mass', value);
  }

  get bullet(): boolean {
    return this.#member.traits.bullet as boolean;
  }
  set bullet(value: boolean) {
    this.#state.write(this.#member, 'bullet', value);
  }

  get color(): string | undefined {
    return this.#member.traits.color;
  }
  set color(value: string | undefined) {
    this.#state.addressFor(this.#member);
    if (value === this.color) return;
    const color = value === undefined ? value : checkString(value, 'ball.color');
    this.#member.traits = { ...this.#member.traits, color };
    this.#state.appearance++;
  }

  moveAndSlide(dx: number, dy: number): void {
    const state = this.#state;
    state.catchUp();
    // A write to the columns may be newer than what the core has.
    for (const field of ['x', 'y', 'radius'] as const) state.write(this.#member, field, this[field]);
    const tape = Tape.take();
    state.settings.encode(tape);
    tape.push(checkNumber(dx, 'dx'));
    tape.push(checkNumber(dy, 'dy'));
    tape.send();
    const { index } = this.#member;
    core().moveAndSlide(state.addressFor(this.#member), index);
    state.columns.arrays[0][index] = answer(0);
    state.columns.arrays[1][index] = answer(1);
  }
}

export class ObstacleBody extends MemberBody implements Obstacle {
  readonly kind = 'obstacle';
  readonly #state: WorldState;
  readonly #member: Member;
  #shape: Shape;
  /** The copy is moved only when it is next read. */
  #dx = 0;
  #dy = 0;

  constructor(state: WorldState, member: Member, shape: Shape) {
    super(state, member);
    this.#state = state;
    this.#member = member;
    this.#shape = shape;
  }

  get shape(): Shape {
    if (this.#dx !== 0 || this.#dy !== 0) this.#keep(frozenCopy(this.#shape, this.#dx, this.#dy));
    return this.#shape;
  }
  set shape(shape: Shape) {
    const tape = Tape.take();
    encodeShape(tape, shape, 'obstacle.shape');
    const copy = frozenCopy(shape);
    tape.send();
    core().replaceShape(this.#state.addressFor(this.#member), this.#member.index);
    this.#keep(copy);
  }

  #keep(shape: Shape): void {
    this.#shape = shape;
    this.#dx = this.#dy = 0;
  }

  moveBy(dx: number, dy: number, options?: { carry?: boolean }): void {
    const { carry = false } = checkOptions(options, 'options');
    checkBoolean(carry, 'options.carry');
    const address = this.#state.addressFor(this.#member);
    Tape.send(checkNumber(dx, 'dx'), checkNumber(dy, 'dy'));
    if (dx === 0 && dy === 0) return;
    core().moveObstacle(address, this.#member.index, +carry);
    this.#dx += dx;
    this.#dy += dy;
  }
}
