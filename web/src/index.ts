export * from './detect.js';
export { separate, type SeparateOptions, type Separation } from './separate/separate.js';
export type {
  Ball,
  BallOptions,
  Balls,
  Body,
  BodyOptions,
  Filter,
  Hit,
  Listener,
  MoveOptions,
  Obstacle,
  ObstacleOptions,
  RaycastHit,
  Wall,
  Walls,
  WorldOptions,
} from './world/types.js';
export { World } from './world/world.js';
