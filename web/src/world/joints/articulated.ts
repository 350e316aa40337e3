// What hinges, sliders, wheels and welds share. Each has a file that names its options.

import {
  checkBoolean,
  checkNumber,
  checkSize,
  checkVec,
  isObject,
  LARGEST,
  outOfRange,
  wrongType,
} from '../../core/check.js';
import { Tape } from '../../core/tape.js';
import type { Vec } from '../../shapes/types.js';
import { checkDynamicBody } from '../bodies/dynamic.js';
import { checkColor, readFields } from '../bodies/fields.js';
import { turned, turnOf } from '../bodies/transform.js';
import { coreForForce, defineValues, forceRecordOf } from '../forces/handle.js';
import { checkOptions } from '../option-names.js';
import type { DynamicRecord, ForceRecord, JointEnds, WorldState } from '../state.js';
import type { Ball, RigidBody } from '../types.js';
import { anchorsOf, fastenedAt, JointHandle, type JointValues } from './handle.js';
import { addJoint, setAnchors } from './joint.js';

type Values = Required<JointValues> & { collide: boolean; dampingRatio: number; frequency: number } & Record<
    string,
    unknown
  >;

/** The names that a kind gives to the parts of the core's `Articulation`. Those that it lacks are left out. */
export type Definition = {
  kind: 'hinge' | 'slider' | 'wheel' | 'weld';
  limits?: [low: string, high: string];
  maxMotor?: 'maxMotorTorque' | 'maxMotorForce';
  /** The defaults. */
  frequency: number;
  axis?: Vec;
};

type Check = (value: unknown, name: string) => unknown;

/** JSON has an infinity as text. */
const orInfinite =
  (check: Check, infinity = Infinity): Check =>
  (value, name) =>
    value === infinity || value === String(infinity) ? infinity : check(value, name);

export function checksOf({ limits, maxMotor }: Definition): Record<string, Check> {
  return {
    ...(limits && { [limits[0]]: orInfinite(checkNumber, -Infinity), [limits[1]]: orInfinite(checkNumber) }),
    ...(maxMotor && {
      motorSpeed: (value, name) => (value === null ? value : checkNumber(value, name)),
      [maxMotor]: orInfinite(checkSize),
    }),
    frequency: orInfinite(checkSize),
    dampingRatio: checkSize,
    collide: checkBoolean,
  };
}

function checkLimits({ limits }: Definition, values: Record<string, unknown>, name: string): void {
  if (!limits) return;
  const [low, high] = limits.map((limit) => values[limit] as number);
  if (low > high) throw outOfRange(`${name}.${limits[0]}`, `at most ${limits[1]}, which is ${high}`, low);
}

/** As a direction of length 1 in `b`. */
function checkAxis(value: unknown, name: string, b: DynamicRecord | undefined): Vec {
  const { x, y } = checkVec(value, name);
  const length = Math.sqrt(x * x + y * y);
  if (!(length > 1e-30)) throw new RangeError(`${name} must have a direction, but its x and y are 0`);
  return turned({ x: x / length, y: y / length }, turnOf(-(b?.body.angle ?? 0)));
}

function send(definition: Definition, { state, index }: ForceRecord<Values>, values: Values): void {
  const { limits, maxMotor, kind } = definition;
  checkLimits(definition, values, kind);
  const { direction, restAngle, frequency, dampingRatio, motorSpeed, collide } = values;
  const range = limits?.map((limit) => values[limit]) ?? [-Infinity, Infinity];
  const motor = maxMotor && motorSpeed !== null ? [motorSpeed, values[maxMotor]] : [0, 0];
  const tape = Tape.take();
  for (const number of [direction.x, direction.y, restAngle, ...range, frequency, dampingRatio, ...motor])
    tape.push(number as number);
  tape.send();
  state.core().articulate(index, collide);
}

const angleBetween = ({ a, b }: Pick<JointEnds, 'a' | 'b'>): number => a.body.angle - (b?.body.angle ?? 0);

export abstract class ArticulatedHandle extends JointHandle<Values> {
  #pose = { angle: 0, offset: 0, axis: { x: 1, y: 0 } };

  abstract definition(): Definition;

  get b(): Ball | RigidBody | null {
    return forceRecordOf(this).values.b?.body ?? null;
  }

  get at(): Vec {
    return Object.freeze(anchorsOf(forceRecordOf(this).values)[0]);
  }
  set at(point: Vec) {
    this.#fasten(checkVec(point, `${this.kind}.at`), this.pose().offset);
  }

  /** As it is now, or as it was when it was removed. */
  pose(): { angle: number; offset: number; axis: Vec } {
    const { alive, values } = forceRecordOf(this);
    if (!alive) return this.#pose;
    const [onA, onB] = anchorsOf(values);
    const axis = Object.freeze(turned(values.direction, turnOf(values.b?.body.angle ?? 0)));
    const offset = this.definition().axis ? (onA.x - onB.x) * axis.x + (onA.y - onB.y) * axis.y : 0;
    return (this.#pose = { angle: angleBetween(values) - values.restAngle, offset, axis });
  }

  override keepLast(): void {
    super.keepLast();
    this.pose();
  }

  override allowForTurn(isA: boolean, turn: number): void {
    const { restAngle, direction } = forceRecordOf(this).values;
    this.#articulate(
      isA
        ? { restAngle: restAngle + turn }
        : { restAngle: restAngle - turn, direction: turned(direction, turnOf(-turn)) },
    );
  }

