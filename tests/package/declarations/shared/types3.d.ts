import { WorldOptions, Ball, RigidBody, World } from './types.js';
import { DragOptions, Targets, Fit, Player } from './types2.js';

type DropOptions = Omit<WorldOptions, 'bounds'> & DragOptions & {
    /** The elements that fall: the container's children by default. A selector is matched inside the container. */
    bodies?: Targets;
    /** Elements that stay where they are, and that the others land on. */
    obstacles?: Targets;
    /** What of the obstacles is solid: `'box'` by default. */
    fit?: Fit;
    /** What of the bodies is solid. By default a picture's pixels, a piece of text's glyphs, and anything else's box. */
    bodyFit?: Fit;
    /** The text inside each of `bodies` falls in such pieces, in place of the element. */
    split?: 'letters' | 'words';
    /** With `'above'`, they enter over the top edge. */
    from?: 'layout' | 'above';
    /** Seconds between one body's start and the next one's. */
    stagger?: number;
    /** The share of the container that must have been in view before the first start, or of the window if that is smaller. */
    threshold?: number;
    /** Runs for each body as it is made, with the element that follows it. */
    onAdd?: (body: Ball | RigidBody, element: Element) => void;
    /** Runs before each step, with the seconds that the step will simulate. */
    update?: (seconds: number) => void;
};

interface DropPlayer extends Player {
    /** Its coordinates start at the top left of the container's content box. */
    readonly world: World;
    /** For text that is split, that of its first piece. */
    bodyOf(element: Element): Ball | RigidBody | undefined;
    /** Glides every element to its place in the layout, in 0.6 s by default, and pauses. `play` lets them fall again. */
    putBack(options?: {
        duration?: number;
    }): Promise<void>;
}
/** Lets a container's elements fall, pile up and be thrown about. An earlier `drop` on it is stopped. */
declare function drop(container: Element, options?: DropOptions): DropPlayer;

export { drop };
export type { DropOptions, DropPlayer };
