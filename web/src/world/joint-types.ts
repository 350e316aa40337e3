import type { Vec } from '../shapes/types.js';
import type { Ball, RigidBody } from './types.js';

export type SpringOptions = {
  /** In Hz, for the pair's effective mass: 4 by default. `Infinity` makes a rod, or at length 0 a hinge. */
  frequency?: number;
  /** By default the present distance between the anchors, but 0 for a soft spring to a point. */
  length?: number;
  /** 0 swings for ever, and 1 just fails to overshoot. 0.7 by default. */
  dampingRatio?: number;
  /** It only pulls, as a rope does. */
  slack?: boolean;
  /** Whether the two bodies still hit each other. True by default, but false for a hinge. */
  collide?: boolean;
  /** Where it is fastened, as points of the world at this moment. By default the centres. */
  anchorA?: Vec;
  anchorB?: Vec;
};

/** Joins a body to another or to a point. It goes when either body does. */
export interface Spring {
  readonly kind: 'spring';
  readonly a: Ball | RigidBody;
  /** Undefined for a spring to a point. */
  readonly b: Ball | RigidBody | undefined;
  /** The point, if it has no `b`. Assign it, or its `x` and `y`. */
  get target(): Vec | undefined;
  set target(point: Vec);
  /** Where its ends are now. Assigning fastens it elsewhere. */
  anchorA: Readonly<Vec>;
  anchorB: Readonly<Vec>;
  frequency: number;
  length: number;
  dampingRatio: number;
  slack: boolean;
  collide: boolean;
  readonly alive: boolean;
  remove(): void;
}

/** A hand that holds a body by a point. It lets go when the body is removed. */
export interface Grab {
  readonly kind: 'grab';
  readonly body: Ball | RigidBody;
  /** Where the hand is. */
  readonly x: number;
  readonly y: number;
  readonly alive: boolean;
  /** The body follows during the next steps, as far as walls, obstacles and other bodies let it. */
  moveTo(x: number, y: number): void;
  /** The body goes on with the speed that it has. */
  release(): void;
}
