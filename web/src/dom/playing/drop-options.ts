import { checkChoice, checkFunction, checkSize, outOfRange } from '../../core/check.js';
import type { Ball, RigidBody, WorldOptions } from '../../index.js';
import { checkBodyFit, checkFit } from '../check.js';
import type { Fit } from '../measure/figures.js';
import { holds } from '../measure/page.js';
import { childFinder, filtered, finderFor, type Finder, type Targets } from '../tracking/targets.js';
import { checkDragOptions, type DragOptions } from './drag.js';

export type DropOptions = Omit<WorldOptions, 'bounds'> &
  DragOptions & {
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

export function checkThreshold(value: unknown, name: string): number {
  if (checkSize(value, name) > 1) throw outOfRange(name, 'from 0 to 1', value);
  return value as number;
}

/** Those that are not the world's, checked and with their defaults. */
export function checkDropOptions(options: DropOptions) {
  const { update, onAdd, split, stagger = 0, threshold = 0, drag = true } = options;
  if (update !== undefined) checkFunction(update, 'options.update');
  if (onAdd !== undefined) checkFunction(onAdd, 'options.onAdd');
  return {
    update,
    onAdd,
    dragging: checkDragOptions({ ...options, drag }),
    fit: checkFit(options.fit),
    bodyFit: checkBodyFit(options.bodyFit, 'options.bodyFit'),
    split: split === undefined ? split : checkChoice(split, 'options.split', ['letters', 'words'] as const),
    from: checkChoice(options.from, 'options.from', ['layout', 'above'] as const),
    stagger: checkSize(stagger, 'options.stagger'),
    threshold: checkThreshold(threshold, 'options.threshold'),
  };
}

/** Nothing is both a body and an obstacle. `bodies` wins if it is given. */
export function findersFor(
  container: Element,
  { bodies, obstacles, split }: DropOptions,
): [bodies: Finder, obstacles?: Finder] {
  // Text that stands in the container itself is in none of its children.
  const hasOwnText = [...container.childNodes].some(
    (node) => node.nodeType === Node.TEXT_NODE && node.nodeValue?.trim(),
  );
  const targets = bodies ?? (split && hasOwnText && obstacles === undefined ? container : bodies);
  const given = targets === undefined ? undefined : finderFor(targets, 'options.bodies', container, container);
  if (obstacles === undefined) return [given ?? childFinder(container)];
  const still = finderFor(obstacles, 'options.obstacles', container);
  const falling =
    given ?? filtered(childFinder(container), still, (child, all) => !all.some((obstacle) => holds(child, obstacle)));
  const isApart = (obstacle: Element, all: Element[]) =>
    !holds(obstacle, container) && !all.some((body) => holds(body, obstacle));
  return [falling, filtered(still, falling, isApart)];
}
