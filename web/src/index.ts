export { findPairs, type FindPairsOptions } from './pairs/find-pairs.js';
export type { Pairs } from './pairs/result.js';
export { separate, type SeparateOptions, type Separation } from './separate/separate.js';
export { collides, contact, gap, measure, relate, sweep } from './shapes/two-shapes.js';
export type { Contact, Measurement, RelateOptions, Relation, SweepHit } from './shapes/two-shapes.js';
export type { Capsule, Circle, Columns, Ellipse, Outline, Polygon, Rect, Shape, Vec } from './shapes/types.js';
export type {
  Ball,
  BallOptions,
  Balls,
  Body,
  BodyOptions,
  Filter,
  Hit,
  Listener,
  Obstacle,
  RaycastHit,
  Wall,
  WorldOptions,
} from './world/types.js';
export { World } from './world/world.js';
