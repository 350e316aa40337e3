export type { Capsule, Circle, Columns, Ellipse, Outline, Polygon, Rect, Shape, Vec } from './shapes/types.js';