  /** Takes up how a saved one had got to stand. */
  resumePose(onA: Vec, onB: Vec, angle: number): void {
    const record = forceRecordOf(this);
    setAnchors(record, fastenedAt(record.values, onA, onB));
    this.#articulate({ restAngle: angleBetween(record.values) - angle });
  }

  protected turnAxis(axis: Vec): void {
    const { offset } = this.pose();
    this.#articulate({ direction: checkAxis(axis, `${this.kind}.axis`, forceRecordOf(this).values.b) });
    this.#fasten(this.at, offset);
  }

  #fasten(at: Vec, offset: number): void {
    const record = forceRecordOf(this);
    const { axis } = this.pose();
    setAnchors(record, fastenedAt(record.values, at, { x: at.x - axis.x * offset, y: at.y - axis.y * offset }));
  }

  #articulate(changes: Partial<JointEnds>): void {
    const record = forceRecordOf(this);
    coreForForce(record);
    record.values = { ...record.values, ...changes };
    send(this.definition(), record, record.values);
  }
}

export function defineOptions(prototype: ArticulatedHandle): void {
  const definition = prototype.definition();
  defineValues<Values>(prototype, checksOf(definition), (record, values) => send(definition, record, values));
}

/** Above the mass that a ball of radius 0 has by default. */
const POINT_MASS = 1e-4;

/** px/s². A motor's default strength is measured against gravity, but against no less than this. */
const MIN_GRAVITY = 1000;

/** Twice the weight of the two; or for a torque, their weight at the reach of the smaller. */
function defaultStrength({ settings }: WorldState, ends: JointEnds, isTorque: boolean): number {
  const lengthOf = ({ x, y }: Vec): number => Math.sqrt(x * x + y * y);
  let [mass, reach] = [0, Infinity];
  for (const [record, anchor] of [
    [ends.a, ends.anchorA],
    [ends.b, ends.anchorB],
  ] as const) {
    if (!record || record.body.mass === Infinity) continue;
    mass += record.body.mass;
    reach = Math.min(reach, (record.traits.rigidGeometry ?? (record.body as Ball)).radius + lengthOf(anchor));
  }
  return mass && Math.min(mass * Math.max(lengthOf(settings.gravity), MIN_GRAVITY) * (isTorque ? reach : 2), LARGEST);
}

/** Floats cannot carry a load through a body that is millions of times lighter than the rest. */
export function checkJoinable(a: Ball | RigidBody, b: Ball | RigidBody | null): void {
  for (const [name, body] of Object.entries({ a, b }))
    if (body?.kind === 'ball' && body.radius === 0 && body.mass < POINT_MASS)
      throw new RangeError(`${name} is a ball of radius 0, too light for a joint. Give it a radius or a mass`);
}

export function addArticulated<Handle extends ArticulatedHandle>(
  Kind: { new (state: WorldState, index: number, values: Values): Handle; prototype: Handle },
  state: WorldState,
  [first, second]: unknown[],
  options: object | undefined,
): Handle {
  const definition = Kind.prototype.definition();
  const { kind, limits, maxMotor, frequency, axis } = definition;
  const given = checkOptions(options, 'options') as Record<string, unknown>;
  const a = checkDynamicBody(state, first, 'a');
  if (second === undefined || (isObject(second) && second.kind === 'obstacle'))
    throw wrongType('b', 'a ball, a rigid body, or null for the world', second);
  const b = second === null ? undefined : checkDynamicBody(state, second, 'b');
  if (a === b) throw new RangeError(`a and b are the same body, and a ${kind} cannot join a body to itself`);

  const at = given.at === undefined ? checkVec(a.body, 'a') : checkVec(given.at, 'options.at');
  const direction = axis ? checkAxis(given.axis === undefined ? axis : given.axis, 'options.axis', b) : { x: 1, y: 0 };
  const ends = { a, b, ...fastenedAt({ a, b }, at, at), direction, restAngle: angleBetween({ a, b }) };
  const values = readFields(given, checksOf(definition), 'options', {
    ...ends,
    ...(limits && { [limits[0]]: -Infinity, [limits[1]]: Infinity }),
    ...(maxMotor && { motorSpeed: null, [maxMotor]: defaultStrength(state, ends, maxMotor === 'maxMotorTorque') }),
    frequency,
    dampingRatio: 0.7,
    collide: false,
    color: checkColor(given.color, 'options.color'),
    data: given.data,
  });
  checkLimits(definition, values, 'options');

  const handle = new Kind(state, state.joints.length, values);
  addJoint(forceRecordOf(handle));
  send(definition, forceRecordOf(handle), values);
  return handle;
}
