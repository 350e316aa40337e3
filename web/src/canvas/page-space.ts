// For `space: 'page'`, where the world is the document and the canvas a window on it.

import { readView } from '../dom/hooks.js';
import { invert } from '../geometry/matrix.js';
import type { Rect } from '../index.js';
import type { Size } from './surface.js';

/** The part of the document that the canvas covers. */
export function windowOf(canvas: HTMLCanvasElement, size: Size): Rect {
  const view = readView({ relativeTo: canvas });
  const [, , , , left = 0, top = 0] = (view && invert(view)) ?? [];
  const { scrollX, scrollY } = canvas.ownerDocument.defaultView as Window;
  return { x: left + scrollX, y: top + scrollY, ...size };
}

/** Elements that fall add to what can be scrolled, and would push the walls ahead of them. So only layout counts then. */
export function pageBoundsOf({ documentElement: root, body }: Document, hasElements: boolean): Rect {
  const height = hasElements ? Math.max(root.clientHeight, root.offsetHeight, body.offsetHeight) : root.scrollHeight;
  return { x: 0, y: 0, width: hasElements ? root.clientWidth : root.scrollWidth, height };
}
