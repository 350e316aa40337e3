import type { Shape } from '../shapes/types.js';
import { checkOptions } from '../world/option-names.js';
import { checkElement, checkFit, checkRelativeTo, fitOf } from './check.js';
import { toShape } from '../geometry/figure.js';
import { viewFrom } from './measure/boxes.js';
import { clipsAround } from './measure/clips.js';
import { figuresOf, type Fit } from './measure/figures.js';
import { startReading } from './measure/page.js';

export type ShapeOptions = {
  /** Gives coordinates in this element's content box, in its own CSS pixels, instead of the viewport's. */
  relativeTo?: Element;
  /** `'box'` by default, but for `attach` that depends on the element. An element's own `data-circlide-fit` attribute wins. */
  fit?: Fit;
};

/**
 * The shape that people see of an element: with its rounded corners, transforms and clipping. A hidden or detached
 * element gives `[]`. Which kinds of shape come back is not promised.
 */
export function shapeOf(element: Element, options?: ShapeOptions): Shape {
  checkElement(element, 'element');
  checkOptions(options, 'options');
  const relativeTo = checkRelativeTo(options?.relativeTo);
  const fit = fitOf(element, checkFit(options?.fit));
  startReading();
  const figures = figuresOf(element, fit);
  if (!figures.length) return [];
  const view = viewFrom(relativeTo);
  if (!view || (relativeTo && relativeTo.ownerDocument !== element.ownerDocument)) {
    throw new RangeError(
      'options.relativeTo has no box to measure from: it is hidden, detached or in another document',
    );
  }
  return toShape(figures, clipsAround(element, relativeTo), view) ?? [];
}
