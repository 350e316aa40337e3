import { checkBoolean, checkFunction, checkOptions } from '../../core/check.js';
import type { Ball, RigidBody, WorldOptions } from '../../index.js';
import { World } from '../../world/world.js';
import { startAttaching } from '../attaching/attach.js';
import { checkElement, checkFit } from '../check.js';
import { boxesOf, frameOf } from '../measure/boxes.js';
import { PADDING, sumSides } from '../measure/css.js';
import type { Fit } from '../measure/figures.js';
import { holds, startReading, styleOf } from '../measure/page.js';
import { childFinder, filtered, finderFor, type Finder, type Targets } from '../tracking/targets.js';
import { startTracking } from '../tracking/track.js';
import { followDrags } from './drag.js';
import { keepFromScrolling } from './overhang.js';
import { bound, Loop, type Player } from './play.js';

export type DropOptions = Omit<WorldOptions, 'bounds'> & {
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

export interface DropPlayer extends Player {
  /** Its coordinates start at the top left of the container's content box. */
  readonly world: World;
  bodyOf(element: Element): Ball | RigidBody | undefined;
}

/** The container's padding box, in the world's coordinates. Undefined while it is not displayed. */
function roomIn(container: Element) {
  startReading();
  const [box] = boxesOf(container);
  if (!box) return undefined;
  const [top, right, bottom, left] = frameOf(container);
  const padding = sumSides(styleOf(container), PADDING);
  // Measuring through a transform leaves noise, and any change of the bounds would wake the heap.
  const rounded = (length: number): number => Math.round(length * 16) / 16;
  return {
    x: 0 - padding[3],
    y: 0 - padding[0],
    width: rounded(box.width - left - right),
    height: rounded(box.height - top - bottom),
  };
}

function noRoom(container: Element, { height }: { height: number }): RangeError {
  const side = height > 0 ? 'width' : 'height';
  return new RangeError(
    `The container <${container.localName}> has no ${side}, so nothing can fall in it: give it a CSS ${side}`,
  );
}

/** Nothing is both a body and an obstacle. `bodies` wins if it is given. */
function findersFor(container: Element, { bodies, obstacles }: DropOptions): [bodies: Finder, obstacles?: Finder] {
  const given = bodies === undefined ? undefined : finderFor(bodies, 'options.bodies', container, container);
  if (obstacles === undefined) return [given ?? childFinder(container)];
  const still = finderFor(obstacles, 'options.obstacles', container);
  const falling =
    given ?? filtered(childFinder(container), still, (child, all) => !all.some((obstacle) => holds(child, obstacle)));
  const isApart = (obstacle: Element, all: Element[]) =>
    !holds(obstacle, container) && !all.some((body) => holds(body, obstacle));
  return [falling, filtered(still, falling, isApart)];
}

/** Lets a container's elements fall, pile up and be thrown about. An earlier `drop` on it is stopped. */
export function drop(container: Element, options?: DropOptions): DropPlayer {
  const room = roomIn(checkElement(container, 'container'));
  if (room && !(room.width > 0 && room.height > 0)) throw noRoom(container, room);
  return startDropping(container, checkOptions(options, 'options'));
}

/** As `drop`, but it waits for a container that is still empty. */
export function startDropping(container: Element, options: DropOptions): DropPlayer {
  const { gravity = { x: 0, y: 1000 }, spin = true, update, drag = true } = options;
  if (update !== undefined) checkFunction(update, 'options.update');
  checkBoolean(drag, 'options.drag');
  const fit = checkFit(options.fit);
  const [bodies, obstacles] = findersFor(container, options);
  const world = new World({ ...options, gravity, spin, bounds: roomIn(container) });
  const space = { relativeTo: container };
  const loop = new Loop(world, container);
  loop.stopPredecessor();
  const attachment = loop.setUp(() => {
    if (obstacles) loop.own(startTracking(world, obstacles, space, { fit }));
    return loop.own(startAttaching(world, bodies, space));
  });
  const window = container.ownerDocument.defaultView as Window;
  const drags =
    drag &&
    loop.own(
      followDrags(window, {
        world,
        space,
        surface: container,
        bodyAt: attachment.bodyAmong,
        isPlaying: loop.isPlaying,
      }),
    );
  const overhang = loop.own(keepFromScrolling(container));
  const observer = new ResizeObserver(loop.redraw);
  observer.observe(container);
  loop.undos.push(() => observer.disconnect());

  let hasStarted = false;
  let hasComplained = false;
  const player = loop.start(container, {
    update,
    prepare(seconds) {
      const room = roomIn(container);
      if (!room) return false;
      if (!(room.width > 0 && room.height > 0)) {
        if (!hasStarted && !hasComplained && (hasComplained = bodies(true).length > 0))
          console.error(noRoom(container, room));
        return false;
      }
      const former = world.bounds;
      bound(world, room);
      const isResized = world.bounds !== former;
      if (seconds && drags) drags.update();
      if (hasStarted ? isResized : seconds > 0) overhang.update(world.walls);
      // A paused heap must stay in a container that shrinks.
      if (!seconds && hasStarted && isResized) world.step(0);
      hasStarted ||= seconds > 0;
      return true;
    },
  });
  return Object.assign(player, { world, bodyOf: attachment.bodyOf });
}
