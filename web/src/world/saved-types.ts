// The stored format. Every later release must open it, so a new version only adds optional fields; see docs/saving.md.

import type { Rect, Shape, Vec } from '../shapes/types.js';
import type { Wall, Walls } from './types.js';

/** JSON has no infinity. */
type Amount = number | 'Infinity' | '-Infinity';

/** A body, by its kind and its place in that kind's list. */
export type SavedReference = ['ball' | 'rigid' | 'obstacle', number] | ['wall', Wall['side']];

type SavedBody = { restitution?: number; friction?: number; layer: string; sensor: boolean; data?: unknown };
type SavedMotion = { vx: number; vy: number; angle: number; angularVelocity: number };
type SavedDynamic = SavedBody &
  SavedMotion &
  Vec & {
    mass?: Amount;
    gravityScale: number;
    fixedRotation: boolean;
    damping?: number;
    angularDamping?: number;
    color?: string;
    resting: boolean;
  };

type SavedLink = {
  a: SavedReference;
  b?: SavedReference;
  anchorA: Vec;
  anchorB: Vec;
  frequency: Amount;
  dampingRatio: number;
  collide: boolean;
  color?: string;
  data?: unknown;
  force?: Vec;
  torque?: number;
};

type SavedJoint = SavedLink & {
  kind: 'hinge' | 'slider' | 'wheel' | 'weld';
  angle: number;
  axis?: Vec;
  motorSpeed?: number | null;
} & Partial<Record<'minAngle' | 'maxAngle' | 'minOffset' | 'maxOffset' | 'maxMotorTorque' | 'maxMotorForce', Amount>>;

/** What `world.toJSON()` returns, in this release or an earlier one. */
export type SavedWorld = {
  version: 1 | 2;
  gravity: Vec;
  bounds: Rect | null;
  walls: Walls;
  damping: number;
  sleep: boolean;
  spin: boolean;
  restitution?: number;
  friction?: number;
  rollingFriction: number;
  balls: (SavedDynamic & { radius: number; bullet: boolean; rollingFriction: number })[];
  /** They have `rollingFriction` from version 2. */
  rigidBodies: (SavedDynamic & { shape: Shape; rollingFriction?: number })[];
  obstacles: (SavedBody &
    SavedMotion & {
      shape: Shape;
      hollow: boolean;
      oneWay?: boolean;
      color?: string;
      pivot?: Vec;
      defaultPivot?: Vec;
    })[];
  fields: (Vec & { strength: number; radius: Amount; falloff: string; layer?: string | string[] })[];
  springs: (SavedLink & { length: number; slack: boolean })[];
  /** From version 2. */
  joints?: SavedJoint[];
  ignored: [string, string][];
  touching: [SavedReference, SavedReference][];
};
