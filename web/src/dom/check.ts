import { checkChoice, wrongType } from '../core/check.js';
import type { Fit } from './measure/figures.js';
import { isElement } from './measure/page.js';

export const FITS: readonly Fit[] = ['box', 'text', 'glyphs', 'pixels'];

export function checkElement(value: unknown, name: string): Element {
  if (!isElement(value)) throw wrongType(name, 'an element', value);
  return value;
}

export const checkFit = (value: unknown): Fit => checkChoice(value, 'options.fit', FITS);

/** Undefined leaves the choice to each element. */
export const checkBodyFit = (value: unknown, name: string): Fit | undefined =>
  value === undefined ? value : checkChoice(value, name, FITS);

export const checkRelativeTo = (value: unknown): Element | undefined =>
  value === undefined ? value : checkElement(value, 'options.relativeTo');

export function checkSameDocument(element: Element, page: Document): void {
  if (element.ownerDocument !== page)
    throw new RangeError(
      `<${element.localName}> is in another document, such as an iframe, whose coordinates are not this one's`,
    );
}

/** The element's own choice of fit, or else `fit`. */
export function fitOf<Given extends Fit | undefined>(element: Element, fit: Given): Fit | Given {
  const own = element.getAttribute('data-circlide-fit')?.trim().toLowerCase();
  return own ? checkChoice(own, `data-circlide-fit on <${element.localName}>`, FITS) : fit;
}
