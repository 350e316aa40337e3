// Reads the stored format. It goes through the functions behind the public calls, and so through their checks.

import {
  checkBoolean,
  checkChoice,
  checkNumber,
  checkVec,
  describe,
  type Fields,
  isObject,
  outOfRange,
  overLimit,
  wrongType,
} from '../../core/check.js';
import { Tape } from '../../core/tape.js';
import type { Shape } from '../../shapes/types.js';
import { addBall, addObstacle, addRigidBody, MAX_BALLS, MAX_RIGID_BODIES } from '../bodies/add.js';
import { findRecord } from '../bodies/handle.js';
import type { ObstacleHandle } from '../bodies/obstacle.js';
import { SIDES } from '../bridge/settings.js';
import type { FieldOptions } from '../force-types.js';
import { addField, MAX_FIELDS } from '../forces/field.js';
import { stateOf } from '../hooks.js';
import type { ArticulatedHandle } from '../joints/articulated.js';
import type { JointHandle } from '../joints/handle.js';
import { addHinge } from '../joints/hinge.js';
import { MAX_JOINTS } from '../joints/joint.js';
import { addSlider } from '../joints/slider.js';
import { addSpring } from '../joints/spring.js';
import { addWeld } from '../joints/weld.js';
import { addWheel } from '../joints/wheel.js';
import { withKnownNames } from '../option-names.js';
import type { WorldState } from '../state.js';
import type { BallOptions, WorldOptions } from '../types.js';
import { VERSION } from './version.js';

/** Each list must be there, which shows that nothing was cut off. */
const LISTS = {
  balls: MAX_BALLS,
  rigidBodies: MAX_RIGID_BODIES,
  obstacles: Infinity,
  fields: MAX_FIELDS,
  springs: MAX_JOINTS,
  joints: MAX_JOINTS,
  ignored: Infinity,
  touching: Infinity,
};

/** What version 2 added. In a save of version 1, a field of such a name is the user's own. */
const ADDED: Partial<Record<keyof typeof LISTS, string[]>> = {
  balls: ['damping', 'angularDamping'],
  rigidBodies: ['damping', 'angularDamping', 'rollingFriction'],
  obstacles: ['oneWay', 'color'],
  springs: ['color', 'data', 'force', 'torque'],
};

const ADDERS = { hinge: addHinge, slider: addSlider, wheel: addWheel, weld: addWeld };

type Lists = Record<keyof typeof LISTS, unknown[]>;
type Saved = Fields & Lists;

const amountOf = (value: unknown): number => (value === 'Infinity' ? Infinity : (value as number));

/** Runs a call, and makes its error name this place in the save instead of the call's own arguments. */
function at<Result>(place: string, call: () => Result): Result {
  try {
    return call();
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const field = /^(?:(?:options|ball)\.)?([a-z][\w.[\]]* .*)/s.exec(error.message)?.[1];
    error.message = field ? `${place}.${field}` : `${place}: ${error.message}`;
    throw error;
  }
}

/** Editors on Windows start a file with a byte order mark, which Node's `readFile` keeps and `JSON.parse` refuses. */
const parseText = (text: string): unknown => JSON.parse(text.replace(/^\uFEFF/, ''));

function parse(json: unknown): Saved {
  const saved = typeof json === 'string' ? at('json is cut short, or is not JSON', () => parseText(json)) : json;
  // A file that was read with no encoding is bytes.
  const isBytes = ArrayBuffer.isView(saved) || saved instanceof ArrayBuffer;
  if (!isObject(saved) || Array.isArray(saved) || isBytes) throw wrongType('json', 'a saved world, or its text', saved);
  const { version } = saved;
  if (typeof version === 'number' && version > VERSION)
    throw new RangeError(
      `json.version is ${version}, which needs a newer circlide; this one opens up to version ${VERSION}`,
    );
  if (version !== 1 && version !== VERSION) throw outOfRange('json.version', `1 or ${VERSION}`, version);
  const current = version === 1 ? { ...saved, joints: [] } : saved;
  for (const [name, limit] of Object.entries(LISTS)) {
    const list = current[name];
    if (!Array.isArray(list)) throw wrongType(`json.${name}`, 'an array', list);
    if (list.length > limit) throw overLimit(`json.${name}`, list.length, 'items', limit);
  }
  return current as Saved;
}

/** `options` is the item without the fields that are not known. */
function forEachIn(
  saved: Saved,
  name: keyof Lists,
  read: (options: Fields, place: string, item: Fields) => void,
): void {
  const isPair = name === 'ignored' || name === 'touching';
  for (const [index, item] of saved[name].entries()) {
    const place = `json.${name}[${index}]`;
    if (isPair ? !Array.isArray(item) || item.length !== 2 : !isObject(item) || Array.isArray(item))
      throw wrongType(place, isPair ? 'a pair' : 'an object', item);
    read(withKnownNames(item as Fields, saved.version === 1 ? ADDED[name] : undefined), place, item as Fields);
  }
}

