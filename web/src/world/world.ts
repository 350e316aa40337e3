import { checkBoolean, checkFunction, checkSize, checkString, wrongType } from '../core/check.js';
import type { Rect, Shape, Vec } from '../shapes/types.js';
import { addBall, addObstacle, addRigidBody } from './bodies/add.js';
import { checkRestitution } from './bodies/fields.js';
import { aliveBodies, BallList } from './bodies/lists.js';
import type { ObstacleHandle } from './bodies/obstacle.js';
import { askAtPoint, query, raycast } from './bridge/queries.js';
import { checkWalls, encodeBounds, encodeGravity } from './bridge/settings.js';
import { Listeners } from './events/listeners.js';
import type { Field, FieldOptions } from './force-types.js';
import { addField } from './forces/field.js';
import { aliveForces } from './forces/handle.js';
import { states } from './hooks.js';
import type {
  Grab,
  Hinge,
  HingeOptions,
  Joint,
  Slider,
  SliderOptions,
  Spring,
  SpringOptions,
  Weld,
  WeldOptions,
  Wheel,
  WheelOptions,
} from './joint-types.js';
import { grab } from './joints/grab.js';
import { checkJoinable } from './joints/articulated.js';
import { addHinge } from './joints/hinge.js';
import { addSlider } from './joints/slider.js';
import { addSpring } from './joints/spring.js';
import { addWeld } from './joints/weld.js';
import { addWheel } from './joints/wheel.js';
import { checkOptions } from './option-names.js';
import { openWorld } from './persistence/open.js';
import { saveWorld } from './persistence/save.js';
import { restoreSnapshot, takeSnapshot } from './persistence/snapshot.js';
import type { SavedWorld } from './saved-types.js';
import { WorldState } from './state.js';
import type {
  AddOptions,
  Ball,
  BallOptions,
  Balls,
  Body,
  Filter,
  Listener,
  Obstacle,
  ObstacleOptions,
  RaycastHit,
  RigidBody,
  RigidBodyOptions,
  Snapshot,
  Walls,
  WorldOptions,
} from './types.js';

/** Balls and rigid bodies that bounce, roll, pile up and report their hits, among obstacles of any shape. */
export class World {
  readonly balls: Balls;
  readonly rigidBodies: Iterable<RigidBody>;
  readonly obstacles: Iterable<Obstacle>;
  readonly fields: Iterable<Field>;
  readonly springs: Iterable<Spring>;
  readonly joints: Iterable<Joint>;

  readonly #state: WorldState;
  readonly #listeners: Listeners;
  #stepping = false;

