import { checkBoolean } from '../core/check.js';
import {
  bound,
  catchUp,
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
import { type Camera, createCamera } from './camera.js';
import { type AnimateOptions, type Canvas, checkAnimateOptions, checkCanvas } from './options.js';
import { outlinesOf } from './outlines.js';
import { pageBoundsOf, windowOf } from './page-space.js';
import { followPointers } from './pointer.js';
import { createRenderer } from './renderer.js';
import { NO_SCENERY, watchScenery } from './scenery.js';
import { checkContainment, sharpen, sizeOf } from './surface.js';
import { Theme } from './theme.js';

export interface AnimatePlayer extends Player {
  /** What the canvas shows. Drawing, pointers and drags follow it, and the bounds do not. Assign it, or its fields. */
  get camera(): Camera;
  set camera(camera: Partial<Camera>);
  /** The option, which can be changed while it plays. */
  debug: boolean;
}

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
export function animate(
  canvas: HTMLCanvasElement | OffscreenCanvas,
  world: World,
  options?: AnimateOptions,
): AnimatePlayer {
  return startAnimating(canvas, world, options);
}

/** `place` keeps the canvas where it belongs, also while it is paused. */
export function startAnimating(
  canvas: Canvas,
  world: World,
  options?: AnimateOptions,
  place?: () => void,
): AnimatePlayer {
  const element = checkCanvas(canvas);
  checkWorld(world, 'world');
  const settings = checkAnimateOptions(options, !!element);
  const { update, draw, pointer, drag, onGrab, onRelease, fit, bodyFit } = settings;
  let debug = settings.debug ?? false;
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
  const conflict = page ? "space: 'page'" : obstacles ? 'obstacles' : bodies && 'bodies';
  const { camera, move } = createCamera(conflict, () => loop.redraw());
  const space = page ? { page } : { relativeTo: element, camera };

  // Only these can still refuse. The elements of an earlier animation must be back in the layout before they are measured.
  const loop = new Loop(world, canvas);
  const tracker = obstacles && loop.own(startTracking(world, obstacles, space, { fit }));
  const renderer = loop.setUp(() => loop.own(createRenderer(canvas, world, settings, () => invalidate())));
  loop.stopPredecessor();
  const attachment = bodies && loop.setUp(() => loop.own(startAttaching(world, bodies, space, { fit: bodyFit })));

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
        drag,
        onGrab,
        onRelease,
        world,
        space,
        surface: window,
        bodyAt: (path, point) => attachment?.bodyAmong(path) ?? drawnBodyAt(world, element, path, point),
        isPlaying: loop.isPlaying,
      }),
    );
  const theme = new Theme(element);
  const sceneryNow = watchScenery(world, theme, invalidate);
  const attempt = loggingOnce();
  let size = firstSize;
  let shown = { x: 0, y: 0, ...firstSize };

  function fitBounds(): void {
    if (bounded) bound(world, page ? pageBoundsOf(page, !!attachment) : { x: 0, y: 0, ...size });
  }

  function aim(): void {
    const { x, y, zoom } = camera;
    shown = element && page ? windowOf(element, size) : { x, y, width: size.width / zoom, height: size.height / zoom };
  }

  function prepare(seconds: number): boolean {
    place?.();
    const now = sizeOf(canvas, element);
    if (!now) {
      if (element) attempt(() => checkContainment(element, now));
      return false;
    }
    size = now;
    aim();
    fitBounds();
    if (seconds) pointers?.update(shown);
    else pointers?.lift();
    if (seconds && drags) drags.update();
    return true;
  }

  /** Bodies that hung still over a page would cover its text for good. */
  const isWithheld = (): boolean =>
    !!element && loop.isHeldBack() && (!!page || !!tracker || getComputedStyle(element).pointerEvents === 'none');

  function picture() {
    const scenery = isWithheld() ? NO_SCENERY : draw ? undefined : sceneryNow();
    const stamp = [motionVersion(world), scenery?.stamp(), Object.values(shown), canvas.width, canvas.height].join();
    return { scenery, stamp };
  }

  function present(seconds: number): void {
    surface?.fit(size);
    // A listener may have moved the camera.
    if (!page) aim();
    const { scenery, stamp } = picture();
    if (stamp === drawn && seconds && !draw && !debug) return;
    drawn = stamp;
    renderer.draw(shown, scenery, debug ? outlinesOf(world) : []);
  }

  fitBounds();
  surface?.fit(firstSize);
  const player = loop.start(element, {
    update,
    prepare,
    present,
    followsPage: () => !!(page ?? tracker ?? attachment ?? place) || theme.isUsed,
    catchUp: (standstill) => catchUp(world, standstill, tracker, attachment) || picture().stamp !== drawn,
  });
  function setDebug(value: unknown): void {
    debug = checkBoolean(value, 'player.debug');
    invalidate();
  }
  return Object.defineProperties(player, {
    camera: { enumerable: true, get: () => camera, set: move },
    debug: { enumerable: true, get: () => debug, set: setDebug },
  }) as AnimatePlayer;
}
