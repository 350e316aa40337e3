// A body that falls out of a card would vanish if the card went on clipping.

import type { Undo } from '../../core/listen.js';
import { restyle } from '../held.js';
import { isInSvg, lineageOf, parentOf, startReading, styleOf } from '../measure/page.js';
import { holdStill } from './overhang.js';
import { isPage } from './room.js';

/** Hiding one axis makes the other `auto`, so that alone does not make a scroller. */
function scrolls(element: Element): boolean {
  const { overflowX, overflowY } = styleOf(element);
  const [x, y] = [overflowX, overflowY].map((overflow) => /auto|scroll/.test(overflow));
  const overflows =
    (x && element.scrollWidth > element.clientWidth) || (y && element.scrollHeight > element.clientHeight);
  return (x && y) || overflows || element.scrollLeft !== 0 || element.scrollTop !== 0;
}

const isFolded = (element: Element): boolean => !element.clientWidth || !element.clientHeight;

/**
 * Whether the page has put it out of sight: in something that is folded shut or, on a whole page, off to one side, as
 * a skip link or a drawer is. It must be in its layout.
 */
export function isTuckedAway(element: Element, container: Element): boolean {
  const lineage = lineageOf(element);
  const hides = (outer: Element): boolean =>
    styleOf(outer).overflow !== 'visible' && !/^(inline|contents)$/.test(styleOf(outer).display) && isFolded(outer);
  if (lineage.slice(1, Math.max(lineage.indexOf(container), 0)).some(hides)) return true;
  if (!isPage(container)) return false;
  const { left, right, width } = element.getBoundingClientRect();
  return width > 0 && (right <= 0 || left >= container.ownerDocument.documentElement.clientWidth);
}

/** The styles with which an element clips nothing, and is laid out as before. */
function unclipped(element: Element): Record<string, string> | undefined {
  const { overflow, contain, contentVisibility, clipPath, display, alignContent, minWidth, minHeight } =
    styleOf(element);
  const isContained = /paint|strict|content/.test(contain) || contentVisibility === 'auto';
  if (
    (overflow === 'visible' && !isContained && clipPath === 'none') ||
    isFolded(element) ||
    isInSvg(element) ||
    scrolls(element)
  )
    return undefined;
  const styles = { 'overflow-x': 'visible', 'overflow-y': 'visible', 'clip-path': 'none' };
  if (isContained)
    return {
      ...styles,
      contain: /size|strict/.test(contain) ? 'size layout' : 'layout',
      'content-visibility': 'visible',
    };
  if (!overflow.includes('hidden')) return styles;
  // Hidden overflow also holds floats and margins in, takes an inline block's baseline, and lets an item shrink.
  // Alignment does the first too, and unlike `display: flow-root` leaves the page able to hide it.
  return {
    ...styles,
    ...(display === 'block'
      ? alignContent === 'normal' && { 'align-content': 'start' }
      : /inline-block|list-item/.test(display) && { contain: 'layout' }),
    ...(minWidth === 'auto' && { 'min-width': '0' }),
    ...(minHeight === 'auto' && { 'min-height': '0' }),
  };
}

/** For what lies between these and the container, unless it scrolls. They must be in their layout. */
export function unclipAround(elements: Element[], container: Element): Undo[] {
  startReading();
  const { documentElement: root, body } = container.ownerDocument;
  // The body clips only if the root has an overflow of its own for the viewport.
  const outer = isPage(container)
    ? styleOf(root).overflow === 'visible'
      ? [root, body]
      : [root]
    : lineageOf(container);
  const between = new Set(
    elements.flatMap((element) => lineageOf(parentOf(element) ?? root)).filter((each) => !outer.includes(each)),
  );
  const changes = [...between].map((element) => ({ element, styles: unclipped(element) }));
  return [
    ...[...between].filter(scrolls).map(holdStill),
    ...changes.flatMap(({ element, styles }) => (styles ? restyle(element, styles) : [])),
  ];
}
