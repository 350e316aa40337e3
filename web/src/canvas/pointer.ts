import { listen, undoAll } from '../core/listen.js';
import { isElement, readView, type Space } from '../dom/hooks.js';
import { apply } from '../geometry/matrix.js';
import type { Obstacle, Rect, Vec, World } from '../index.js';
import { borrow, passOver } from '../world/hooks.js';

/** Stands for a finger that is scrolling the page, once the browser has cancelled its pointer. */
const SCROLLING_FINGER = -2;

/** A page hears nothing more of a pointer that is over one of these. */
const isFrame = (target: unknown): boolean => isElement(target) && /^(iframe|embed|object)$/.test(target.localName);

/**
 * Puts a round obstacle under each pointer. It listens on the window, so that it hears pointers over a canvas with
 * `pointer-events: none`, and only ever listens.
 */
export function followPointers(canvas: HTMLCanvasElement, world: World, space: Space, radius: number) {
  const window = canvas.ownerDocument.defaultView as Window;
  const pointers = new Map<number, { clientX: number; clientY: number }>();
  const pushers = new Map<number, { obstacle: Obstacle; at: Vec }>();
  let cancelled = false;
  let corner = { x: 0, y: 0 };

  const undos = [
    listen<PointerEvent>(window, 'pointerdown pointermove pointerup pointerout pointercancel', (event) => {
      const { type, pointerId, pointerType, clientX, clientY } = event;
      if (type === 'pointercancel') cancelled = true;
      if (isFrame(event.target) || isFrame(event.relatedTarget)) pointers.delete(pointerId);
      else if (type === 'pointerdown' || type === 'pointermove') pointers.set(pointerId, { clientX, clientY });
      else if (type === 'pointerup' ? pointerType === 'touch' : !event.relatedTarget) pointers.delete(pointerId);
    }),
    listen<TouchEvent>(window, 'touchstart touchmove touchend touchcancel', ({ type, touches }) => {
      cancelled &&= type === 'touchmove';
      if (cancelled) pointers.set(SCROLLING_FINGER, touches[0]);
      else pointers.delete(SCROLLING_FINGER);
    }),
    lift,
  ];

  /** Takes the obstacles away, so that they do not sweep across from where the pointers were. */
  function lift(): void {
    for (const { obstacle } of pushers.values()) obstacle.remove();
    pushers.clear();
  }

  return {
    lift,
    stop: () => undoAll(undos),

    /** Moves the obstacles to the pointers. The canvas may have scrolled under a pointer that is still. */
    update({ x, y, width, height }: Rect): void {
      const view = pointers.size > 0 && readView(space);
      const hasScrolled = x !== corner.x || y !== corner.y;
      corner = { x, y };
      for (const id of new Set([...pointers.keys(), ...pushers.keys()])) {
        const pointer = pointers.get(id);
        const pusher = pushers.get(id);
        const at = pointer && view && apply(view, pointer.clientX, pointer.clientY);
        if (!at || !(Math.max(x - at.x, y - at.y, at.x - x - width, at.y - y - height) < radius)) {
          pusher?.obstacle.remove();
          pushers.delete(id);
        } else if (!pusher?.obstacle.alive) {
          pushers.set(id, { obstacle: borrow(world, world.addObstacle({ ...at, radius }, { layer: 'pointer' })), at });
        } else if (at.x !== pusher.at.x || at.y !== pusher.at.y) {
          pusher.obstacle.moveBy(at.x - pusher.at.x, at.y - pusher.at.y, { carry: hasScrolled });
          if (hasScrolled) passOver(pusher.obstacle);
          pusher.at = at;
        }
      }
    },
  };
}
