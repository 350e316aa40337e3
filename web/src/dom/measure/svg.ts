import { allFour, boxFigure, insetBox, type Box, type Figure } from '../../geometry/figure.js';
import { compose, IDENTITY, magnification, translation, type Matrix } from '../../geometry/matrix.js';
import { flattenPath, type Subpath } from '../../geometry/path-data.js';
import { FLATNESS, mapRing, mapRings } from '../../geometry/rings.js';
import { strokeRings } from '../../geometry/stroke.js';
import type { Rect, Vec } from '../../shapes/types.js';
import { svgMatrixOf } from './boxes.js';
import { isSet, isTransparent, pixels } from './css.js';
import { styleOf } from './page.js';
import { oldZoomOf, zoomOf } from './placement.js';

/** The size that percentages in a drawing refer to. */
function viewportOf(element: SVGGraphicsElement): { width: number; height: number } {
  const { viewBox, width, height } = element.ownerSVGElement as SVGSVGElement;
  return viewBox.animVal?.width ? viewBox.animVal : { width: width.animVal.value, height: height.animVal.value };
}

/** A computed length in user units. WebKit reports it divided by the zoom. */
function unitsOf(element: Element, value: string, whole: number): number {
  const zoom = oldZoomOf(element);
  return pixels(value, whole / zoom) * zoom;
}

/** With `vector-effect`, these styles decide what a shape paints. */
export const INHERITED = [
  'fill',
  'fill-opacity',
  'fill-rule',
  'stroke',
  'stroke-opacity',
  'stroke-width',
  'stroke-linecap',
  'stroke-linejoin',
  'stroke-miterlimit',
] as const;
export type Paint = Record<(typeof INHERITED)[number] | 'vector-effect', string>;

export const paintOf = (element: Element): Paint =>
  Object.fromEntries(
    [...INHERITED, 'vector-effect'].map((name) => [name, styleOf(element).getPropertyValue(name)]),
  ) as Paint;

/** Whether a fill or a stroke shows.  */
export const isPainted = (paint: Paint, part: 'fill' | 'stroke'): boolean =>
  isSet(paint[part]) && paint[`${part}-opacity`] !== '0' && !isTransparent(paint[part]);

function strokeWidthOf(element: SVGGraphicsElement, paint = paintOf(element)): number {
  if (!isSet(paint.stroke)) return 0;
  const { width, height } = viewportOf(element);
  return unitsOf(element, paint['stroke-width'], Math.hypot(width, height) / Math.SQRT2);
}

/** From the rectangle round an element's geometry, in its user units. */
export const fillBoxOf = ({ x, y, width, height }: Rect, matrix: Matrix): Box => ({
  matrix: compose(matrix, translation(x, y)),
  width,
  height,
});

/** The box that a `clip-path` is laid over; `name` is its keyword without "-box". */
export function svgReferenceBox(element: SVGGraphicsElement, name: string): Box {
  const matrix = svgMatrixOf(element);
  const { width, height } = viewportOf(element);
  if (name === 'view') return { matrix, width, height };
  const inset = /fill|content|padding/.test(name) ? 0 : -strokeWidthOf(element) / 2;
  return insetBox(fillBoxOf(element.getBBox(), matrix), allFour([inset]));
}

/** The corners of a `<rect>`, or of the box that a circle or an ellipse fills. */
function radiiOf(element: SVGGraphicsElement, box: Box): Vec[] {
  const radius = { x: box.width / 2, y: box.height / 2 };
  if (element.localName === 'rect') {
    const { width, height } = viewportOf(element);
    const [x, y] = (['rx', 'ry'] as const).map((name, axis) => {
      const value = styleOf(element)[name];
      if (value && value !== 'auto') return unitsOf(element, value, axis ? height : width);
      return element.hasAttribute(name) ? (element as SVGRectElement)[name].animVal.value : undefined;
    });
    radius.x = Math.min(radius.x, x ?? y ?? 0);
    radius.y = Math.min(radius.y, y ?? x ?? 0);
  }
  return allFour([radius]);
}

/** The path data of a line, polyline, polygon or path. */
function pathDataOf(element: SVGGraphicsElement): string {
  const { localName } = element;
  if (localName === 'path')
    return styleOf(element).getPropertyValue('d').split('"')[1] ?? element.getAttribute('d') ?? '';
  if (localName === 'line') {
    const { x1, y1, x2, y2 } = element as SVGLineElement;
    return `M${[x1, y1, x2, y2].map((length) => length.animVal.value).join()}`;
  }
  const points = [...(element as SVGPolygonElement).animatedPoints].map(({ x, y }) => `${x} ${y}`);
  return `M${points.join()}${localName === 'polygon' ? 'z' : ''}`;
}

/** The fill and the stroke of one element of a drawing. One that is no shape, such as an image, gives its box. */
export function svgFigures(element: SVGGraphicsElement): Figure[] {
  if (element.localName === 'use') return [boxFigure(svgReferenceBox(element, 'stroke'))];
  const [matrix, bounds] = [svgMatrixOf(element), element.getBBox()];
  return 'getTotalLength' in element
    ? paintedFigures(element, matrix, bounds, paintOf(element))
    : [boxFigure(fillBoxOf(bounds, matrix))];
}

export function paintedFigures(element: SVGGraphicsElement, matrix: Matrix, bounds: Rect, paint: Paint): Figure[] {
  const box = fillBoxOf(bounds, matrix);
  const scale = magnification(matrix);
  const strokeWidth = strokeWidthOf(element, paint);
  // A wide stroke magnifies the error in a chord's direction.
  const tolerance = FLATNESS / scale / (1 + Math.min(strokeWidth * scale, 100) / 4);
  let fill: Figure;
  let subpaths: Subpath[];
  if (/rect|circle|ellipse/.test(element.localName)) {
    if (!box.width || !box.height) return [];
    const radii = radiiOf(element, box);
    fill = boxFigure(box, radii);
    subpaths = [{ points: boxFigure(fillBoxOf(bounds, IDENTITY), radii, tolerance).rings[0], closed: true }];
  } else {
    subpaths = flattenPath(pathDataOf(element), tolerance);
    fill = { rings: subpaths.map(({ points }) => mapRing(points, matrix)), evenOdd: paint['fill-rule'] === 'evenodd' };
  }

  const figures = isPainted(paint, 'fill') ? [fill] : [];
  if (strokeWidth && isPainted(paint, 'stroke')) {
    const unscaled = paint['vector-effect'] === 'non-scaling-stroke';
    const pen = {
      radius: (strokeWidth / 2) * (unscaled ? zoomOf(element) : 1),
      cap: paint['stroke-linecap'],
      join: paint['stroke-linejoin'],
      miterLimit: Number(paint['stroke-miterlimit']),
      tolerance: unscaled ? FLATNESS : tolerance,
    };
    const rings = subpaths.flatMap(({ points, closed }) =>
      strokeRings({ points: unscaled ? mapRing(points, matrix) : points, closed }, pen),
    );
    figures.push({ rings: unscaled ? rings : mapRings(rings, matrix) });
  }
  return figures;
}
