// The stored format. Every later release must open it, so a new version only adds optional fields; see docs/saving.md.

import type { Rect, Shape, Vec } from '../shapes/types.js';
import type { Wall, Walls } from './types.js';

/** JSON has no infinity. */
type Amount = number | 'Infinity';

/** A body, by its kind and its place in that kind's list. */
export type SavedReference = ['ball' | 'rigid' | 'obstacle', number] | ['wall', Wall['side']];

type SavedBody = { restitution?: number; friction?: number; layer: string; sensor: boolean; data?: unknown };
type SavedMotion = { vx: number; vy: number; angle: number; angularVelocity: number };
type SavedDynamic = SavedBody &
  SavedMotion &
  Vec & { mass?: Amount; gravityScale: number; fixedRotation: boolean; color?: string; resting: boolean };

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
  obstacles: (SavedBody & SavedMotion & { shape: Shape; hollow: boolean; pivot?: Vec; defaultPivot?: Vec })[];
  fields: (Vec & { strength: number; radius: Amount; falloff: string; layer?: string | string[] })[];
  springs: {
    a: SavedReference;
    b?: SavedReference;
    anchorA: Vec;
    anchorB: Vec;
    length: number;
    frequency: Amount;
    dampingRatio: number;
    slack: boolean;
    collide: boolean;
  }[];
  ignored: [string, string][];
  touching: [SavedReference, SavedReference][];
};
