// The shape of an element's body.

import { boundsOf, type Figure, toShape } from '../../geometry/figure.js';
import { convexOf } from '../../geometry/hull.js';
import { intersect } from '../../geometry/intersect.js';
import { compose, type Matrix, translation } from '../../geometry/matrix.js';
import { areaOf, mapRings, type Ring, simplify } from '../../geometry/rings.js';
import { filledRingsOf } from '../../geometry/shape-rings.js';
import type { Polygon, Shape } from '../../shapes/types.js';
import { fitOf } from '../check.js';
import { figuresOf, type Fit } from '../measure/figures.js';
import { fontsStateOf, typeSettings } from '../measure/font.js';
import { styleOf } from '../measure/page.js';
import { paintsBox, pictureOf } from '../measure/pictures.js';
import { stampOf } from '../measure/pixels.js';
import { isOurs } from '../splitting/tags.js';

/** px. How far an outline may be simplified if it is of letters or a drawing, and otherwise. */
const LOOSE = 0.45;
const TIGHT = 0.04;

/** px². Smaller islands and holes would cost more than they show. */
const SPECK = 1.5;

/** A more intricate outline, as of a paragraph's letters, gives way to its convex hull. */
const MAX_POINTS = 3000;

/** `isOptional` is set for a picture that nobody chose `'pixels'` for. */
export type BodyFit = { fit: Fit; isOptional?: boolean };

export function bodyFitOf(element: Element, given: Fit | undefined): BodyFit {
  const chosen = fitOf(element, given);
  if (chosen) return { fit: chosen };
  if (isOurs(element)) return { fit: 'glyphs' };
  const picture = pictureOf(element);
  return picture && !paintsBox(picture) ? { fit: 'pixels', isOptional: true } : { fit: 'box' };
}

/** Text that changes when what an element shows may have changed its shape. */
export function contentKeyOf(element: Element, { fit }: BodyFit): string {
  if (fit === 'box') return '';
  const picture = fit === 'pixels' && pictureOf(element);
  if (picture) return picture.localName === 'svg' ? picture.innerHTML : stampOf(picture);
  const fonts = fontsStateOf(element.ownerDocument.documentElement);
  return [element.textContent, Object.values(typeSettings(styleOf(element))), fonts].join();
}

/** The outline of the union, in few points. A lone circle or box stays exact. */
function simplified(shape: Shape, tolerance: number): Shape | undefined {
  if (!('length' in shape) && !('points' in shape)) return shape;
  const isWorthIt = (ring: Ring): boolean => Math.abs(areaOf(ring)) > SPECK;
  const islands = intersect([{ rings: filledRingsOf(shape) }]).flatMap((island) => {
    const [points, ...holes] = [island.points, ...island.holes].map((ring) => simplify(ring, tolerance));
    return isWorthIt(points) ? { points, holes: holes.filter(isWorthIt) } : [];
  });
  const { length } = islands.flatMap(({ points, holes }) => [points, ...holes]).flat();
  if (length === 0 || length > MAX_POINTS) return convexOf(shape);
  return islands.length > 1 ? islands : islands[0];
}

const MAX_REMEMBERED_SHAPES = 500;
const letterShapes = new Map<string, Polygon[]>();

/** Like letters share their points, so each outline is simplified once, and split into pieces once. */
function letterShapeOf(element: Element, figures: Figure[], view: Matrix): Shape | undefined {
  const rings = figures.flatMap(({ rings }) => mapRings(rings, view));
  if (!rings.length) return undefined;
  const [[{ x, y }]] = rings;
  const own = mapRings(rings, translation(-x, -y));
  const key = [
    element.textContent,
    styleOf(element).font,
    own.map(({ length }) => length),
    boundsOf(own).map((side) => side.toFixed(1)),
  ].join();
  if (!letterShapes.has(key)) {
    if (letterShapes.size >= MAX_REMEMBERED_SHAPES) letterShapes.clear();
    const shape = toShape(figures, [], compose(translation(-x, -y), view));
    letterShapes.set(key, [(shape && simplified(shape, LOOSE)) ?? []].flat() as Polygon[]);
  }
  const islands = letterShapes.get(key)?.map((island) => ({ ...island, x, y })) ?? [];
  return islands.length > 1 ? islands : islands[0];
}

export function bodyShapeOf(element: Element, { fit, isOptional }: BodyFit, view: Matrix): Shape | undefined {
  const figures = figuresOf(element, fit, isOptional);
  if (fit === 'glyphs' && isOurs(element) && !figures.some(({ box }) => box))
    return letterShapeOf(element, figures, view);
  const shape = toShape(figures, [], view);
  const isDrawn = fit === 'glyphs' || (fit === 'pixels' && pictureOf(element)?.localName === 'svg');
  return shape && simplified(shape, isDrawn ? LOOSE : TIGHT);
}
