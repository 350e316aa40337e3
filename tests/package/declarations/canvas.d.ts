import { DragOptions, Player } from './shared/types2.js';
import { Targets, Fit } from './dom.js';
import { World } from './index.js';
import './shared/types4.js';

/** The point of the world at the canvas's top left, and how many CSS pixels a unit of the world takes. */
type Camera = {
    x: number;
    y: number;
    zoom: number;
};

type AnimateOptions = DragOptions & {
    /** Runs before each step, with the seconds that the step will simulate. */
    update?: (seconds: number) => void;
    /** Replaces the built-in drawing. The context is cleared, and scaled to CSS pixels. */
    draw?: (context: CanvasRenderingContext2D, world: World) => void;
    /** Lets the mouse, fingers and pens push balls. */
    pointer?: {
        radius: number;
    };
    /** Page elements that balls land on, as `track` takes them. */
    obstacles?: Targets;
    /** Page elements that fall, as `attach` takes them. */
    bodies?: Targets;
    /** What of those is solid, as the `fit` of `attach`. */
    bodyFit?: Fit;
    /** With `'page'`, the world's coordinates and default bounds are the document's, and the canvas is a window on them. */
    space?: 'canvas' | 'page';
    /** What of the obstacles is solid: `'box'` by default. */
    fit?: Fit;
    /** Makes the canvas the world's bounds until `stop`. True by default if the world has none. */
    bounds?: boolean;
    /** `'auto'`, the default, is WebGL2 where there is one and `draw` is not given. */
    renderer?: 'auto' | '2d' | 'webgl';
    /** Outlines the obstacles, the bounds, the rigid bodies and the elements that fall. */
    debug?: boolean;
};

interface AnimatePlayer extends Player {
    /** What the canvas shows. Drawing, pointers and drags follow it, and the bounds do not. Assign it, or its fields. */
    get camera(): Camera;
    set camera(camera: Partial<Camera>);
    /** The option, which can be changed while it plays. */
    debug: boolean;
}
/**
 * Steps a world and draws it on a canvas, once for each refresh of the screen. The world's coordinates are the
 * canvas's CSS pixels, or the document's. An earlier animation on the same canvas is stopped.
 */
declare function animate(canvas: HTMLCanvasElement | OffscreenCanvas, world: World, options?: AnimateOptions): AnimatePlayer;

export { DragOptions, Player, animate };
export type { AnimateOptions, AnimatePlayer, Camera };
