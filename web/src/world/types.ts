import type { Circle, Rect, Shape, Vec } from '../shapes/types.js';

export type WorldOptions = {
  /** In px/s². None by default. */
  gravity?: Vec;
  /** A plain rectangle whose walls keep the balls inside. None by default. */
  bounds?: Rect | null;
  /** The default: 0.5 for balls, and 0.2 for rigid bodies. */
  restitution?: number;
  /** The default: 0.4, but 0 for balls that do not spin. */
  friction?: number;
  /** Speeds fall by the factor `exp(-damping)` each second. 0 by default. */
  damping?: number;
  /** A side of the bounds that is `false` is open, and the walls beside it go on without end. */
  walls?: Partial<Walls>;
  /** Whether balls that have come to rest stop costing time. True by default. */
  sleep?: boolean;
  /** Balls are uniform discs that roll. False by default, and fixed when the world is made. */
  spin?: boolean;
  /** The default for rigid bodies, and for balls that spin: 0.01. */
  rollingFriction?: number;
};

export type Walls = { top: boolean; right: boolean; bottom: boolean; left: boolean };

export type BodyOptions = {
  /** From 0 (no bounce) to 1. Two balls use their mean; an obstacle without its own uses the ball's. */
  restitution?: number;
  /** The coefficient of sliding friction, combined like `restitution`. */
  friction?: number;
  /** A name for `ignore`, listeners and filters. `'default'` by default. */
  layer?: string;
  /** Gives events without pushing or being pushed. */
  sensor?: boolean;
  /** Anything of yours. */
  data?: unknown;
};

export type ObstacleOptions = BodyOptions & {
  /** Steady motion, in px/s and rad/s. Hits and friction pass it on. */
  vx?: number;
  vy?: number;
  angularVelocity?: number;
  /** What it turns about. By default a polygon's `x, y` if it has them, or else the centre of the bounding box. */
  pivot?: Vec;
  /** Only the outline is solid, from both sides. Not for sensors. */
  hollow?: boolean;
  /** Solid only from above, as it stands now. A body that has begun to pass goes on passing. */
  oneWay?: boolean;
  /** A CSS colour. `circlide/canvas` draws the obstacles that have one. */
  color?: string;
};

export type MoveOptions = {
  /** The balls that rest on it come along, and nothing gains speed. */
  carry?: boolean;
};

export type BallOptions = Circle &
  BodyOptions & {
    /** In px/s. */
    vx?: number;
    vy?: number;
    /** Positive. Follows the area until it is set. With `Infinity` the ball moves only by its own velocity. */
    mass?: number;
    /** Goes on hitting other balls when too many are fast for all of them to. */
    bullet?: boolean;
    /** A CSS colour, for `circlide/canvas`. */
    color?: string;
  };

/** Anything that a canvas can draw, or `never` in a program that has no DOM types. */
export type BodyImage = typeof globalThis extends { CanvasRenderingContext2D: { prototype: infer Context } }
  ? Context extends { createPattern(image: infer Source, ...rest: never[]): unknown }
    ? Source
    : never
  : never;

export type RigidBodyOptions = BodyOptions & {
  /** In px/s, radians and rad/s. */
  vx?: number;
  vy?: number;
  angle?: number;
  angularVelocity?: number;
  /** Positive. It is the area until it is set. With `Infinity` the body moves only by its own velocity. */
  mass?: number;
  /**
   * What it rolls on resists with a torque of up to this × the distance from its centre to the contact × the normal
   * force. The world's by default. A ball feels it only if it spins.
   */
  rollingFriction?: number;
  /** Multiplies the world's gravity: 1 by default. */
  gravityScale?: number;
  /** As the world's, which is the default. */
  damping?: number;
  /** The same for its turning. By default its `damping`. */
  angularDamping?: number;
  /** Nothing turns it. */
  fixedRotation?: boolean;
  /** For `circlide/canvas`: a CSS colour, or a picture that turns with the body. */
  color?: string;
  image?: BodyImage;
};

/** The second argument of `add`. What it sets wins over the first. */
export type AddOptions = RigidBodyOptions & {
  /** Goes on hitting other balls when too many are fast for all of them to. */
  bullet?: boolean;
};

