import { World, Ball, RigidBody, WorldOptions } from './types.js';
import { Player, Targets, Fit } from './types2.js';

type DropOptions = Omit<WorldOptions, 'bounds'> & {
    /** The elements that fall: the container's children by default. A selector is matched inside the container. */
    bodies?: Targets;
    /** Elements that stay where they are, and that the others land on. */
    obstacles?: Targets;
    /** What of the obstacles is solid: `'box'` by default. */
    fit?: Fit;
    /** Runs before each step, with the seconds that the step will simulate. */
    update?: (seconds: number) => void;
    /** Whether the mouse, fingers and pens can drag and throw the elements. True by default. */
    drag?: boolean;
};
interface DropPlayer extends Player {
    /** Its coordinates start at the top left of the container's content box. */
    readonly world: World;
    bodyOf(element: Element): Ball | RigidBody | undefined;
}
/** Lets a container's elements fall, pile up and be thrown about. An earlier `drop` on it is stopped. */
declare function drop(container: Element, options?: DropOptions): DropPlayer;

export { drop };
export type { DropOptions, DropPlayer };
