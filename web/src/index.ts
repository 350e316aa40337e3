export * from './detect.js';
export { separate, type SeparateOptions, type Separation } from './separate/separate.js';
export type { Field, FieldOptions } from './world/force-types.js';
export type {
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
} from './world/joint-types.js';
export type { SavedWorld } from './world/saved-types.js';
export type {
  AddOptions,
  Ball,
  BallOptions,
  Balls,
  Body,
  BodyContact,
  BodyOptions,
  Filter,
  Hit,
  Listener,
  MoveOptions,
  Obstacle,
  ObstacleOptions,
  RaycastHit,
  RigidBody,
  RigidBodyOptions,
  Snapshot,
  Wall,
  Walls,
  WorldOptions,
} from './world/types.js';
export { World } from './world/world.js';