  constructor(options?: WorldOptions) {
    const {
      gravity = { x: 0, y: 0 },
      bounds = null,
      restitution,
      friction,
      rollingFriction,
      damping = 0,
      walls = {},
      sleep = true,
      spin = false,
    } = checkOptions(options, 'options');
    const state = (this.#state = new WorldState(checkBoolean(spin, 'spin')));
    const { defaults } = state.settings;
    if (restitution !== undefined) defaults.restitution = checkRestitution(restitution, 'restitution');
    if (friction !== undefined) defaults.friction = checkSize(friction, 'friction');
    if (rollingFriction !== undefined) this.rollingFriction = rollingFriction;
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
    this.rigidBodies = { [Symbol.iterator]: () => aliveBodies<RigidBody>(state.rigidBodies) };
    this.obstacles = { [Symbol.iterator]: () => aliveBodies<Obstacle>(state.obstacles) };
    this.fields = { [Symbol.iterator]: () => aliveForces<Field>(state.fields, 'field') };
    this.springs = { [Symbol.iterator]: () => aliveForces<Spring>(state.joints, 'spring') };
    this.joints = { [Symbol.iterator]: () => aliveForces<Joint>(state.joints, 'hinge', 'slider', 'wheel', 'weld') };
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

  /** Whether bodies that have come to rest stop costing time. They wake by themselves. */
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

  /** Whether balls roll. It is fixed when the world is made. */
  get spin(): boolean {
    return this.#state.spin;
  }

  /** The default for the balls and rigid bodies that are added from now on. */
  get rollingFriction(): number {
    return this.#state.settings.defaults.rollingFriction;
  }
  set rollingFriction(rollingFriction: number) {
    this.#state.settings.defaults.rollingFriction = checkSize(rollingFriction, 'rollingFriction');
  }

  /** Adds a ball. The arguments are copied; change the ball through the object that is returned. */
  add(circle: BallOptions, options?: AddOptions): Ball;
  add(circle: BallOptions): Ball;
  add(circle: BallOptions, options?: AddOptions): Ball {
    return addBall(this.#state, circle, options);
  }

  /** Adds a body that tumbles: any shape with an area. */
  addRigidBody(shape: Shape, options?: RigidBodyOptions): RigidBody {
    return addRigidBody(this.#state, shape, options);
  }

  /** Adds a copy of a shape that balls and rigid bodies cannot enter. */
  addObstacle(shape: Shape, options?: ObstacleOptions): Obstacle {
    return addObstacle(this.#state, shape, options);
  }

  /** Adds a pull toward a point, or a push away from it. */
  addField(options: FieldOptions): Field {
    return addField(this.#state, options);
  }

  /** Joins a body to another, or to a point, by a spring, a rod, a rope or a pin. */
  addSpring(a: Ball | RigidBody, b: Ball | RigidBody | Vec, options?: SpringOptions): Spring {
    return addSpring(this.#state, a, b, options);
  }

  /** Lets a body turn about a point of another, or with `null` of the world. */
  addHinge(a: Ball | RigidBody, b: Ball | RigidBody | null, options?: HingeOptions): Hinge {
    checkJoinable(a, b);
    return addHinge(this.#state, a, b, options);
  }

  /** Lets a body move along an axis of another, by default to the right, without turning. */
  addSlider(a: Ball | RigidBody, b: Ball | RigidBody | null, options?: SliderOptions): Slider {
    checkJoinable(a, b);
    return addSlider(this.#state, a, b, options);
  }

  /** Lets a body turn freely, sprung along an axis of another, by default downward. */
  addWheel(a: Ball | RigidBody, b: Ball | RigidBody | null, options?: WheelOptions): Wheel {
    checkJoinable(a, b);
    return addWheel(this.#state, a, b, options);
  }

  /** Makes two bodies move as one. */
  addWeld(a: Ball | RigidBody, b: Ball | RigidBody | null, options?: WeldOptions): Weld {
    checkJoinable(a, b);
    return addWeld(this.#state, a, b, options);
  }

  /** Takes hold of a body at a point of the world, by default its centre. */
  grab(body: Ball | RigidBody, point?: Vec): Grab {
    return grab(this.#state, body, point);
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
      retired = state.ids.countStep();
      if (events > 0) this.#listeners.deliver(events);
    } finally {
      state.ids.releaseRetired(retired);
      this.#stepping = false;
      const { afterStep } = state;
      for (let index = 0; index < afterStep.length; index++) afterStep[index]();
    }
  }

  /** From now on, bodies of these two layers pass through each other and give no events. The walls are `'bounds'`. */
  ignore(layerA: string, layerB: string): void {
    this.#state.ignore(layerA, layerB);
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

  /** The body at a point. Of several it is the last rigid body, or else ball, or else obstacle. */
  pick(x: number, y: number, filter?: Filter): Body | null {
    return askAtPoint(this.#state, 'pick', x, y, filter);
  }

  /** The bodies that collide with a shape: balls in their order, then rigid bodies, then obstacles. */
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

  /** Keeps this moment in memory, for `restore`. */
  snapshot(): Snapshot {
    this.#checkRollback('snapshot');
    return takeSnapshot(this.#state, this.#listeners.keep());
  }

  /** Goes back, or forward, to a snapshot of this world. The same calls then give the same bits and events. */
  restore(snapshot: Snapshot): void {
    this.#checkRollback('restore');
    restoreSnapshot(this.#state, snapshot);
  }

  #checkRollback(call: string): void {
    if (this.#stepping) throw new Error(`${call} cannot be called during a step, as from a listener`);
    if (this.#state.beforeStep.length > 0)
      throw new Error(`${call} cannot be called while track or attach runs, since the page cannot be rewound`);
  }

  /** Plain data that every later release can open. `JSON.stringify(world)` calls it. */
  toJSON(): SavedWorld {
    return saveWorld(this.#state);
  }

  /** Makes a new world from what `toJSON` gave, or from its text. */
  static fromJSON(json: SavedWorld | string): World {
    return openWorld(json, (options) => new World(options));
  }

  /** Frees the world's memory now and removes its bodies. This is optional: a dropped world is collected. */
  dispose(): void {
    // Each keeps its last place.
    for (const obstacle of this.obstacles) (obstacle as unknown as ObstacleHandle).readPose();
    this.#state.dispose();
  }
}
