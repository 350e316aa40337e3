import { checkSize } from '../../core/check.js';
import { listen, undoAll, type Undo } from '../../core/listen.js';
import type { Ball, RigidBody, Vec } from '../../index.js';
import { onStep } from '../../world/hooks.js';
import { checkOptions } from '../../world/option-names.js';
import { World } from '../../world/world.js';
import { type Attaching, startAttaching } from '../attaching/attach.js';
import { isSquashed } from '../attaching/layout.js';
import { checkElement } from '../check.js';
import { watchPrinting } from '../printing.js';
import { isOurs } from '../splitting/tags.js';
import { startTracking } from '../tracking/track.js';
import { followDrags } from './drag.js';
import { checkDropOptions, type DropOptions, findersFor } from './drop-options.js';
import { Entry } from './entry.js';
import { preventScrolling } from './overhang.js';
import { catchUp } from './paused.js';
import { bound, Loop, type Player } from './play.js';
import { glideBack } from './put-back.js';
import { hasArea, isPage, noRoom, roomIn, scrollOf } from './room.js';
import { Strays } from './strays.js';
import { watchThreshold } from './threshold.js';
import { isTuckedAway, unclipAround } from './unclip.js';

export interface DropPlayer extends Player {
  /** Its coordinates start at the top left of the container's content box. */
  readonly world: World;
  /** For text that is split, that of its first piece. */
  bodyOf(element: Element): Ball | RigidBody | undefined;
  /** Glides every element to its place in the layout, in 0.6 s by default, and pauses. `play` lets them fall again. */
  putBack(options?: { duration?: number }): Promise<void>;
}

/** Lets a container's elements fall, pile up and be thrown about. An earlier `drop` on it is stopped. */
export function drop(container: Element, options?: DropOptions): DropPlayer {
  const room = roomIn(checkElement(container, 'container'));
  if (room && !hasArea(room)) throw noRoom(container, room);
  return startDropping(container, checkOptions(options, 'options'));
}

/** The boxes of letters overlap, so among those the shapes decide. */
function bodyUnder(world: World, attachment: Attaching, path: Element[], { x, y }: Vec): Ball | RigidBody | undefined {
  const picked = path.length && isOurs(path[0]) ? world.pick(x, y) : null;
  return picked?.kind === 'rigid' && picked.element ? picked : attachment.bodyAmong(path);
}

/** As `drop`, but it waits for a container that is still empty. */
export function startDropping(container: Element, options: DropOptions): DropPlayer {
  const { gravity = { x: 0, y: 1000 }, spin = true } = options;
  const { update, onAdd, dragging, fit, bodyFit, split, from, stagger, threshold } = checkDropOptions(options);
  const [bodies, obstacles] = findersFor(container, options);
  const world = new World({ ...options, gravity, spin, bounds: roomIn(container) });
  const space = { relativeTo: container };
  const window = container.ownerDocument.defaultView as Window;
  const loop = new Loop(world, container);
  loop.stopPredecessor();

  /** What the clipping was chosen for. It is chosen again for other bounds, and with none for a new window or body. */
  let clippedFor: object | null | undefined;
  let entry: Entry | undefined = undefined;
  const strays = new Strays(world);
  function added(body: Ball | RigidBody, element: Element): void {
    strays.add(body);
    clippedFor = undefined;
    onAdd?.(body, element);
    entry?.add(element, body);
  }
  const tracker = obstacles && loop.setUp(() => loop.own(startTracking(world, obstacles, space, { fit })));
  const extras = {
    split,
    onAdd: added,
    isPaced: true,
    staysPut: (element: Element) => isTuckedAway(element, container),
  };
  const attachment = loop.setUp(() => loop.own(startAttaching(world, bodies, space, { fit: bodyFit }, extras)));
  const { bodyOf } = attachment;
  const movers = (): Element[] => attachment.riders().map(({ element }) => element);
  const entering = (entry = loop.own(
    new Entry({ world, container, from, stagger, bodyOf, isHeldBack: loop.isHeldBack }),
  ));
  const sight = loop.own(watchThreshold(container, isPage(container) ? 0 : threshold));
  const bodyAt = (path: Element[], point: Vec) => bodyUnder(world, attachment, path, point);
  const drags = dragging.drag
    ? loop.own(
        followDrags(window, { ...dragging, world, space, surface: container, bodyAt, isPlaying: loop.isPlaying }),
      )
    : undefined;

  const clipping: Undo[] = [];
  function clip(): void {
    if (!loop.isPlaying() && !loop.hasStarted) return;
    undoAll(clipping);
    attachment.inLayout(() =>
      clipping.push(preventScrolling(container, world.walls), ...unclipAround(movers(), container)),
    );
    clippedFor = world.bounds;
  }

  let stopGliding: Undo | undefined;
  const observer = new ResizeObserver(loop.redraw);
  observer.observe(container);
  loop.undos.push(
    () => observer.disconnect(),
    onStep(world, 'beforeStep', () => strays.bringIn(attachment.riders())),
    () => undoAll(clipping),
    () => stopGliding?.(),
    listen(window, 'resize', () => (clippedFor = undefined)),
    watchPrinting(window, (isPrinting) => (isPrinting ? undoAll(clipping) : clip())),
  );

  let hasComplained = false;
  let scroll: Vec | undefined;
  function prepare(seconds: number): boolean {
    if (!loop.hasStarted) scroll = scrollOf(container);
    const room = roomIn(container, scroll);
    if (!room || isSquashed(container)) return false;
    if (!hasArea(room)) {
      if (!loop.hasStarted && !hasComplained && (hasComplained = bodies(true).length > 0))
        console.error(noRoom(container, room));
      return false;
    }
    bound(world, room);
    // All start together, once they have their shapes.
    const isWaiting = seconds > 0 && !loop.hasStarted && [!sight.isReached(), attachment.isTracing()].includes(true);
    entering.update(isWaiting ? 0 : seconds);
    if (isWaiting) attachment.catchUp();
    else if (seconds) drags?.update();
    if (!isWaiting && clippedFor !== world.bounds) clip();
    return !isWaiting;
  }

  const player = loop.start(container, {
    update,
    prepare,
    followsPage: () => true,
    catchUp: (standstill) => catchUp(world, standstill, tracker, attachment),
  });
  // Only now is it known whether the reader wants them to move.
  for (const { element, body } of attachment.riders()) if (body?.alive) entering.add(element, body);
  attachment.follow();

  function putBack(options?: { duration?: number }): Promise<void> {
    const { duration = 0.6 } = checkOptions(options, 'options');
    checkSize(duration, 'options.duration');
    stopGliding?.();
    drags?.releaseAll();
    player.pause();
    entering.stop();
    loop.hasStarted = false;
    const isHurried = (): boolean => !loop.undos.length || loop.isUnwatched() || container.ownerDocument.hidden;
    return new Promise((resolve) => {
      stopGliding = glideBack(attachment, duration, isHurried, (hasArrived) => {
        if (hasArrived) entering.restart(movers());
        resolve();
      });
    });
  }

  const resume = player.play.bind(player);
  function play(): void {
    stopGliding?.();
    resume();
  }
  return Object.assign(player, { world, bodyOf, putBack, play });
}
