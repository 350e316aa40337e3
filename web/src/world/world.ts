import {
  checkBoolean,
  checkFunction,
  checkVec,
  checkNumber,
  checkOptions,
  checkSize,
  checkString,
  overLimit,
  wrongType,
} from '../core/check.js';
import { Tape } from '../core/tape.js';
import { frozenCopy } from '../shapes/copy.js';
import { encodeCircle, encodeShape } from '../shapes/encode.js';
import type { Rect, Shape, Vec } from '../shapes/types.js';
import { makeBall } from './ball.js';
import { BallList, living } from './balls.js';
import { BALL_TRAITS, checkColor, checkRestitution, OBSTACLE_TRAITS, readTraits, type Traits } from './fields.js';
import { states } from './hooks.js';
import { Listeners } from './listeners.js';
import { makeObstacle, type ObstacleHandle } from './obstacle.js';
import { askAtPoint, query, raycast } from './queries.js';
import { checkWalls, encodeBounds, encodeGravity } from './settings.js';
import { WorldState } from './state.js';
import type {
  Ball,
  BallOptions,
  Balls,
  Body,
  Filter,
  Listener,
  Obstacle,
  ObstacleOptions,
  RaycastHit,
  Walls,
  WorldOptions,
} from './types.js';

const MOST_BALLS = 1_048_576;

/** Balls that bounce, pile up and report their hits, among obstacles of any shape. */
export class World {
  readonly balls: Balls;
  readonly obstacles: Iterable<Obstacle>;

  readonly #state: WorldState;
  readonly #listeners: Listeners;
  readonly #restitution: number;
  readonly #friction: number;
  #stepping = false;

