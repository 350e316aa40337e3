// The walls of `drop`, in the world's coordinates.

import { apply, IDENTITY } from '../../geometry/matrix.js';
import type { Rect, Vec } from '../../index.js';
import { frameOf, layoutSizeOf, paddingOf, viewFrom } from '../measure/boxes.js';
import { startReading } from '../measure/page.js';

export const isPage = (container: Element): boolean =>
  container === container.ownerDocument.body || container === container.ownerDocument.documentElement;

export function scrollOf({ ownerDocument: { defaultView } }: Element): Vec {
  return { x: defaultView?.scrollX ?? 0, y: defaultView?.scrollY ?? 0 };
}

/** The window, as it lies when the page is scrolled by `scroll`. */
function windowIn(container: Element, scroll: Vec): Rect {
  const { scrollingElement, documentElement } = container.ownerDocument;
  const { clientWidth: width, clientHeight: height } = scrollingElement ?? documentElement;
  const now = scrollOf(container);
  const corner = apply(viewFrom(container) ?? IDENTITY, scroll.x - now.x, scroll.y - now.y);
  // Rounding keeps scrolling from shaking the walls.
  const [x, y] = [corner.x, corner.y].map((value) => Math.round(8 * value) / 8 + 0);
  return { x, y, width, height };
}

/** The container's padding box, or for a whole page the window. Undefined while it is not displayed. */
export function roomIn(container: Element, scroll?: Vec): Rect | undefined {
  startReading();
  if (!container.getClientRects().length) return undefined;
  if (isPage(container)) return windowIn(container, scroll ?? scrollOf(container));
  const [top, right, bottom, left] = frameOf(container);
  const padding = paddingOf(container);
  return {
    x: 0 - padding[3],
    y: 0 - padding[0],
    width: layoutSizeOf(container, 'width') - left - right,
    height: layoutSizeOf(container, 'height') - top - bottom,
  };
}

export const hasArea = ({ width, height }: Rect): boolean => width > 0 && height > 0;

export function noRoom(container: Element, { height }: Rect): RangeError {
  const side = height > 0 ? 'width' : 'height';
  return new RangeError(
    `The container <${container.localName}> has no ${side}, so nothing can fall in it: give it a CSS ${side}`,
  );
}
