import { AddOptions, Ball, RigidBody, World, BodyOptions } from './index.js';
import { Shape } from './detect.js';
import { Fit, Targets } from './shared/types2.js';
export { DragOptions } from './shared/types2.js';
export { DropOptions, DropPlayer, drop } from './shared/types3.js';

type ShapeOptions = {
    /** Gives coordinates in this element's content box, in its own CSS pixels, instead of the viewport's. */
    relativeTo?: Element;
    /** `'box'` by default, but for `attach` that depends on the element. An element's own `data-circlide-fit` attribute wins. */
    fit?: Fit;
};
/**
 * The shape that people see of an element: with its rounded corners, transforms and clipping. A hidden or detached
 * element gives `[]`. Which kinds of shape come back is not promised.
 */
declare function shapeOf(element: Element, options?: ShapeOptions): Shape;

type AttachOptions = Omit<AddOptions, 'vx' | 'vy' | 'angle' | 'angularVelocity' | 'color' | 'image'> & ShapeOptions;
interface Attachment {
    /** Undefined for an element that is not attached, or has no shape. */
    bodyOf(element: Element): Ball | RigidBody | undefined;
    /** Looks at every element now, and moves it to its body, without waiting for a step. */
    update(): void;
    /** Removes the bodies, and puts the elements back in the layout. */
    stop(): void;
}
/** Makes page elements bodies. Each starts where the layout has it, and follows its body after every `world.step`. */
declare function attach(world: World, targets: Targets, options?: AttachOptions): Attachment;

type TrackOptions = BodyOptions & ShapeOptions & {
    /** Only the outline is solid, from both sides. Not for sensors. */
    hollow?: boolean;
    /** Solid only from above. */
    oneWay?: boolean;
    /** Balls that rest on an element travel with it, and gain no speed. True by default. With `false` it hits them. */
    carry?: boolean;
};
interface Tracker {
    /** Looks at every element now, without waiting for a step. */
    update(): void;
    /** Removes the obstacles and stops watching the page. */
    stop(): void;
}
/**
 * Makes page elements obstacles, and keeps them in step with the page at the start of every `world.step`. Balls that
 * rest on an element travel with it.
 */
declare function track(world: World, targets: Targets, options?: TrackOptions): Tracker;

export { Fit, Targets, attach, shapeOf, track };
export type { AttachOptions, Attachment, ShapeOptions, TrackOptions, Tracker };
