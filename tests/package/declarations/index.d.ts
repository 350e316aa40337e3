export { Contact, FindPairsOptions, Measurement, Pairs, RelateOptions, Relation, SweepHit, collides, contact, findPairs, gap, measure, relate, sweep } from './detect.js';
import { Rect, Shape, Circle, Columns } from './shared/types4.js';
export { Capsule, Ellipse, Outline, Polygon, Vec } from './shared/types4.js';
export { AddOptions, Ball, BallOptions, Balls, Body, BodyContact, BodyOptions, Field, FieldOptions, Filter, Grab, Hinge, HingeOptions, Hit, Joint, Listener, MoveOptions, Obstacle, ObstacleOptions, RaycastHit, RigidBody, RigidBodyOptions, SavedWorld, Slider, SliderOptions, Snapshot, Spring, SpringOptions, Wall, Walls, Weld, WeldOptions, Wheel, WheelOptions, World, WorldOptions } from './shared/types.js';

type SeparateOptions = {
    /** The least gap to leave between two circles, and between a circle and an obstacle. */
    margin?: number;
    /** This coordinate never changes. `'x'` makes a horizontal beeswarm. */
    lock?: 'x' | 'y';
    /** Keep every circle wholly inside this rectangle. */
    bounds?: Rect;
    /** Keep every circle clear of these shapes. */
    obstacles?: readonly Shape[];
};
type Separation = {
    /** Whether everything that was asked for holds, for the coordinates as they are now stored. */
    converged: boolean;
    /** The most pixels by which a circle falls short of it; 0 when converged. */
    maxOverlap: number;
};
/**
 * Moves circles in place, a little and repeatably, until no two overlap. If they cannot fit, it stops with
 * `converged: false`.
 */
declare function separate(circles: Circle[] | Columns, options?: SeparateOptions): Separation;

export { Circle, Columns, Rect, Shape, separate };
export type { SeparateOptions, Separation };
