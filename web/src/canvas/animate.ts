import { listen } from '../core/listen.js';
import {
  bound,
  finderFor,
  followDrags,
  loggingOnce,
  Loop,
  type Player,
  startAttaching,
  startTracking,
} from '../dom/hooks.js';
import type { Ball, RigidBody, Vec, World } from '../index.js';
import { checkWorld, isDisposed, motionVersion } from '../world/hooks.js';
import { type AnimateOptions, checkAnimateOptions, checkCanvas } from './options.js';
import { outlinesOf } from './outlines.js';
import { pageBoundsOf, windowOf } from './page-space.js';
import { followPointers } from './pointer.js';
import { createRenderer } from './renderer.js';
import { watchScenery } from './scenery.js';
import { checkContainment, sharpen, sizeOf } from './surface.js';

/** The drawn body that a press takes hold of. One that something on the page covers is out of reach. */
function drawnBodyAt(world: World, canvas: Element, path: Element[], { x, y }: Vec): Ball | RigidBody | undefined {
  if (!path.includes(canvas) && getComputedStyle(canvas).pointerEvents !== 'none') return undefined;
  const body = world.pick(x, y);
  return (body?.kind === 'ball' || body?.kind === 'rigid') && !body.element ? body : undefined;
}

/**
 * Steps a world and draws it on a canvas, once for each refresh of the screen. The world's coordinates are the
 * canvas's CSS pixels, or the document's. An earlier animation on the same canvas is stopped.
 */
export function animate(canvas: HTMLCanvasElement | OffscreenCanvas, world: World, options?: AnimateOptions): Player {
  const element = checkCanvas(canvas);
  checkWorld(world, 'world');
  const settings = checkAnimateOptions(options, !!element);
  const { update, draw, pointer, drag, fit, debug } = settings;
  const [obstacles, bodies] = (['obstacles', 'bodies'] as const).map((name) =>
    settings[name] === undefined ? undefined : finderFor(settings[name], `options.${name}`, element),
  );
  const firstSize = sizeOf(canvas, element);
  if (!firstSize) {
    const remedy = element ? 'put it in the document, displayed, and give it a CSS' : 'set its';
    throw new RangeError(`canvas has no size: ${remedy} width and height`);
  }
  if (element) checkContainment(element, firstSize);
  const page = settings.space === 'page' ? element?.ownerDocument : undefined;
  const space = page ? { page } : { relativeTo: element };

  // Only these can still refuse. The elements of an earlier animation must be back in the layout before they are measured.
  const loop = new Loop(world, canvas);
  const tracker = obstacles && loop.own(startTracking(world, obstacles, space, { fit }));
  const renderer = loop.setUp(() => loop.own(createRenderer(canvas, world, settings, () => invalidate())));
  loop.stopPredecessor();
  const attachment = bodies && loop.setUp(() => loop.own(startAttaching(world, bodies, space)));

  /** What the picture that is on the canvas was made from. */
  let drawn = '';
  function invalidate(): void {
    drawn = '';
    loop.redraw();
  }

  const ownBounds = world.bounds;
  const bounded = settings.bounds ?? !ownBounds;
  if (bounded) loop.undos.push(() => isDisposed(world) || (world.bounds = ownBounds));
  const surface = element && loop.own(sharpen(element, invalidate));
  const pointers = element && pointer && loop.own(followPointers(element, world, space, pointer.radius));
  const window = element?.ownerDocument.defaultView;
  const drags =
    window &&
    drag &&
    loop.own(
      followDrags(window, {
        world,
        space,
        surface: window,
        bodyAt: (path, point) => attachment?.bodyAmong(path) ?? drawnBodyAt(world, element, path, point),
        isPlaying: loop.isPlaying,
      }),
    );
  // The picture must keep to the page even while paused.
  if (element && (page || (tracker && debug))) loop.undos.push(listen(element.ownerDocument, 'scroll', loop.redraw));
  const sceneryNow = watchScenery(world, invalidate);
  const attempt = loggingOnce();
  let shown = { x: 0, y: 0, ...firstSize };

  function fitBounds(): void {
    if (bounded) bound(world, page ? pageBoundsOf(page, !!attachment) : shown);
  }

  function prepare(seconds: number): boolean {
    const size = sizeOf(canvas, element);
    if (!size) {
      if (element) attempt(() => checkContainment(element, size));
      return false;
    }
    shown = element && page ? windowOf(element, size) : { x: 0, y: 0, ...size };
    fitBounds();
    if (seconds) {
      pointers?.update(shown);
      if (drags) drags.update();
    } else {
      pointers?.lift();
      if (debug) tracker?.update();
    }
    return true;
  }

  function present(seconds: number): void {
    surface?.fit(shown);
    const scenery = draw ? undefined : sceneryNow();
    const now = [motionVersion(world), scenery?.stamp(), Object.values(shown), canvas.width, canvas.height].join();
    if (now === drawn && seconds && !draw && !debug) return;
    drawn = now;
    renderer.draw(shown, scenery, debug ? outlinesOf(world) : []);
  }

  fitBounds();
  surface?.fit(firstSize);
  return loop.start(element, { update, prepare, present });
}
