// The corners of a turned pill's box reach through the wall that it leans on. In a scroller, or near the edge of one,
// that would bring scroll bars, and with them a reflow.

import type { Walls } from '../../index.js';
import { lineageOf, startReading, styleOf } from '../measure/page.js';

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

/** The styles that keep a container's bodies from bringing scroll bars. Those must be in their layout. */
export function stylesAgainstScrolling(container: Element, walls: Walls): Keyframe {
  startReading();
  const { documentElement: root, body } = container.ownerDocument;
  // The overflow of these two belongs to the viewport.
  if (container === root || container === body) return {};
  const { overflow, overflowX, overflowY } = styleOf(container);
  if (scrolls(container)) {
    return {
      ...(overflowX === 'auto' && container.scrollWidth <= container.clientWidth && { overflowX: 'hidden' }),
      ...(overflowY === 'auto' && container.scrollHeight <= container.clientHeight && { overflowY: 'hidden' }),
    };
  }
  if (overflow.includes('hidden')) return {};
  const [x, y] = reachesEdges(container);
  return {
    ...(x && walls.left && walls.right && { overflowX: 'clip' }),
    ...(y && walls.bottom && { overflowY: 'clip' }),
  };
}