  constructor(options?: WorldOptions) {
    const {
      gravity = { x: 0, y: 0 },
      bounds = null,
      restitution = 0.5,
      friction = 0,
      damping = 0,
      walls = {},
      sleep = true,
    } = checkOptions(options, 'options');
    this.#restitution = checkRestitution(restitution, 'restitution');
    this.#friction = checkSize(friction, 'friction');
    const state = (this.#state = new WorldState());
    this.gravity = gravity;
    this.bounds = bounds;
    this.damping = damping;
    this.walls = walls;
    this.sleep = sleep;
    // Copies, so that worlds made from the same options do not share them.
    this.gravity = { x: gravity.x, y: gravity.y };
    this.bounds = bounds && { x: bounds.x, y: bounds.y, width: bounds.width, height: bounds.height };
    this.#listeners = new Listeners(state);
    this.balls = new BallList(state);
    this.obstacles = { [Symbol.iterator]: () => living<Obstacle>(state.obstacles) };
    states.set(this, state);
  }

  /** In px/s². It is read at each step, so `world.gravity.y = 500` works. */
  get gravity(): Vec {
    return this.#state.settings.gravity;
  }
  set gravity(gravity: Vec) {
    encodeGravity(gravity, [], 0);
    this.#state.settings.gravity = gravity;
  }

  /** A plain rectangle whose walls keep the balls inside. It is read at each step. */
  get bounds(): Rect | null {
    return this.#state.settings.bounds;
  }
  set bounds(bounds: Rect | null) {
    encodeBounds(bounds, [], 0);
    this.#state.settings.bounds = bounds;
  }

  /** Speeds fall by the factor `exp(-damping)` each second. */
  get damping(): number {
    return this.#state.settings.damping;
  }
  set damping(damping: number) {
    this.#state.settings.damping = checkSize(damping, 'damping');
  }

  /** Which sides of the bounds stand. It is read at each step, so `world.walls.top = false` works. */
  get walls(): Walls {
    return this.#state.settings.walls;
  }
  set walls(walls: Partial<Walls>) {
    this.#state.settings.walls = checkWalls(walls);
  }

  /** Whether balls that have come to rest stop costing time. They wake by themselves. */
  get sleep(): boolean {
    return this.#state.settings.sleep;
  }
  set sleep(sleep: boolean) {
    this.#state.settings.sleep = checkBoolean(sleep, 'sleep');
  }

  /** True while everything sleeps and nothing has been changed, so that a step would move nothing. */
  get resting(): boolean {
    return this.#state.isResting();
  }

  /** Adds a ball. The argument is copied; change the ball through the object that is returned. */
  add(ball: BallOptions): Ball {
    const state = this.#state;
    const tape = Tape.take();
    encodeCircle(tape, ball, 'ball');
    const { vx = 0, vy = 0, color, data } = ball;
    const { numbers } = tape;
    const values = [numbers[0], numbers[1], numbers[2], checkNumber(vx, 'ball.vx'), checkNumber(vy, 'ball.vy')];
    tape.release();
    const traits = readTraits(ball, BALL_TRAITS, 'ball', {
      mass: undefined,
      bullet: false,
      restitution: this.#restitution,
      friction: this.#friction,
      layer: 'default',
      sensor: false,
      color: checkColor(color),
      data,
    });
    if (state.balls.length === MOST_BALLS)
      throw overLimit('The world', MOST_BALLS + 1, 'balls with this one', MOST_BALLS);
    const last = state.balls.at(-1)?.traits;
    const isLikeLast =
      last && (Object.keys(traits) as (keyof Traits)[]).every((key) => Object.is(traits[key], last[key]));
    return state.addBall(values, isLikeLast ? last : traits, makeBall);
  }

  /** Adds a copy of a shape that balls cannot enter. */
  addObstacle(shape: Shape, options?: ObstacleOptions): Obstacle {
    const state = this.#state;
    const given = checkOptions(options, 'options');
    const traits = readTraits(given, OBSTACLE_TRAITS, 'options', {
      layer: 'default',
      sensor: false,
      hollow: false,
      vx: 0,
      vy: 0,
      angularVelocity: 0,
      data: given.data,
    });
    const pivot = given.pivot === undefined ? undefined : checkVec(given.pivot, 'options.pivot');
    const tape = Tape.take();
    encodeShape(tape, shape, 'shape');
    const copy = frozenCopy(shape);
    const obstacle = state.addObstacle(tape, traits, (member) => makeObstacle(member, copy));
    obstacle.pivot = pivot;
    return obstacle;
  }

  /** Advances by some seconds, at any frame rate, and then calls the listeners. At most 0.1 s is simulated a call. */
  step(seconds: number): void {
    const state = this.#state;
    checkSize(seconds, 'seconds');
    if (this.#stepping) throw new Error('step cannot be called from a listener of the same world');
    this.#stepping = true;
    let retired = 0;
    try {
      const { beforeStep } = state;
      for (let index = 0; index < beforeStep.length; index++) beforeStep[index]();
      this.#listeners.prepare();
      const events = state.step(seconds);
      retired = state.roster.countStep();
      if (events > 0) this.#listeners.deliver(events);
    } finally {
      state.roster.releaseRetired(retired);
      this.#stepping = false;
    }
  }

  /** From now on, bodies of these two layers pass through each other and give no events. The walls are `'bounds'`. */
  ignore(layerA: string, layerB: string): void {
    const state = this.#state;
    checkString(layerA, 'layerA');
    checkString(layerB, 'layerB');
    state.core().ignore(state.layers.numberOf(layerA), state.layers.numberOf(layerB));
  }

  /** Listens for bodies that meet (`enter`) or part (`exit`). Returns the way to stop listening. */
  on(type: 'enter' | 'exit', listener: Listener): () => void;
  /** Listens only for pairs of these two layers. The listener's `a` is of `layerA`. */
  on(type: 'enter' | 'exit', layerA: string, layerB: string, listener: Listener): () => void;
  on(type: unknown, ...rest: unknown[]): () => void {
    if (type !== 'enter' && type !== 'exit') throw wrongType('type', "'enter' or 'exit'", type);
    const hasLayers = typeof rest[0] !== 'function' && rest.length > 1;
    const layers: [string, string] | undefined = hasLayers
      ? [checkString(rest[0], 'layerA'), checkString(rest[1], 'layerB')]
      : undefined;
    const listener = rest[hasLayers ? 2 : 0];
    checkFunction(listener, 'listener');
    return this.#listeners.add({ entering: type === 'enter', layers, listener: listener as Listener });
  }

  /** The body at a point. Of several it is the last ball in `balls`, or else the last obstacle. */
  pick(x: number, y: number, filter?: Filter): Body | null {
    return askAtPoint(this.#state, 'pick', x, y, filter);
  }

  /** The bodies that collide with a shape: balls in their order, then obstacles. */
  query(shape: Shape, filter?: Filter): Body[] {
    return query(this.#state, shape, filter);
  }

  /** The body whose outline is nearest to a point, or the one that the point is deepest in. */
  nearest(x: number, y: number, filter?: Filter): Body | null {
    return askAtPoint(this.#state, 'nearest', x, y, filter);
  }

  /** The first body that a ray from one point to another hits, as `sweep` finds it with radius 0. */
  raycast(from: Vec, to: Vec, filter?: Filter): RaycastHit | null {
    return raycast(this.#state, from, to, filter);
  }

  /** Frees the world's memory now and removes its bodies. This is optional: a dropped world is collected. */
  dispose(): void {
    // Each keeps its last place.
    for (const obstacle of this.obstacles) (obstacle as unknown as ObstacleHandle).readPose();
    this.#state.dispose();
  }
}
