import { listen, undoAll, type Undo } from '../core/listen.js';
import { finderFor, loggingOnce, startTracking } from '../dom/hooks.js';
import type { World } from '../index.js';
import { checkWorld, isDisposed } from '../world/hooks.js';
import { createClock } from './clock.js';
import { checkAnimateOptions, checkCanvas, type AnimateOptions } from './options.js';
import { outlinesOf } from './outlines.js';
import { followPointers } from './pointer.js';
import { createRenderer } from './renderer.js';
import { checkContainment, sharpen, sizeOf, type Size } from './surface.js';

export interface Player {
  /** Stops stepping. The picture stays, and is redrawn if the canvas changes size. */
  pause(): void;
  /** Starts stepping, also for a reader who prefers reduced motion. Does nothing after `stop`. */
  play(): void;
  /** Ends the animation for good, and leaves the canvas and the world's bounds and obstacles as they were found. */
  stop(): void;
  /** False when paused or stopped. It stays true while the animation only waits to be in sight again. */
  readonly playing: boolean;
}

let players: WeakMap<object, Player> | undefined;

/**
 * Steps a world and draws it on a canvas, once for each refresh of the screen. The world's coordinates are the
 * canvas's CSS pixels. An earlier animation on the same canvas is stopped.
 */
export function animate(canvas: HTMLCanvasElement | OffscreenCanvas, world: World, options?: AnimateOptions): Player {
  const element = checkCanvas(canvas);
  checkWorld(world, 'world');
  const settings = checkAnimateOptions(options, !!element);
  const { update, pointer, obstacles, fit, debug } = settings;
  const find = obstacles === undefined ? undefined : finderFor(obstacles, 'options.obstacles', element);
  const firstSize = sizeOf(canvas, element);
  if (!firstSize) {
    const remedy = element ? 'put it in the document, displayed, and give it a CSS' : 'set its';
    throw new RangeError(`canvas has no size: ${remedy} width and height`);
  }
  if (element) checkContainment(element, firstSize);

  const undos: Undo[] = [];
  const stop = (): void => undoAll(undos);
  const redraw = (): void => clock.redraw();
  const started = <T extends { stop: Undo }>(part: T): T => {
    undos.push(part.stop);
    return part;
  };

  // Only these two can still refuse, and they come before anything that could not be put back.
  const tracker = find && started(startTracking(world, find, { relativeTo: element, fit }));
  let renderer: ReturnType<typeof createRenderer>;
  try {
    renderer = started(createRenderer(canvas, world, settings, redraw));
  } catch (error) {
    stop();
    throw error;
  }
  (players ??= new WeakMap()).get(canvas)?.stop();

  const ownBounds = world.bounds;
  const bounded = settings.bounds ?? !ownBounds;
  if (bounded) undos.push(() => isDisposed(world) || (world.bounds = ownBounds));
  const surface = element && started(sharpen(element, redraw));
  const pointers = element && pointer && started(followPointers(element, world, pointer.radius));
  // Outlines must keep to their elements even while paused.
  if (element && tracker && debug) undos.push(listen(element.ownerDocument, 'scroll', redraw));
  const attempt = loggingOnce();
  const isOver = (): boolean => !undos.length || isDisposed(world);

  function bound({ width, height }: Size): void {
    const now = world.bounds;
    if (bounded && (now?.width !== width || now.height !== height || now.x || now.y)) {
      world.bounds = { x: 0, y: 0, width, height };
    }
  }

  // The page's own writes come first, then every read, then the canvas's writes: one layout serves the whole frame.
  const clock = started(
    createClock(element, (seconds) => {
      if (seconds && !isOver()) update?.(seconds);
      if (isOver()) return stop();
      const size = sizeOf(canvas, element);
      if (!size) return element && attempt(() => checkContainment(element, size));
      bound(size);
      if (seconds) {
        pointers?.update(size);
        world.step(seconds);
        if (isOver()) return stop();
      } else {
        pointers?.lift();
        if (debug) tracker?.update();
      }
      surface?.fit(size);
      renderer.draw(size, debug ? outlinesOf(world) : []);
    }),
  );
  bound(firstSize);
  surface?.fit(firstSize);

  const player = {
    pause: () => clock.setPlaying(false),
    play: () => clock.setPlaying(true),
    stop,
    get playing() {
      return clock.isPlaying();
    },
  };
  players.set(canvas, player);
  undos.push(() => players?.delete(canvas));
  return player;
}
