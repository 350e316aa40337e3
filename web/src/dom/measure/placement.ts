import { apply, compose, IDENTITY, sameLinearPart, scaling, translation, type Matrix } from '../../geometry/matrix.js';
import { isSet, pixels, split } from './css.js';
import { isInline, isInSvg, paintParentOf, parentOf, remembered, styleOf } from './page.js';

const AXES: Partial<Record<string, string>> = { x: '1,0,0', y: '0,1,0', z: '0,0,1', '': '0,0,1' };

/** The product of `zoom` on the element and its ancestors. */
export const zoomOf = remembered((element): number => {
  const parent = parentOf(element);
  return element.currentCSSZoom ?? (Number(styleOf(element).zoom) || 1) * (parent ? zoomOf(parent) : 1);
});

/** The zoom, in a browser from before `zoom` was a standard. Those divide some of what they report by it. */
export const oldZoomOf = (element: Element): number => ('currentCSSZoom' in element ? 1 : zoomOf(element));

/** `rotate`, `scale` and `transform` together. Shifts and origins are left out: the element's place is measured. */
function ownTransform(element: Element): DOMMatrix | undefined {
  const style = styleOf(element);
  const { rotate, scale, transform } = style;
  let list = '';
  if (isSet(rotate)) {
    const axis = split(rotate);
    const angle = axis.pop();
    list += `rotate3d(${AXES[axis.join()] ?? axis.join()},${angle}) `;
  }
  if (isSet(scale)) list += `scale(${split(scale).slice(0, 2).join()}) `;
  if (isSet(transform)) list += transform;
  return list && style.display !== 'contents' && (isInSvg(element) || !isInline(element))
    ? new DOMMatrix(list)
    : undefined;
}

export const fromDom = (m: DOMMatrix | null | undefined): Matrix => (m ? [m.a, m.b, m.c, m.d, m.e, m.f] : scaling(0));

/**
 * How far an element of a drawing is painted from where `getScreenCTM` puts it. Under `transform-box: fill-box`,
 * Firefox paints with an origin measured from that box's corner, but reports one measured from (0, 0).
 */
const slipOf = remembered((element): Matrix => {
  if (!isInSvg(element)) return IDENTITY;
  const parent = parentOf(element) as SVGGraphicsElement;
  const { transformBox, transformOrigin, translate } = styleOf(element);
  if (!/fill|content/.test(transformBox) || !element.getBBox) return slipOf(parent);
  const box = element.getBBox();
  const [own, outer] = [element, parent].map((node) => fromDom(node.getScreenCTM?.()));
  const [x, y] = split(transformOrigin).map(parseFloat);
  const [dx, dy = ''] = split(translate ?? 'none');
  const { e = 0, f = 0 } = ownTransform(element) ?? {};
  const slipAt = (x: number, y: number): Matrix => {
    const to = apply(outer, x + e + pixels(dx, box.width), y + f + pixels(dy, box.height));
    const from = apply(own, x, y);
    return translation(to.x - from.x, to.y - from.y);
  };
  // Only shifts move a transform's origin, which shows where the browser has put it.
  const reported = slipAt(x, y);
  return Math.hypot(reported[4], reported[5]) < 0.05
    ? compose(slipOf(parent), slipAt(box.x + x, box.y + y))
    : slipOf(parent);
});

/**
 * The map from the user units of an element in a drawing, and the `<svg>` whose content box it leads to. With no
 * `<svg>` it leads to the viewport. WebKit leaves CSS transforms out of `getScreenCTM`, so that is relied on only when
 * it is seen to hold some, or when `getCTM` would stop at a nested `<svg>`.
 */
export function userSpaceOf(element: SVGGraphicsElement): [Matrix, Element?] {
  const svg = element.ownerSVGElement as SVGSVGElement;
  const isBare = !svg.ownerSVGElement && sameLinearPart(fromDom(svg.getScreenCTM()), fromDom(svg.getCTM()));
  const matrix = compose(slipOf(element), fromDom(isBare ? element.getCTM?.() : element.getScreenCTM?.()));
  return [matrix, isBare ? svg : undefined];
}

/**
 * How the element's own pixels are turned, scaled and skewed on their way to the viewport, without any shift.
 * Undefined in a 3D scene, which no affine map describes.
 */
export const linearOf = remembered((element): Matrix | undefined => {
  if (isInSvg(element)) {
    const [[a, b, c, d], svg] = userSpaceOf(element);
    const outer = linearOf(element.ownerSVGElement as Element);
    return outer && compose(svg ? outer : IDENTITY, [a, b, c, d, 0, 0]);
  }
  const parent = paintParentOf(element);
  const outer = parent ? linearOf(parent) : IDENTITY;
  const zoomed = outer && compose(outer, scaling(zoomOf(element) / (parent ? zoomOf(parent) : 1)));
  const own = ownTransform(element);
  if (!zoomed || !own) return zoomed;
  const around = parent && styleOf(parent);
  const tilted = Math.hypot(own.m13, own.m23) > 1e-6;
  const inScene = tilted && around && (isSet(around.perspective) || around.transformStyle === 'preserve-3d');
  if (inScene || Math.hypot(own.m14, own.m24) > 1e-9) return undefined;
  return compose(zoomed, [own.a, own.b, own.c, own.d, 0, 0]);
});