/** What balls and rigid bodies share. Once removed, one keeps its last values and refuses writes. */
interface DynamicBody {
  /** Its centre of mass. */
  x: number;
  y: number;
  vx: number;
  vy: number;
  angle: number;
  angularVelocity: number;
  mass: number;
  gravityScale: number;
  rollingFriction: number;
  fixedRotation: boolean;
  /** Assigning `undefined` brings back the default. */
  get damping(): number;
  set damping(damping: number | undefined);
  get angularDamping(): number;
  set angularDamping(damping: number | undefined);
  /** About its centre. It is infinite if nothing turns it. */
  readonly inertia: number;
  /** Whether it sleeps. */
  readonly resting: boolean;
  color: string | undefined;
  image: BodyImage | undefined;
  restitution: number;
  friction: number;
  layer: string;
  sensor: boolean;
  data: unknown;
  /** The element that follows it, if `attach` made it. */
  readonly element?: PageElement;
  readonly alive: boolean;
  /** Changes its velocity and spin at once. `point` is in the world, and is its centre by default. */
  applyImpulse(impulse: Vec, point?: Vec): void;
  /** These two act through the next step, and add up. */
  applyForce(force: Vec, point?: Vec): void;
  applyTorque(torque: number): void;
  /** The solid things that it touches, asleep or not: one for each side that it touches. */
  contacts(): BodyContact[];
  remove(): void;
}

/** A ball in a world, and a `Circle`. */
export interface Ball extends DynamicBody {
  readonly kind: 'ball';
  radius: number;
  bullet: boolean;
  /** Moves at once, sliding along the obstacles and walls in the way. The velocity is left as it is. */
  moveAndSlide(dx: number, dy: number): void;
}

/** A shape that tumbles. */
export interface RigidBody extends DynamicBody {
  readonly kind: 'rigid';
  /** A frozen copy, where it is now. Assigning gives it that shape's centre and angle, and keeps its velocity and joints. */
  shape: Shape;
}

/** `Element`, or `never` in a program that has no DOM types. */
type PageElement = typeof globalThis extends { Element: { prototype: infer Type } } ? Type : never;

/** A shape that balls cannot enter, and that only you move. */
export interface Obstacle {
  readonly kind: 'obstacle';
  /** A frozen copy, where it is now. Assigning is a jump, after which the next step puts balls outside it. */
  shape: Shape;
  vx: number;
  vy: number;
  angularVelocity: number;
  /** What it turns about, which travels with it. Assigning `undefined` brings back the default. */
  get pivot(): Readonly<Vec>;
  set pivot(pivot: Vec | undefined);
  /** How far it has turned since its shape was given. */
  readonly angle: number;
  hollow: boolean;
  oneWay: boolean;
  color: string | undefined;
  restitution: number | undefined;
  friction: number | undefined;
  layer: string;
  sensor: boolean;
  data: unknown;
  /** The element that it follows, if `track` made it. */
  readonly element?: PageElement;
  readonly alive: boolean;
  /** Moves at once. The next step pushes the balls that were in the way, and with `carry` takes resting ones along. */
  moveBy(dx: number, dy: number, options?: MoveOptions): void;
  /** Turns at once about the pivot. The next step treats that as motion during the step, at any speed. */
  turnBy(angle: number, options?: MoveOptions): void;
  remove(): void;
}

/** A side of the bounds. It appears only in events. */
export type Wall = {
  readonly kind: 'wall';
  readonly layer: 'bounds';
  readonly side: 'left' | 'right' | 'top' | 'bottom';
};

export type Body = Ball | RigidBody | Obstacle | Wall;

/**
 * The balls of a world, as objects and as `Columns` that share their storage. The columns are in order of adding, and a
 * removal moves the last ball into the hole. Read them afresh after a ball is added or removed.
 */
export interface Balls extends Iterable<Ball> {
  readonly count: number;
  /** A negative index counts from the end. */
  at(index: number): Ball | undefined;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly radius: Float64Array;
  readonly vx: Float64Array;
  readonly vy: Float64Array;
  readonly angle: Float64Array;
  readonly angularVelocity: Float64Array;
}

declare const opaque: unique symbol;

/** One moment of one world, to go back to. It needs no freeing. */
export type Snapshot = { readonly [opaque]: true };

/** Which bodies a query may return. */
export type Filter = { layer?: string | readonly string[]; except?: Body };

export type Hit = {
  point: Vec;
  /** Of length 1, from `a` to `b`. */
  normal: Vec;
  /** The closing speed before the impact, in px/s; 0 for an exit. */
  speed: number;
  /** The size of the blow, in mass × px/s along the normal; 0 for an exit or a sensor. */
  impulse: number;
};

/** The normal has length 1, and points toward `body`. */
export type BodyContact = { body: Body; point: Vec; normal: Vec };

/** With layers, `a` is of the first. Without, `a` is a ball if either is one, or else a rigid body. */
export type Listener = (a: Body, b: Body, hit: Hit) => void;

export type RaycastHit = {
  body: Body;
  /** Of the way from `from` to `to`. */
  fraction: number;
  point: Vec;
  /** Of length 1, out of the body. */
  normal: Vec;
};
