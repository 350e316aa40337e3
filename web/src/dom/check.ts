import { outOfRange, wrongType } from '../core/check.js';
import type { Fit } from './measure/figures.js';
import { isElement } from './measure/page.js';

const FITS: readonly Fit[] = ['box', 'text', 'glyphs'];

export function checkElement(value: unknown, name: string): Element {
  if (!isElement(value)) throw wrongType(name, 'an element', value);
  return value;
}

/** The first choice is the default. */
export function checkChoice<T extends string>(value: unknown, name: string, choices: readonly T[]): T {
  if (value === undefined) return choices[0];
  if (choices.includes(value as T)) return value as T;
  throw (typeof value === 'string' ? outOfRange : wrongType)(name, `one of '${choices.join("', '")}'`, value);
}

export const checkFit = (value: unknown): Fit => checkChoice(value, 'options.fit', FITS);

export const checkRelativeTo = (value: unknown): Element | undefined =>
  value === undefined ? value : checkElement(value, 'options.relativeTo');

/** The element's own choice of fit, or else `fit`. */
export const fitOf = (element: Element, fit: Fit): Fit =>
  checkChoice(
    element.getAttribute('data-circlide-fit')?.trim().toLowerCase() || fit,
    `data-circlide-fit on <${element.localName}>`,
    FITS,
  );
