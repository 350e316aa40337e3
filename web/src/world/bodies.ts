import { checkBoolean, checkNumber, checkOptions } from '../core/check.js';
import { answer, core } from '../core/load.js';
import { Tape } from '../core/tape.js';
import { frozenCopy } from '../shapes/copy.js';
import { encodeShape } from '../shapes/encode.js';
import type { Shape } from '../shapes/types.js';
import { checkColor, type Field } from './fields.js';
import { coreFor, type Member } from './state.js';
import type { Ball, Obstacle } from './types.js';

/** The member behind a ball or obstacle, which users cannot reach. */
let own: (body: MemberBody) => Member;

/** The member behind a ball or obstacle of any world, or undefined for any other object. */
export let memberOf: (body: object) => Member | undefined;

function write(body: MemberBody, field: Field, value: unknown): void {
  const member = own(body);
  member.state.write(member, field, value);
}

function read(ball: BallBody, column: number): number {
  const { columns, index } = own(ball);
  return columns.arrays[column][index];
}

/** What balls and obstacles share. */
abstract class MemberBody {
  readonly #member: Member;

  static {
    own = (body) => body.#member;
    memberOf = (body) => (#member in body ? body.#member : undefined);
  }

  constructor(member: Member) {
    this.#member = member;
  }

  get alive(): boolean {
    return this.#member.alive;
  }

  get restitution(): number {
    return this.#member.traits.restitution as number;
  }
  set restitution(value: number | undefined) {
    write(this, 'restitution', value);
  }

  get friction(): number {
    return this.#member.traits.friction as number;
  }
  set friction(value: number | undefined) {
    write(this, 'friction', value);
  }

  get layer(): string {
    return this.#member.traits.layer;
  }
  set layer(value: string) {
    write(this, 'layer', value);
  }

  get sensor(): boolean {
    return this.#member.traits.sensor;
  }
  set sensor(value: boolean) {
    write(this, 'sensor', value);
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

export class BallBody extends MemberBody implements Ball {
  readonly kind = 'ball';

  get x(): number {
    return read(this, 0);
  }
  set x(value: number) {
    write(this, 'x', value);
  }

  get y(): number {
    return read(this, 1);
  }
  set y(value: number) {
    write(this, 'y', value);
  }

  get radius(): number {
    return read(this, 2);
  }
  set radius(value: number) {
    write(this, 'radius', value);
  }

  get vx(): number {
    return read(this, 3);
  }
  set vx(value: number) {
    write(this, 'vx', value);
  }

  get vy(): number {
    return read(this, 4);
  }
  set vy(value: number) {
    write(this, 'vy', value);
  }

  get mass(): number {
    return own(this).traits.mass ?? core().massOfArea(this.radius);
  }
  set mass(value: number) {
    write(this, 'mass', value);
  }

  get bullet(): boolean {
    return own(this).traits.bullet as boolean;
  }
  set bullet(value: boolean) {
    write(this, 'bullet', value);
  }

  get color(): string | undefined {
    return own(this).traits.color;
  }
  set color(value: string | undefined) {
    const member = own(this);
    coreFor(member);
    if (value === this.color) return;
    member.traits = { ...member.traits, color: checkColor(value) };
    member.state.appearance++;
  }

  moveAndSlide(dx: number, dy: number): void {
    const member = own(this);
    const { state } = member;
    state.catchUp();
    // A write to the columns may be newer than what the core has.
    for (const field of ['x', 'y', 'radius'] as const) write(this, field, this[field]);
    state.configure();
    const { index } = member;
    coreFor(member).moveAndSlide(index, checkNumber(dx, 'dx'), checkNumber(dy, 'dy'));
    state.columns.arrays[0][index] = answer(0);
    state.columns.arrays[1][index] = answer(1);
  }
}

export class ObstacleBody extends MemberBody implements Obstacle {
  readonly kind = 'obstacle';
  #shape: Shape;
  /** The copy is moved only when it is next read. */
  #dx = 0;
  #dy = 0;

  constructor(member: Member, shape: Shape) {
    super(member);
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
    coreFor(own(this)).replaceShape(own(this).index);
    this.#keep(copy);
  }

  #keep(shape: Shape): void {
    this.#shape = shape;
    this.#dx = this.#dy = 0;
  }

  moveBy(dx: number, dy: number, options?: { carry?: boolean }): void {
    const { carry = false } = checkOptions(options, 'options');
    checkBoolean(carry, 'options.carry');
    const world = coreFor(own(this));
    checkNumber(dx, 'dx');
    checkNumber(dy, 'dy');
    if (dx === 0 && dy === 0) return;
    world.moveObstacle(own(this).index, dx, dy, carry);
    this.#dx += dx;
    this.#dy += dy;
  }
}
