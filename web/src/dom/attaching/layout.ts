// What is read of an attached element. None of it depends on the offset that the element has been given.

import { compose, determinant, IDENTITY, type Matrix, translation } from '../../geometry/matrix.js';
import type { Vec } from '../../shapes/types.js';
import { boxesOf } from '../measure/boxes.js';
import { isSet, pixels, split } from '../measure/css.js';
import { boxAround, isInSvg, isVisible, parentOf, remembered, styleOf } from '../measure/page.js';
import { fromDom, linearOf } from '../measure/placement.js';

/** The ancestor that the element's place in the layout moves with. Undefined for the viewport. */
export function holderOf(element: Element): Element | undefined {
  if (isInSvg(element)) return parentOf(element);
  if (/absolute|fixed/.test(styleOf(element).position) && 'offsetParent' in element)
    return (element as HTMLElement).offsetParent ?? undefined;
  return boxAround(element);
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

/** A box that is shown at less of its size than this has too few digits to be measured. */
const MIN_SCALE = 0.05;

const scaleOf = (element: Element | undefined): number =>
  Math.sqrt(Math.abs(determinant((element && linearOf(element)) ?? IDENTITY)));

export const isSquashed = (element: Element | undefined): boolean => scaleOf(element) < MIN_SCALE;

/** Its own `translate`, in its own pixels. It must have no offset. */
export function ownShiftOf(element: Element): Vec {
  const [x = '', y = ''] = split(styleOf(element).translate);
  const [, , width, height] = slotOf(element);
  return { x: pixels(x, width), y: pixels(y, height) };
}

export function hasOwnTransform(element: Element): boolean {
  const { transform, scale } = styleOf(element);
  return (isSet(scale) && scale !== '1') || (isSet(transform) && !new DOMMatrix(transform).isIdentity);
}

/**
 * Text that changes when the element's body should. Its own transforms are left out, or hovering would jolt the heap.
 * So is the turn of another body that carries it.
 */
export function outlineKeyOf(element: Element, toWorld: Matrix | undefined, isCarried: boolean): string {
  const { borderRadius, clipPath, display } = styleOf(element);
  const linear = toWorld && (isCarried ? [determinant(toWorld)] : toWorld.slice(0, 4));
  const scale = linear?.map((value) => Math.round(value * 500));
  // Each doubling of a holder that grows gives more digits.
  const digits = Math.min(Math.round(Math.log2(scaleOf(parentOf(element)))), 0);
  const shows = isVisible(element) && !isSquashed(hasOwnTransform(element) ? element : parentOf(element));
  return [shows, slotOf(element).slice(2), borderRadius, clipPath, display, scale, digits].join();
}
