// Writes the stored format. Each field is named here, so that nothing becomes part of it by accident.

import type { Fields } from '../../core/check.js';
import { answer, integersAt } from '../../core/load.js';
import { SIDES } from '../bridge/settings.js';
import { ArticulatedHandle, checksOf } from '../joints/articulated.js';
import { anchorsOf, type JointHandle } from '../joints/handle.js';
import type { SavedReference, SavedWorld } from '../saved-types.js';
import type { BodyRecord, JointRecord, WorldState } from '../state.js';
import type { Ball, Obstacle, RigidBody } from '../types.js';
import { VERSION } from './version.js';

const MOTION = ['vx', 'vy', 'angle', 'angularVelocity'];
const BODY = ['restitution', 'friction', 'layer', 'sensor'];
const DYNAMIC = [
  'mass',
  'gravityScale',
  'fixedRotation',
  ...BODY,
  'rollingFriction',
  'damping',
  'angularDamping',
  'color',
];
const SPRING = ['length', 'frequency', 'dampingRatio', 'slack', 'collide'];

/** Plain copies of those fields that are set. */
function pick(from: object, names: string[], into: Fields = {}): Fields {
  for (const name of names) {
    const value = (from as Fields)[name];
    if (value === undefined) continue;
    into[name] =
      value === Infinity || value === -Infinity
        ? String(value)
        : typeof value === 'object'
          ? JSON.parse(JSON.stringify(value))
          : value;
  }
  return into;
}

/** `current` are read from the handle, and `options` as they were given, so that unset ones stay so. */
function saveBody({ body, traits }: BodyRecord, current: string[], options: string[]): Fields {
  const saved = pick(traits, options, pick(body, current));
  if (traits.data !== undefined) saved.data = traits.data;
  return saved;
}

function saveObstacle(record: BodyRecord): Fields {
  const saved = saveBody(record, ['shape', ...MOTION], [...BODY, 'hollow', 'oneWay', 'color']);
  const name = record.traits.obstacleGeometry?.hasOwnPivot ? 'pivot' : 'defaultPivot';
  saved[name] = { ...(record.body as Obstacle).pivot };
  return saved;
}

function saveJoint({ handle, values }: JointRecord, saved: Fields): Fields {
  [saved.anchorA, saved.anchorB] = anchorsOf(values);
  if (handle instanceof ArticulatedHandle) {
    saved.angle = handle.pose().angle;
    pick(handle, ['kind', 'axis', ...Object.keys(checksOf(handle.definition()))], saved);
  } else {
    pick(handle, SPRING, saved);
  }
  pick(handle, ['color', 'force', 'torque'], saved);
  const { data } = handle as JointHandle;
  return data === undefined ? saved : { ...saved, data };
}

/** The ids of the bodies that rest, and of each pair that touches. */
function readRest(state: WorldState): { resting: Set<number>; pairs: number[][] } {
  const length = state.core().listRest();
  const [count, ...ids] = integersAt(answer(0), length);
  const pairs = [];
  for (let at = count; at < ids.length; at += 2) pairs.push([ids[at], ids[at + 1]]);
  return { resting: new Set(ids.slice(0, count)), pairs };
}

export function saveWorld(state: WorldState): SavedWorld {
  state.flush();
  const { settings, borrowed } = state;
  const { resting, pairs } = readRest(state);
  const references = new Map(SIDES.map((side, id): [number, SavedReference] => [id, ['wall', side]]));
  const [balls, rigidBodies, obstacles] = [state.balls, state.rigidBodies, state.obstacles].map((list) => {
    const stored = list.filter(({ body }) => !borrowed.has(body));
    stored.forEach(({ id, body }, index) => references.set(id, [(body as Ball | RigidBody | Obstacle).kind, index]));
    return stored;
  });
  const referenceTo = (id: number): SavedReference | undefined => references.get(id)?.slice() as SavedReference;

  const touching = pairs.map((ids) => ids.map(referenceTo)).filter(([a, b]) => a && b);
  const [springs, joints]: Fields[][] = [[], []];
  for (const record of state.joints) {
    const {
      handle,
      values: { a, b },
    } = record;
    const ends = { a: referenceTo(a.id), ...(b && { b: referenceTo(b.id) }) };
    if (handle.kind === 'grab' || Object.values(ends).includes(undefined)) continue;
    (handle.kind === 'spring' ? springs : joints).push(saveJoint(record, ends));
  }
  // What is left out may be what holds the others up.
  if (touching.length < pairs.length || springs.length + joints.length < state.joints.length) resting.clear();
  const saveDynamic = (current: string[], options: string[]) => (record: BodyRecord) =>
    Object.assign(saveBody(record, current, options), { resting: resting.has(record.id) });

  return {
    version: VERSION,
    gravity: pick(settings.gravity, ['x', 'y']),
    bounds: settings.bounds && pick(settings.bounds, ['x', 'y', 'width', 'height']),
    walls: pick(settings.walls, ['top', 'right', 'bottom', 'left']),
    ...pick(settings, ['damping', 'sleep']),
    spin: state.spin,
    ...pick(settings.defaults, ['restitution', 'friction', 'rollingFriction']),
    balls: balls.map(saveDynamic(['x', 'y', 'radius', ...MOTION], [...DYNAMIC, 'bullet'])),
    rigidBodies: rigidBodies.map(saveDynamic(['shape', 'x', 'y', ...MOTION], DYNAMIC)),
    obstacles: obstacles.map(saveObstacle),
    fields: state.fields.map(({ handle }) => pick(handle, ['x', 'y', 'strength', 'radius', 'falloff', 'layer'])),
    springs,
    joints,
    ignored: state.layers.ignoredPairs(),
    touching,
  } as unknown as SavedWorld;
}
