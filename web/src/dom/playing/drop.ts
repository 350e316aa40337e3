import { checkBoolean, checkFunction, checkOptions } from '../../core/check.js';
import { listen, type Undo } from '../../core/listen.js';
import type { Ball, RigidBody, WorldOptions } from '../../index.js';
import { World } from '../../world/world.js';
import { startAttaching } from '../attaching/attach.js';
import { isSquashed } from '../attaching/layout.js';
import { checkElement, checkFit } from '../check.js';
import { impose } from '../held.js';
import { frameOf, layoutSizeOf } from '../measure/boxes.js';
import { PADDING, sumSides } from '../measure/css.js';
import type { Fit } from '../measure/figures.js';
import { holds, startReading, styleOf } from '../measure/page.js';
import { watchPrinting } from '../printing.js';
import { childFinder, filtered, finderFor, type Finder, type Targets } from '../tracking/targets.js';
import { startTracking } from '../tracking/track.js';
import { followDrags } from './drag.js';
import { stylesAgainstScrolling } from './overhang.js';
import { catchUp } from './paused.js';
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
  if (!container.getClientRects().length) return undefined;
  const [top, right, bottom, left] = frameOf(container);
  const padding = sumSides(styleOf(container), PADDING);
  return {
    x: 0 - padding[3],
    y: 0 - padding[0],
    width: layoutSizeOf(container, 'width') - left - right,
    height: layoutSizeOf(container, 'height') - top - bottom,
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
  const tracker = obstacles && loop.setUp(() => loop.own(startTracking(world, obstacles, space, { fit })));
  const attachment = loop.setUp(() => loop.own(startAttaching(world, bodies, space)));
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
  const observer = new ResizeObserver(loop.redraw);
  observer.observe(container);
  let unclip: Undo | undefined;
  /** What the clipping was chosen for. It is chosen again for other bounds, and with none for a new window. */
  let clippedFor: object | null | undefined;
  loop.undos.push(
    () => observer.disconnect(),
    () => unclip?.(),
    listen(window, 'resize', () => (clippedFor = undefined)),
    watchPrinting(window, (isPrinting) => (isPrinting ? unclip?.() : clip())),
  );

  function clip(): void {
    if (!loop.isPlaying() && !loop.hasStarted) return;
    unclip?.();
    attachment.inLayout(() => (unclip = impose(container, stylesAgainstScrolling(container, world.walls))));
    clippedFor = world.bounds;
  }

  let hasComplained = false;
  const player = loop.start(container, {
    update,
    prepare(seconds) {
      const room = roomIn(container);
      if (!room || isSquashed(container)) return false;
      if (!(room.width > 0 && room.height > 0)) {
        if (!loop.hasStarted && !hasComplained && (hasComplained = bodies(true).length > 0))
          console.error(noRoom(container, room));
        return false;
      }
      bound(world, room);
      if (seconds && drags) drags.update();
      if (clippedFor !== world.bounds) clip();
      return true;
    },
    followsPage: () => true,
    catchUp: (standstill) => catchUp(world, standstill, tracker, attachment),
  });
  return Object.assign(player, { world, bodyOf: attachment.bodyOf });
}
