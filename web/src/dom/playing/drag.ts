import { checkFunction, wrongType } from '../../core/check.js';
import { listen, undoAll } from '../../core/listen.js';
import { apply } from '../../geometry/matrix.js';
import type { Ball, Grab, RigidBody, Vec, World } from '../../index.js';
import { borrow, isParked } from '../../world/hooks.js';
import { isElement } from '../measure/page.js';
import { readView, type Space } from '../view.js';

/** px. A press that strays no further is still a click. Fingers and pens are less steady. */
const CLICK_SLOP = 4;
const TAP_SLOP = 10;

export type DragOptions = {
  /** Whether the mouse, fingers and pens can drag and throw bodies, or which ones. */
  drag?: boolean | ((body: Ball | RigidBody) => boolean);
  /** `hand.release()` ends the drag. */
  onGrab?: (body: Ball | RigidBody, hand: Grab) => void;
  onRelease?: (body: Ball | RigidBody) => void;
};

/** A checked copy. */
export function checkDragOptions({ drag, onGrab, onRelease }: DragOptions): DragOptions {
  if (drag !== undefined && typeof drag !== 'boolean' && typeof drag !== 'function')
    throw wrongType('options.drag', 'true, false or a function', drag);
  if (onGrab !== undefined) checkFunction(onGrab, 'options.onGrab');
  if (onRelease !== undefined) checkFunction(onRelease, 'options.onRelease');
  return { drag, onGrab, onRelease };
}

export type DragSetting = DragOptions & {
  world: World;
  /** Hears the fingers that may be on a body. */
  surface: EventTarget;
  space: Space;
  /** `path` is the elements under the pointer, innermost first. */
  bodyAt: (path: Element[], point: Vec) => Ball | RigidBody | undefined;
  isPlaying: () => boolean;
};

type Hold = { grab: Grab; start: Vec; now: Vec; isMouse: boolean; hasDragged: boolean };

/** In these a drag already means something. */
const takesDrags = (element: Element): boolean =>
  /^(input|textarea|select)$/.test(element.localName) || (element as HTMLElement).isContentEditable === true;

/** Lets each pointer drag and throw a body. A press on anything else is left to the page. */
export function followDrags(
  window: Window,
  { world, surface, space, bodyAt, isPlaying, drag, onGrab, onRelease }: DragSetting,
) {
  const holds = new Map<number, Hold>();
  let isClickSpoilt = false;

  function press(event: PointerEvent): void {
    isClickSpoilt = false;
    const path = event.composedPath().filter(isElement);
    const map = event.button === 0 && isPlaying() && !path.some(takesDrags) && readView(space);
    if (!map) return;
    const start = { x: event.clientX, y: event.clientY };
    const point = apply(map, start.x, start.y);
    const body = bodyAt(path, point);
    if (!body || body.mass === Infinity || isParked(body) || (typeof drag === 'function' && !drag(body))) return;
    release(event.pointerId);
    const grab = borrow(world, world.grab(body, point));
    holds.set(event.pointerId, { grab, start, now: start, isMouse: event.pointerType === 'mouse', hasDragged: false });
    // Otherwise an iframe would keep the rest of the drag to itself, and its end too.
    if (event.isTrusted) path[0]?.setPointerCapture(event.pointerId);
    onGrab?.(body, grab);
  }

  function move({ pointerId, clientX, clientY, buttons, isTrusted }: PointerEvent): void {
    const hold = holds.get(pointerId);
    if (!hold) return;
    // The capture ends early if its element leaves the page.
    if (isTrusted && hold.isMouse && !buttons) return release(pointerId);
    hold.now = { x: clientX, y: clientY };
    hold.hasDragged ||=
      Math.hypot(clientX - hold.start.x, clientY - hold.start.y) > (hold.isMouse ? CLICK_SLOP : TAP_SLOP);
  }

  function release(pointerId: number): void {
    const hold = holds.get(pointerId);
    hold?.grab.release();
    holds.delete(pointerId);
    isClickSpoilt ||= !!hold?.hasDragged;
    if (hold) onRelease?.(hold.grab.body);
  }

  const releaseAll = (): void => [...holds.keys()].forEach(release);

  function swallowClick(event: MouseEvent): void {
    // A click by the keyboard counts no presses.
    if (!isClickSpoilt || event.detail === 0) return;
    isClickSpoilt = false;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  /** A pen that can scroll the page gives touch events, as a finger does. */
  function holdScroll(event: TouchEvent): void {
    if (event.cancelable && [...holds.values()].some(({ isMouse }) => !isMouse)) event.preventDefault();
  }

  const undos = [
    listen(window, 'pointerdown', press),
    listen(window, 'pointermove', move),
    listen<PointerEvent>(window, 'pointerup pointercancel', ({ pointerId }) => release(pointerId)),
    listen(window, 'blur', ({ target }) => target === window && releaseAll()),
    listen(window, 'selectstart dragstart', (event) => holds.size > 0 && event.preventDefault(), false),
    listen(window, 'click', swallowClick, false),
    listen(surface, 'touchmove', holdScroll, false),
    releaseAll,
  ];

  return {
    releaseAll,
    stop: () => undoAll(undos),

    /** Moves the hands to the pointers. The page may have scrolled under one that is still. */
    update(): void {
      const map = holds.size > 0 && readView(space);
      for (const [pointerId, { grab, now }] of holds) {
        if (!grab.alive) release(pointerId);
        if (!map || !grab.alive) continue;
        const { x, y } = apply(map, now.x, now.y);
        grab.moveTo(x, y);
      }
    },
  };
}
