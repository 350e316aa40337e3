import type { Undo } from '../core/listen.js';
import { impose } from './held.js';
import { lineageOf, startReading, styleOf } from './measure/page.js';

/** A point that takes no room in a flow of blocks or lines. */
const POINT = { position: 'relative', cssFloat: 'left', width: 0, height: 0, margin: 0, padding: 0, borderWidth: 0 };

/**
 * Makes an absolutely positioned element scroll with `parent`, and be clipped with it. Left alone, it escapes every
 * scroller below its nearest positioned ancestor.
 */
export function anchorIn(parent: Element, element: HTMLElement): Undo | undefined {
  startReading();
  const lineage = lineageOf(parent);
  const escaped = lineage.slice(0, Math.max(lineage.indexOf(element.offsetParent as Element), 0));
  if (escaped.every((outer) => styleOf(outer).overflow === 'visible')) return undefined;
  // Positioning the parent could move what else it holds, but among flex or grid items even a point takes a gap.
  return /flex|grid/.test(styleOf(parent).display) ? impose(parent, { position: 'relative' }) : impose(element, POINT);
}
