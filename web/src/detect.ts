// As the entry `circlide/detect`, this is bundled a second time, on a core that holds nothing else.

export { findPairs, type FindPairsOptions } from './pairs/find-pairs.js';
export type { Pairs } from './pairs/result.js';
export { collides, contact, gap, measure, relate, sweep } from './shapes/two-shapes.js';
export type { Contact, Measurement, RelateOptions, Relation, SweepHit } from './shapes/two-shapes.js';
export type { Capsule, Circle, Columns, Ellipse, Outline, Polygon, Rect, Shape, Vec } from './shapes/types.js';
