import { World } from './index.js';
import { Targets, Fit } from './dom.js';
import './shared/types.js';

type AnimateOptions = {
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
    /** What of the obstacles is solid: `'box'` by default. */
    fit?: Fit;
    /** Makes the canvas the world's bounds until `stop`. True by default if the world has none. */
    bounds?: boolean;
    /** `'auto'`, the default, is WebGL2 where there is one and `draw` is not given. */
    renderer?: 'auto' | '2d' | 'webgl';
    /** Outlines the obstacles and the bounds. */
    debug?: boolean;
};

interface Player {
    /** Stops stepping. The picture stays, and is redrawn if the canvas changes size. */
    pause(): void;
    /** Starts stepping, also for a reader who prefers reduced motion. Does nothing after `stop`. */
    play(): void;
    /** Ends the animation for good, and leaves the canvas and the world's bounds and obstacles as they were found. */
    stop(): void;
    /** False when paused or stopped. It stays true while the animation only waits to be in sight again. */
    readonly playing: boolean;
}
/**
 * Steps a world and draws it on a canvas, once for each refresh of the screen. The world's coordinates are the
 * canvas's CSS pixels. An earlier animation on the same canvas is stopped.
 */
declare function animate(canvas: HTMLCanvasElement | OffscreenCanvas, world: World, options?: AnimateOptions): Player;

export { animate };
export type { AnimateOptions, Player };
