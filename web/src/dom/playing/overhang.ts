// The corners of a turned pill's box reach through the wall that it leans on. In a scroller, or near the edge of one,
// that would bring scroll bars, and with them a reflow.

import type { Undo } from '../../core/listen.js';
import type { Walls } from '../../index.js';
import { impose } from '../held.js';
import { lineageOf, startReading, styleOf } from '../measure/page.js';
import { isPage } from './room.js';

/** px. How far the box of a turned element may reach beyond its round corners. */
const OVERHANG = 100;

const scrolls = (element: Element): boolean => /auto|scroll/.test(styleOf(element).overflow);

/** Whether overflow on each axis would reach where the nearest scroller has nothing yet. */
function reachesEdges(container: Element): [x: boolean, y: boolean] {
  const { documentElement: root, body } = container.ownerDocument;
  // The body gives its overflow to the viewport, if the root has none.
  const isViewport = (outer: Element) => outer === root || (outer === body && styleOf(root).overflow === 'visible');
  const scroller = lineageOf(container).find((outer) => scrolls(outer) && !isViewport(outer));
  const { clientWidth, clientHeight, scrollHeight, scrollTop } =
    scroller ?? container.ownerDocument.scrollingElement ?? root;
  const outer = scroller?.getBoundingClientRect() ?? new DOMRect(0, 0, clientWidth, clientHeight);
  const inner = container.getBoundingClientRect();
  // Overflow can be scrolled to only on the sides where content ends.
  const { direction, writingMode, flexDirection } = styleOf(scroller ?? body);
  const isReversed = /rtl|-rl|reverse/.test(direction + writingMode + flexDirection);
  const below = outer.bottom - inner.bottom + scrollHeight - clientHeight - scrollTop;
  return [
    outer.right - inner.right < OVERHANG || (isReversed && inner.left - outer.left < OVERHANG),
    below < OVERHANG || (flexDirection.endsWith('reverse') && inner.top - outer.top < OVERHANG),
  ];
}

/** Hides the overflow on each axis that has none to scroll. */
function stilled(scroller: Element, [x, y]: boolean[]): Keyframe {
  return {
    ...(x && scroller.scrollWidth <= scroller.clientWidth && { overflowX: 'hidden' }),
    ...(y && scroller.scrollHeight <= scroller.clientHeight && { overflowY: 'hidden' }),
  };
}

/** Keeps a scroller from gaining a bar. */
export function holdStill(scroller: Element): Undo {
  const { overflowX, overflowY } = styleOf(scroller);
  return impose(scroller, stilled(scroller, [overflowX === 'auto', overflowY === 'auto']));
}

/** Keeps a container's bodies from bringing scroll bars. Those must be in their layout. */
export function preventScrolling(container: Element, walls: Walls): Undo {
  startReading();
  if (!isPage(container))
    return scrolls(container) ? holdStill(container) : impose(container, clipsAgainstScrolling(container, walls));
  const { documentElement: root, body, scrollingElement } = container.ownerDocument;
  const owner = styleOf(root).overflow === 'visible' && styleOf(body).overflow !== 'visible' ? body : root;
  const { overflowX, overflowY } = styleOf(owner);
  return impose(owner, stilled(scrollingElement ?? root, [overflowX !== 'scroll', overflowY !== 'scroll']));
}

function clipsAgainstScrolling(container: Element, walls: Walls): Keyframe {
  if (styleOf(container).overflow.includes('hidden')) return {};
  const [x, y] = reachesEdges(container);
  return {
    ...(x && walls.left && walls.right && { overflowX: 'clip' }),
    ...(y && walls.bottom && { overflowY: 'clip' }),
  };
}
