/** What of an element is solid: its painted border box, its lines of text, or the letters themselves. */
type Fit = 'box' | 'text' | 'glyphs';

/** A selector, an element, or a collection of elements. Selectors and collections are read again at every step. */
type Targets = string | Element | Iterable<Element>;

interface Player {
    /** Stops stepping. The picture is redrawn if its size changes, and by each further call. */
    pause(): void;
    /** Starts stepping, also for a reader who prefers reduced motion. Does nothing after `stop`. */
    play(): void;
    /** Ends the animation for good, and leaves the page and the world's bounds and obstacles as they were found. */
    stop(): void;
    /** False when paused or stopped. It stays true while the animation only waits to be in sight again. */
    readonly playing: boolean;
}

export type { Fit, Player, Targets };
