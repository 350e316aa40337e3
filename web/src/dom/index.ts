export { attach, type Attachment, type AttachOptions } from './attaching/attach.js';
export type { Fit } from './measure/figures.js';
export type { DragOptions } from './playing/drag.js';
export type { DropOptions } from './playing/drop-options.js';
export { drop, type DropPlayer } from './playing/drop.js';
export { shapeOf, type ShapeOptions } from './shape-of.js';
export type { Targets } from './tracking/targets.js';
export { track, type Tracker, type TrackOptions } from './tracking/track.js';
