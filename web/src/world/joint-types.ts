import type { Vec } from '../shapes/types.js';
import type { Ball, RigidBody } from './types.js';

type Look = {
  /** A CSS colour. `circlide/canvas` draws those that have one. */
  color?: string;
  /** Anything of yours. */
  data?: unknown;
};

/** It goes when either body does, and then keeps its last values and refuses writes. */
interface Link {
  readonly a: Ball | RigidBody;
  /** On `a`, as of the last step. The torque is what it gives besides that force at its anchor. */
  readonly force: Readonly<Vec>;
  readonly torque: number;
  dampingRatio: number;
  frequency: number;
  collide: boolean;
  color: string | undefined;
  data: unknown;
  readonly alive: boolean;
  remove(): void;
}

export type SpringOptions = Look & {
  /** In Hz, for the pair's effective mass: 4 by default. `Infinity` makes a rod, or at length 0 a pin. */
  frequency?: number;
  /** By default the present distance between the anchors, but 0 for a soft spring to a point. */
  length?: number;
  /** 0 swings for ever, and 1 just fails to overshoot. 0.7 by default. */
  dampingRatio?: number;
  /** It only pulls, as a rope does. */
  slack?: boolean;
  /** Whether the two bodies still hit each other. True by default, but false for a pin. */
  collide?: boolean;
  /** Where it is fastened, as points of the world at this moment. By default the centres. */
  anchorA?: Vec;
  anchorB?: Vec;
};

/** Joins a body to another or to a point. */
export interface Spring extends Link {
  readonly kind: 'spring';
  /** Undefined for a spring to a point. */
  readonly b: Ball | RigidBody | undefined;
  /** The point, if it has no `b`. Assign it, or its `x` and `y`. */
  get target(): Vec | undefined;
  set target(point: Vec);
  /** Where its ends are now. Assigning fastens it elsewhere. */
  anchorA: Readonly<Vec>;
  anchorB: Readonly<Vec>;
  length: number;
  slack: boolean;
}

/** Angles, offsets and speeds are those of `a` relative to `b`, counted from the moment of adding. */
export type WeldOptions = Look & {
  /** Where the two are joined, as a point of the world. By default the centre of `a`. */
  at?: Vec;
  /** In Hz, of a spring to the angle or offset 0. It is none at 0, and rigid at `Infinity`. */
  frequency?: number;
  /** 0.7 by default. */
  dampingRatio?: number;
  /** Whether the two still hit each other. False by default. */
  collide?: boolean;
};

type MotorOptions = {
  /** In rad/s or px/s. `null`, the default, is no motor, and 0 is a brake. */
  motorSpeed?: number | null;
};

type LineOptions = {
  /** The direction in which `a` moves. It turns with `b`. */
  axis?: Vec;
  minOffset?: number;
  maxOffset?: number;
};

export type HingeOptions = WeldOptions &
  MotorOptions & { minAngle?: number; maxAngle?: number; maxMotorTorque?: number };
export type SliderOptions = WeldOptions & MotorOptions & LineOptions & { maxMotorForce?: number };
export type WheelOptions = WeldOptions & MotorOptions & LineOptions & { maxMotorTorque?: number };

interface Articulated extends Link {
  /** `null` for the world. */
  readonly b: Ball | RigidBody | null;
  /** Where its anchor on `a` is now. Assigning joins the two elsewhere. */
  at: Readonly<Vec>;
}

/** The two move as one. With a finite `frequency` it bends. */
export interface Weld extends Articulated {
  readonly kind: 'weld';
}

/** The two share a point. */
export interface Hinge extends Articulated, Required<Omit<HingeOptions, keyof WeldOptions>> {
  readonly kind: 'hinge';
  readonly angle: number;
}

/** `a` moves along an axis, and does not turn. */
export interface Slider extends Articulated, Required<Omit<SliderOptions, keyof WeldOptions>> {
  readonly kind: 'slider';
  readonly offset: number;
}

/** `a` turns freely, and is sprung along an axis. */
export interface Wheel extends Articulated, Required<Omit<WheelOptions, keyof WeldOptions>> {
  readonly kind: 'wheel';
  readonly offset: number;
}

export type Joint = Hinge | Slider | Wheel | Weld;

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
