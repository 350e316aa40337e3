// Reads the arguments for a new ball, rigid body or obstacle. Everything is checked before anything is added.

import { checkNumber, checkVec, overLimit } from '../../core/check.js';
import { Tape } from '../../core/tape.js';
import { frozenCopy } from '../../shapes/copy.js';
import { encodeCircle, encodeShape } from '../../shapes/encode.js';
import type { Shape, Vec } from '../../shapes/types.js';
import { checkOptions } from '../option-names.js';
import type { WorldState } from '../state.js';
import type {
  AddOptions,
  Ball,
  BallOptions,
  Obstacle,
  ObstacleOptions,
  RigidBody,
  RigidBodyOptions,
} from '../types.js';
import {
  BALL_TRAITS,
  checkColor,
  checkImage,
  type Checks,
  CIRCLE_TRAITS,
  OBSTACLE_TRAITS,
  readFields,
  readTraits,
  RIGID_TRAITS,
  type Traits,
} from './fields.js';
import { insertBall, insertObstacle, insertRigidBody } from './insert.js';
import { readRigidShape } from './rigid-shape.js';

export const MAX_BALLS = 1_048_576;
export const MAX_RIGID_BODIES = 65_536;

type Motion = { vx: number; vy: number; angle: number; angularVelocity: number };
const MOTION: Checks = { vx: checkNumber, vy: checkNumber, angle: checkNumber, angularVelocity: checkNumber };

function defaultTraits(restitution: number, friction: number, rollingFriction: number): Traits {
  return {
    mass: undefined,
    restitution,
    friction,
    rollingFriction,
    gravityScale: 1,
    fixedRotation: false,
    damping: undefined,
    angularDamping: undefined,
    layer: 'default',
    sensor: false,
    color: undefined,
    image: undefined,
    data: undefined,
  };
}

/** A shape may have fields of its own, also when it serves as its options. */
const optionsBeside = <Options extends object>(shape: object, options: Options | undefined): Partial<Options> =>
  options && options === shape ? options : checkOptions(options, 'options');

/** Writes the options that are set over `traits` and `motion`. */
function readOptions(options: AddOptions, checks: Checks, traits: Traits, motion: Motion): void {
  readTraits(options, checks, 'options', traits);
  readFields(options, MOTION, 'options', motion);
  const { color = traits.color, image, data = traits.data } = options;
  traits.color = checkColor(color, 'options.color');
  traits.image = checkImage(image, 'options.image');
  traits.data = data;
}

export function addBall(state: WorldState, circle: BallOptions, options: AddOptions | undefined): Ball {
  const tape = Tape.take();
  encodeCircle(tape, circle, 'ball');
  const [x, y, radius] = tape.numbers;
  tape.release();
  const { restitution = 0.5, friction = state.spin ? 0.4 : 0, rollingFriction } = state.settings.defaults;
  const traits = defaultTraits(restitution, friction, rollingFriction);
  traits.bullet = false;

  // Programs pass objects with fields of their own, so only these are ever read from the circle.
  const { vx = 0, vy = 0, color, data } = circle;
  const motion = { vx: checkNumber(vx, 'ball.vx'), vy: checkNumber(vy, 'ball.vy'), angle: 0, angularVelocity: 0 };
  traits.color = checkColor(color, 'ball.color');
  traits.data = data;
  readTraits(circle, CIRCLE_TRAITS, 'ball', traits);
  // `circles.forEach(world.add, world)` passes an index.
  if (options !== undefined && typeof options !== 'number')
    readOptions(optionsBeside(circle, options), BALL_TRAITS, traits, motion);

  if (state.balls.length === MAX_BALLS) throw overLimit('The world', MAX_BALLS + 1, 'balls with this one', MAX_BALLS);
  const last = state.balls.at(-1)?.traits;
  const isLikeLast =
    last && (Object.keys(traits) as (keyof Traits)[]).every((key) => Object.is(traits[key], last[key]));
  const values = [x, y, radius, motion.vx, motion.vy, motion.angle, motion.angularVelocity];
  return insertBall(state, values, isLikeLast ? last : traits);
}

/** `saved` is where the body was when it had this shape. */
export function addRigidBody(
  state: WorldState,
  shape: Shape,
  options: RigidBodyOptions | undefined,
  saved?: { centre: Vec; angle: number },
): RigidBody {
  const given = { ...readRigidShape(state, shape, 'shape'), ...saved };
  const { restitution = 0.2, friction = 0.4, rollingFriction } = state.settings.defaults;
  const traits = defaultTraits(restitution, friction, rollingFriction);
  const motion = { vx: 0, vy: 0, angle: given.angle, angularVelocity: 0 };
  readOptions(optionsBeside(shape, options), RIGID_TRAITS, traits, motion);

  if (state.rigidBodies.length === MAX_RIGID_BODIES)
    throw overLimit('The world', MAX_RIGID_BODIES + 1, 'rigid bodies with this one', MAX_RIGID_BODIES);
  return insertRigidBody(state, given, [motion.vx, motion.vy, motion.angle, motion.angularVelocity], traits);
}

export function addObstacle(state: WorldState, shape: Shape, options: ObstacleOptions | undefined): Obstacle {
  const given = optionsBeside(shape, options);
  const traits = readTraits(given, OBSTACLE_TRAITS, 'options', {
    layer: 'default',
    sensor: false,
    hollow: false,
    oneWay: false,
    color: checkColor(given.color, 'options.color'),
    vx: 0,
    vy: 0,
    angularVelocity: 0,
    data: given.data,
  });
  const pivot = given.pivot === undefined ? undefined : checkVec(given.pivot, 'options.pivot');
  const tape = Tape.take();
  encodeShape(tape, shape, 'shape');
  const obstacleGeometry = { shape: frozenCopy(shape), angle: 0, hasOwnPivot: false };
  const obstacle = insertObstacle(state, tape, { ...traits, obstacleGeometry });
  obstacle.pivot = pivot;
  return obstacle;
}
