// A `<use>` paints a copy that scripts cannot reach, and its original is seldom rendered. So the copy is worked out
// from the original's attributes and styles.

import type { Figure } from '../../geometry/figure.js';
import { compose, IDENTITY, type Matrix, translation } from '../../geometry/matrix.js';
import { childrenOf, isElement, parentOf, styleOf } from './page.js';
import { fromDom } from './placement.js';
import { INHERITED, type Paint, paintedFigures, paintOf } from './svg.js';

/** Further than this, a `<use>` must refer to itself. */
const MAX_DEPTH = 32;

/** Null if it is in another file. */
export function originalOf(use: Element): Element | null {
  const reference = (use as SVGUseElement).href.baseVal;
  return reference.startsWith('#') ? (use.getRootNode() as Document).getElementById(reference.slice(1)) : null;
}

/** The copy inherits from the `<use>`, except what is set on the original. A value unlike its parent's must be. */
function paintIn(original: SVGElement, inherited: Paint): Paint {
  const [style, around] = [original, parentOf(original) as Element].map(styleOf);
  const paint = { ...inherited, 'vector-effect': style.getPropertyValue('vector-effect') };
  for (const name of INHERITED) {
    const value = style.getPropertyValue(name);
    const declared = original.style.getPropertyValue(name) || original.getAttribute(name);
    if (declared ? declared !== 'inherit' : value !== around.getPropertyValue(name)) paint[name] = value;
  }
  return paint;
}

/** From the `viewBox` of a `<symbol>` or `<svg>` to the room that the `<use>` gives it. */
function fitted({ viewBox, preserveAspectRatio }: SVGSymbolElement, use: SVGUseElement): Matrix {
  const box = viewBox.baseVal as DOMRect | null;
  if (!box?.width || !box.height) return IDENTITY;
  const { viewBox: outer, width, height } = use.ownerSVGElement as SVGSVGElement;
  const room = outer.baseVal?.width ? outer.baseVal : { width: width.baseVal.value, height: height.baseVal.value };
  const [across, down] = (['width', 'height'] as const).map((side) =>
    use.hasAttribute(side) ? use[side].baseVal.value : room[side],
  );
  // The alignments count from 2, first along x and then along y. 1 is none, and a `meetOrSlice` of 2 is slice.
  const { align, meetOrSlice } = preserveAspectRatio.baseVal;
  let scales = [across / box.width, down / box.height];
  if (align > 1) scales = scales.map(() => Math[meetOrSlice === 2 ? 'max' : 'min'](...scales));
  const [alongX, alongY] = align > 1 ? [((align - 2) % 3) / 2, Math.floor((align - 2) / 3) / 2] : [0, 0];
  const [x, y] = scales;
  return [x, 0, 0, y, (across - box.width * x) * alongX - box.x * x, (down - box.height * y) * alongY - box.y * y];
}

function boxOf(shape: Element) {
  const length = (name: string): number =>
    (shape as unknown as Record<string, SVGAnimatedLength | undefined>)[name]?.baseVal.value ?? 0;
  if (shape.localName === 'rect')
    return { x: length('x'), y: length('y'), width: length('width'), height: length('height') };
  const [rx, ry] = [length('r') || length('rx'), length('r') || length('ry')];
  return { x: length('cx') - rx, y: length('cy') - ry, width: 2 * rx, height: 2 * ry };
}

function copyFigures(original: Element, use: SVGUseElement, outer: Matrix, inherited: Paint, depth: number): Figure[] {
  const { localName, transform } = original as Partial<SVGGraphicsElement>;
  const isViewport = localName === 'symbol' || localName === 'svg';
  if (depth > MAX_DEPTH || (!isViewport && (!transform || styleOf(original).display === 'none'))) return [];
  const paint = paintIn(original as SVGElement, inherited);
  const matrix = isViewport
    ? compose(outer, fitted(original as SVGSymbolElement, use))
    : [...(transform?.baseVal ?? [])].reduce((all, item) => compose(all, fromDom(item.matrix)), outer);
  if (localName === 'use') return usedFigures(original, matrix, paint, depth + 1);
  if ('getTotalLength' in original)
    return paintedFigures(original as SVGGeometryElement, matrix, boxOf(original), paint);
  if (!isViewport && localName !== 'g' && localName !== 'a') return [];
  return childrenOf(original)
    .filter(isElement)
    .flatMap((child) => copyFigures(child, use, matrix, paint, depth + 1));
}

/** The shapes that a `<use>` paints, given the map from its user units. */
export function usedFigures(element: Element, matrix: Matrix, paint = paintOf(element), depth = 0): Figure[] {
  const use = element as SVGUseElement;
  const original = originalOf(use);
  return original
    ? copyFigures(original, use, compose(matrix, translation(use.x.baseVal.value, use.y.baseVal.value)), paint, depth)
    : [];
}
