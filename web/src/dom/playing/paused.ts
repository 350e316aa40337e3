// A paused scene takes no steps, but the page under it goes on changing.

import { listen, undoAll, type Undo } from '../../core/listen.js';
import type { World } from '../../index.js';
import { untangle } from '../../world/hooks.js';
import type { Attaching } from '../attaching/attach.js';
import { gatherHints } from '../tracking/hints.js';
import type { Tracking } from '../tracking/track.js';

/** For how many frames the page is looked at after a sign of change, which may be the start of a transition. */
const FRAMES_AFTER_HINT = 4;

/** Calls `look` in the frames after each sign of change, and for as long as it says that it found one. */
export function watchPage(element: Element, look: () => boolean): Undo {
  const page = element.ownerDocument;
  let framesLeft = 0;
  let request: number | undefined;

  function wake(): void {
    framesLeft = FRAMES_AFTER_HINT;
    request ??= requestAnimationFrame(tick);
  }

  function tick(): void {
    hints.take();
    request = --framesLeft > 0 ? requestAnimationFrame(tick) : undefined;
    if (look() && undos.length) wake();
  }

  const hints = gatherHints(page, wake);
  hints.cover(element.getRootNode());
  const observer = new ResizeObserver(wake);
  observer.observe(page.documentElement);
  const undos = [
    hints.stop,
    () => observer.disconnect(),
    listen(page, 'scroll', wake),
    listen(matchMedia('(prefers-color-scheme: dark)'), 'change', wake),
    () => request !== undefined && cancelAnimationFrame(request),
  ];
  return () => undoAll(undos);
}

/** Whether the bounds have just changed, and whether any time has been simulated. */
export type Standstill = { isResized: boolean; hasStarted: boolean };

/**
 * Brings a world up to date with its page in no time, so that heaps stay on their obstacles and elements out of each
 * other. Says whether anything had changed.
 */
export function catchUp(
  world: World,
  { isResized, hasStarted }: Standstill,
  tracker?: Tracking,
  attachment?: Attaching,
) {
  if (![tracker?.catchUp(), attachment?.catchUp(), attachment && isResized].includes(true)) return false;
  if (!attachment) world.step(0);
  // Until they start, elements keep to their layout even where they overlap.
  else if (hasStarted) untangle(world);
  return true;
}
