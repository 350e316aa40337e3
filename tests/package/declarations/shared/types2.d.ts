import { Ball, RigidBody, Grab } from './types.js';

/** What of an element is solid: its painted border box, its lines of text, the letters themselves, or what a picture paints. */
type Fit = 'box' | 'text' | 'glyphs' | 'pixels';

/** A selector, an element, or a collection of elements. Selectors and collections are read again at every step. */
type Targets = string | Element | Iterable<Element>;

type DragOptions = {
    /** Whether the mouse, fingers and pens can drag and throw bodies, or which ones. */
    drag?: boolean | ((body: Ball | RigidBody) => boolean);
    /** `hand.release()` ends the drag. */
    onGrab?: (body: Ball | RigidBody, hand: Grab) => void;
    onRelease?: (body: Ball | RigidBody) => void;
};

interface Player {
    /** Stops stepping. The picture still keeps to the page, and is redrawn by each further call. */
    pause(): void;
    /** Starts stepping, also for a reader who prefers reduced motion. Does nothing after `stop`. */
    play(): void;
    /** Ends the animation for good, and leaves the page and the world's bounds and obstacles as they were found. */
    stop(): void;
    /** False when paused or stopped. It stays true while the animation only waits to be in sight again. */
    readonly playing: boolean;
}

export type { DragOptions, Fit, Player, Targets };
