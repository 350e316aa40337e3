import type { Vec } from '../../shapes/types.js';
import { allFour, type Sides } from '../../geometry/figure.js';

/** Splits a value at each `separator` that is outside brackets. */
export function split(value: string, separator = ' '): string[] {
  const parts = [''];
  let depth = 0;
  for (const character of value) {
    if (character === '(') depth++;
    if (character === ')') depth--;
    if (character === separator && !depth) parts.push('');
    else parts[parts.length - 1] += character;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

/** A computed length in pixels. Percentages are of `whole`, and a keyword is 0. */
export function pixels(value: string, whole = 0): number {
  const absolute = value.replace(/([\d.]+(e[+-]?\d+)?)%/g, (_, percent) => `${(percent * whole) / 100}px`);
  // The matrix parser is the one way to have the browser work out calc(), min() and the like without an element.
  const length = absolute.includes('(') ? new DOMMatrix(`translate(${absolute})`).e : parseFloat(absolute);
  return Math.min(length, 1e30) || 0;
}

/** Reads the syntax of `border-radius`. The radii may still be too large for the box. */
export function parseRadii(value: string, width: number, height: number): Vec[] {
  // WebKit reports an infinite radius without its calc().
  const [across, down = across] = split(value.replace(/infinity \* 1px/g, '1e9px') || '0', '/').map((half) =>
    allFour(split(half)),
  );
  return across.map((x, corner) => ({ x: pixels(x, width), y: pixels(down[corner], height) }));
}

/** Adds up properties such as `padding-*`, side by side. */
export const sumSides = (style: CSSStyleDeclaration, ...patterns: string[]): Sides =>
  ['top', 'right', 'bottom', 'left'].map((side) =>
    patterns.reduce((sum, pattern) => sum + pixels(style.getPropertyValue(pattern.replace('*', side))), 0),
  );

export const BORDER = 'border-*-width';
export const PADDING = 'padding-*';

/** Whether a property is known to this browser and is not `none`. */
export const isSet = (value: string | undefined): boolean => !!value && value !== 'none';

/** A computed colour gives its alpha last, unless that is 1. */
export const isTransparent = (color: string): boolean => /(^rgba[^)]*,|\/) 0\)$/.test(color);