/** The id of the body that a reference names. */
function idOf(state: WorldState, reference: unknown, place: string): number {
  const [kind, index] = Array.isArray(reference) ? (reference as unknown[]) : [];
  if (kind === 'wall' && SIDES.includes(index as 'top')) return SIDES.indexOf(index as 'top');
  const list =
    kind === 'ball' ? state.balls : kind === 'rigid' ? state.rigidBodies : kind === 'obstacle' && state.obstacles;
  if (!list || typeof index !== 'number') throw wrongType(place, "a kind and an index, such as ['ball', 0]", reference);
  if (!list[index])
    throw new RangeError(`${place} names ${kind as string} ${describe(index)}, but there are ${list.length}`);
  return list[index].id;
}

/** Returns the ids of those that rest. */
function addBodies(state: WorldState, saved: Saved): number[] {
  const resting: number[] = [];
  const addDynamic = (name: keyof Lists, add: (item: Fields) => object) =>
    forEachIn(saved, name, (item, place) =>
      at(place, () => {
        const body = add({ ...item, mass: amountOf(item.mass), image: undefined });
        if (item.resting !== undefined && checkBoolean(item.resting, 'resting'))
          resting.push(findRecord(body)?.id as number);
      }),
    );
  addDynamic('balls', (item) =>
    addBall(state, { x: item.x, y: item.y, radius: checkNumber(item.radius, 'radius') } as BallOptions, item),
  );
  addDynamic('rigidBodies', (item) => {
    const centre = { x: checkNumber(item.x, 'x'), y: checkNumber(item.y, 'y') };

    return addRigidBody(state, item.shape as Shape, item, { centre, angle: checkNumber(item.angle, 'angle') });
  });
  forEachIn(saved, 'obstacles', (item, place, { defaultPivot }) =>
    at(place, () => {
      const { angle = 0, pivot } = item;
      const obstacle = addObstacle(state, item.shape as Shape, item) as unknown as ObstacleHandle;
      const point =
        pivot === undefined && defaultPivot !== undefined ? checkVec(defaultPivot, 'defaultPivot') : undefined;
      obstacle.resume(checkNumber(angle, 'angle'), point);
    }),
  );
  return resting;
}

function addForces(state: WorldState, saved: Saved): void {
  forEachIn(saved, 'fields', (item, place) =>
    at(place, () => addField(state, { ...item, radius: amountOf(item.radius) } as FieldOptions)),
  );
  const addJoints = (name: keyof Lists, add: (a: unknown, b: unknown, item: Fields) => object) =>
    forEachIn(saved, name, (item, place) => {
      const bodyAt = (end: string) => state.ids.get(idOf(state, item[end], `${place}.${end}`))?.body;
      const [a, b] = [bodyAt('a'), item.b === undefined ? null : bodyAt('b')];
      const { force = { x: 0, y: 0 }, torque = 0 } = item;
      at(place, () => (add(a, b, item) as JointHandle).resume(checkVec(force, 'force'), checkNumber(torque, 'torque')));
    });
  addJoints('springs', (a, b, item) =>
    addSpring(state, a, b === null ? checkVec(item.anchorB, 'anchorB') : b, {
      ...item,
      frequency: amountOf(item.frequency),
    }),
  );
  addJoints('joints', (a, b, item) => {
    const kind = checkChoice(item.kind ?? null, 'kind', Object.keys(ADDERS) as (keyof typeof ADDERS)[]);
    const [onA, onB] = [checkVec(item.anchorA, 'anchorA'), checkVec(item.anchorB, 'anchorB')];
    const joint = ADDERS[kind](state, a, b, { ...item, at: onB }) as unknown as ArticulatedHandle;
    joint.resumePose(onA, onB, checkNumber(item.angle, 'angle'));
    return joint;
  });
}

function fill(state: WorldState, saved: Saved): void {
  const resting = addBodies(state, saved);
  addForces(state, saved);
  forEachIn(saved, 'ignored', (pair, place) => at(place, () => state.ignore(pair[0], pair[1])));

  const tape = Tape.take();
  tape.push(saved.touching.length);
  forEachIn(saved, 'touching', (pair, place) => {
    const ids = [0, 1].map((end) => idOf(state, pair[end], `${place}[${end}]`));
    if (ids[0] === ids[1] || ids.every((id) => (state.ids.get(id)?.body.kind ?? 'obstacle') === 'obstacle'))
      throw new RangeError(`${place} must name two bodies, one of them a ball or a rigid body`);
    for (const id of ids) tape.push(id);
  });
  for (const number of [resting.length].concat(resting)) tape.push(number);
  state.configure();
  tape.send();
  state.core().resume();
  // These have contacts, so their ids must wait for their exits.
  state.ids.countStep();
}

export function openWorld<World extends { dispose(): void }>(
  json: unknown,
  create: (options: WorldOptions) => World,
): World {
  const saved = parse(json);
  const world = at('json', () =>
    create(withKnownNames({ ...saved, walls: withKnownNames(saved.walls) }) as WorldOptions),
  );
  try {
    fill(stateOf(world), saved);
  } catch (error) {
    world.dispose();
    throw error;
  }
  return world;
}
