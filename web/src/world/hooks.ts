// What circlide/dom and circlide/canvas need of a world beyond its public interface.

import { wrongType } from '../core/check.js';
import type { Pose } from '../shapes/copy.js';
import type { Vec } from '../shapes/types.js';

import {
  BALL_TRAITS,
  OBSTACLE_TRAITS,
  type ObstacleGeometry,
  readTraits,
  type RigidGeometry,
} from './bodies/fields.js';
import { coreForBody, findRecord } from './bodies/handle.js';

import type { ObstacleHandle } from './bodies/obstacle.js';
import { sendField } from './bridge/send-field.js';
import { forceRecordOf } from './forces/handle.js';
import type { Joint } from './joint-types.js';
import { anchorsOf, type JointHandle } from './joints/handle.js';
import { checkOptions } from './option-names.js';
import type { BodyRecord, WorldState } from './state.js';
import type { AddOptions, Ball, Body, BodyOptions, Obstacle, RigidBody } from './types.js';

/** The state of each World. */
export const states = new WeakMap<object, WorldState>();

export const stateOf = (world: object): WorldState => states.get(world) as WorldState;
const recordOf = (body: Body): BodyRecord => findRecord(body) as BodyRecord;

/** Throws unless the value is a World that has not been disposed. */
export function checkWorld(value: unknown, name: string): void {
  if (!states.has(value as object)) throw wrongType(name, 'a World', value);
  stateOf(value as object).core();
}

export function isDisposed(world: object): boolean {
  return stateOf(world).disposed;
}

/** Calls back at the start of every step, or after its events. Returns the way to stop. */
export function onStep(world: object, when: 'beforeStep' | 'afterStep', callback: () => void): () => void {
  const state = stateOf(world);
  // The list is replaced, not changed, so a step that is going through it is not disturbed.
  state[when] = [...state[when], callback];
  return () => {
    state[when] = state[when].filter((other) => other !== callback);
  };
}

type Steppable = { step(seconds: number): void; balls: Iterable<Ball>; rigidBodies: Iterable<RigidBody> };

/** s. One substep: a body at rest falls no visible way in it, but overlap is removed as in any other step. */
const INSTANT = 1 / 960;
const MAX_UNTANGLING_STEPS = 300;

/** Moves bodies out of each other and into the bounds, and leaves their speeds. The hooks hear of it as of one step. */
export function untangle(world: Steppable): void {
  const state = stateOf(world);
  world.step(0);
  const bodies = [...world.balls, ...world.rigidBodies];
  const motions = bodies.map(({ vx, vy, angularVelocity }) => ({ vx, vy, angularVelocity }));
  const { beforeStep, afterStep } = state;
  state.beforeStep = state.afterStep = [];
  try {
    for (let count = 0, hasMoved = true; hasMoved && count < MAX_UNTANGLING_STEPS; count++) {
      const before = bodies.map(({ x, y }) => ({ x, y }));
      for (const body of bodies) if (body.alive) body.vx = body.vy = body.angularVelocity = 0;
      world.step(INSTANT);
      hasMoved = bodies.some(({ x, y }, index) => Math.hypot(x - before[index].x, y - before[index].y) > 0.01);
    }
  } finally {
    bodies.forEach((body, index) => body.alive && Object.assign(body, motions[index]));
    Object.assign(state, { beforeStep, afterStep });
  }
  world.step(0);
}

/** Changes whenever a body or a spring between two is added or removed, or a body's colour, image or shape changes. */
export const appearanceVersion = (world: object): number => stateOf(world).appearance;

/** Changes whenever a step may have moved something. */
export const motionVersion = (world: object): number => stateOf(world).motions;

/** Marks a body or a grab as made for the page, so that it is not saved and does not outlive a rollback. */
export function borrow<Handle extends object>(world: object, handle: Handle, element?: Element): Handle {
  stateOf(world).borrowed.add(handle);
  return element ? Object.defineProperty(handle, 'element', { value: element, enumerable: true }) : handle;
}

/** Makes an obstacle's moves with `carry` before the next step pass over the bodies in its way, until they part. */
export function passOver(obstacle: Obstacle): void {
  coreForBody(recordOf(obstacle)).passOver(recordOf(obstacle).index);
}

/** Takes a body out of play where it is, or brings it back. Its own options stay as they are. */
export function park(body: Ball | RigidBody, isOut: boolean): void {
  const record = recordOf(body);
  sendField(record, 'mass', isOut ? Infinity : record.traits.mass);
  sendField(record, 'sensor', isOut || record.traits.sensor);
  record.state.parked[isOut ? 'add' : 'delete'](body);
}

export const isParked = (body: Ball | RigidBody): boolean => recordOf(body).state.parked.has(body);

/** Makes a one-way obstacle solid from below. */
export const faceDown = (obstacle: Obstacle): void => sendField(recordOf(obstacle), 'angle', Math.PI);

/** An obstacle's shape as it was given, and the pose that takes it to where it is. */
export const placingOf = (obstacle: Obstacle): { geometry: ObstacleGeometry; pose: Pose } => ({
  geometry: recordOf(obstacle).traits.obstacleGeometry as ObstacleGeometry,
  pose: (obstacle as unknown as ObstacleHandle).readPose(),
});

/** Where a joint is fastened to each of its bodies. */
export const endsOf = (joint: Joint): [Vec, Vec] => anchorsOf(forceRecordOf(joint as unknown as JointHandle).values);

export const geometryOf = (body: RigidBody): RigidGeometry => recordOf(body).traits.rigidGeometry as RigidGeometry;

/** Checks what a tracked obstacle takes. Its motion comes from the page, so velocities are not read. */
export function checkBodyOptions(
  options: (BodyOptions & { hollow?: boolean; oneWay?: boolean }) | undefined,
  name: string,
): void {
  const { restitution, friction, layer, sensor, hollow, oneWay } = checkOptions(options, name);
  readTraits({ restitution, friction, layer, sensor, hollow, oneWay }, OBSTACLE_TRAITS, name, { layer: 'default' });
}

/** A checked copy of what an attached element's body takes. Its place and look come from the page. */
export function readBodyOptions(options: AddOptions, name: string): AddOptions {
  return { ...readTraits(options, BALL_TRAITS, name, {}), data: options.data };
}
