export { attach, type Attachment, type AttachOptions } from './attaching/attach.js';
export type { Fit } from './measure/figures.js';
export { drop, type DropOptions, type DropPlayer } from './playing/drop.js';
export { shapeOf, type ShapeOptions } from './shape-of.js';
export type { Targets } from './tracking/targets.js';
export { track, type Tracker, type TrackOptions } from './tracking/track.js';
