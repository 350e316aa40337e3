// What is read of an attached element. None of it depends on the offset that the element has been given.

import { compose, IDENTITY, type Matrix, translation } from '../../geometry/matrix.js';
import { boxesOf } from '../measure/boxes.js';
import { isInline, isInSvg, isVisible, parentOf, remembered, styleOf } from '../measure/page.js';
import { fromDom } from '../measure/placement.js';

/** The ancestor that the element's place in the layout moves with. Undefined for the viewport. */
export function holderOf(element: Element): Element | undefined {
  let holder = parentOf(element);
  if (isInSvg(element)) return holder;
  if (/absolute|fixed/.test(styleOf(element).position) && 'offsetParent' in element)
    return (element as HTMLElement).offsetParent ?? undefined;
  while (holder && (isInline(holder) || styleOf(holder).display === 'contents')) holder = parentOf(holder);
  return holder;
}

const innerSpaceOf = remembered((holder): Matrix | undefined => {
  if ('getScreenCTM' in holder && holder.localName !== 'foreignObject')
    return fromDom((holder as SVGGraphicsElement).getScreenCTM());
  const [box] = boxesOf(holder);
  if (holder === holder.ownerDocument.scrollingElement) return box?.matrix;
  return box && compose(box.matrix, translation(-holder.scrollLeft, -holder.scrollTop));
});

/** From the pixels in which a holder lays out its content to the viewport. */
export const spaceOf = (holder: Element | undefined): Matrix | undefined => (holder ? innerSpaceOf(holder) : IDENTITY);

/** The left, top, width and height that the layout gives it, roughly. */
export function slotOf(element: Element): number[] {
  const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = element as HTMLElement;
  if (offsetLeft !== undefined) return [offsetLeft, offsetTop, offsetWidth, offsetHeight];
  const {
    x = 0,
    y = 0,
    width,
    height,
  } = isInSvg(element) ? element.getBBox() : { width: element.clientWidth, height: element.clientHeight };
  return [x, y, width, height];
}

/** Text that changes when the element's body should. Its own transforms are left out, or hovering would jolt the heap. */
export function outlineKeyOf(element: Element, toWorld: Matrix | undefined): string {
  const { borderRadius, clipPath, display } = styleOf(element);
  const scale = toWorld?.slice(0, 4).map((value) => Math.round(value * 500));
  return [isVisible(element), slotOf(element).slice(2), borderRadius, clipPath, display, scale].join();
}
