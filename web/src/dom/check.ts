import { checkChoice, wrongType } from '../core/check.js';
import type { Fit } from './measure/figures.js';
import { isElement } from './measure/page.js';

const FITS: readonly Fit[] = ['box', 'text', 'glyphs'];

export function checkElement(value: unknown, name: string): Element {
  if (!isElement(value)) throw wrongType(name, 'an element', value);
  return value;
}

export const checkFit = (value: unknown): Fit => checkChoice(value, 'options.fit', FITS);

export const checkRelativeTo = (value: unknown): Element | undefined =>
  value === undefined ? value : checkElement(value, 'options.relativeTo');

export function checkSameDocument(element: Element, page: Document): void {
  if (element.ownerDocument !== page)
    throw new RangeError(
      `<${element.localName}> is in another document, such as an iframe, whose coordinates are not this one's`,
    );
}

/** The element's own choice of fit, or else `fit`. */
export const fitOf = (element: Element, fit: Fit): Fit =>
  checkChoice(
    element.getAttribute('data-circlide-fit')?.trim().toLowerCase() || fit,
    `data-circlide-fit on <${element.localName}>`,
    FITS,
  );
