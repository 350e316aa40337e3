import { compose, IDENTITY, invert, type Matrix } from '../../geometry/matrix.js';
import { boxesOf, type PageBox, svgMatrixOf } from '../measure/boxes.js';
import { looksInside, type Fit } from '../measure/figures.js';
import { fontsStateOf, typeSettings } from '../measure/font.js';
import {
  childrenOf,
  isElement,
  isInSvg,
  isRendered,
  isVisible,
  parentOf,
  remembered,
  styleOf,
} from '../measure/page.js';
import { stampOf } from '../measure/pixels.js';
import { originalOf } from '../measure/svg-use.js';
import { fillBoxOf, isPainted, paintOf } from '../measure/svg.js';
import { textBoxes } from '../measure/text.js';

const SVG_PROPERTIES = 'd rx ry fill-rule stroke-width stroke-linecap stroke-linejoin stroke-miterlimit vector-effect';

/** The styles by which an element and its ancestors shape or cut it. */
const outlineStyleOf = remembered((element): string => {
  const style = styleOf(element);
  const { overflow, clipPath, clip, contain, position } = style;
  const parent = parentOf(element);
  const corners = overflow === 'visible' ? '' : style.borderRadius + style.borderWidth;
  return (parent ? outlineStyleOf(parent) : '') + overflow + corners + clipPath + clip + contain + position;
});

/** Tenths of a pixel. The odd offset keeps round lengths away from where float noise would tip them over. */
const tenths = (length: number): number => Math.floor(10 * length + 0.37);

/** The boxes of an element, or in a drawing the one round its geometry. */
function ownBoxesOf(element: Element): PageBox[] {
  if (!isInSvg(element)) return boxesOf(element);
  return element.getBBox ? [fillBoxOf(element.getBBox(), svgMatrixOf(element))] : [];
}

/** Where an element is and how it is turned, as a map to the viewport that neither scales nor mirrors. */
export function poseOf(element: Element): Matrix {
  const [a, b, , , x, y] = ownBoxesOf(element)[0]?.matrix ?? IDENTITY;
  const length = Math.hypot(a, b);
  return length ? [a / length, b / length, -b / length, a / length, x, y] : IDENTITY;
}

/**
 * Text that changes whenever the element's shape does, but not when it merely moves or turns. It costs a fraction of
 * measuring. `visited` is told of every element that goes into it.
 */
export function fingerprintOf(root: Element, fit: Fit, visited: (element: Element) => void): string {
  if (!isRendered(root)) return 'nothing';
  const toRoot = invert(poseOf(root)) as Matrix;
  // Only upright letters are painted on whole pixels.
  const parts: unknown[] = [
    fit,
    fit === 'glyphs' && [fontsStateOf(root.ownerDocument.documentElement), toRoot[0] === 1],
  ];
  function addBox({ matrix, width, height }: PageBox): void {
    const [a, b, c, d, x, y] = compose(toRoot, matrix);
    // A line has no width or no height, but its stroke still scales.
    parts.push(
      [x, y, a * (width + 50), b * (width + 50), c * (height + 50), d * (height + 50), width, height].map(tenths),
    );
  }

  function visit(element: Element): void {
    visited(element);
    const style = styleOf(element);
    parts.push(isVisible(element), outlineStyleOf(element), style.borderRadius);
    if (fit === 'pixels') parts.push(stampOf(element));
    ownBoxesOf(element).forEach(addBox);
    if (isInSvg(element)) {
      const paint = paintOf(element);
      parts.push(
        isPainted(paint, 'fill'),
        isPainted(paint, 'stroke'),
        element.localName === 'use' && originalOf(element)?.outerHTML,
      );
      parts.push(SVG_PROPERTIES.split(' ').map((name) => style.getPropertyValue(name)));
      parts.push(
        element.getAttribute('d'),
        element.getAttribute('points'),
        element.getAttribute('x1'),
        element.getAttribute('y1'),
      );
    }
    if (!looksInside(element, fit) || style.display === 'none') return;
    if (fit === 'glyphs')
      parts.push(Object.values(typeSettings(style)), style.textTransform, style.webkitTextStrokeWidth);
    for (const child of childrenOf(element)) {
      if (isElement(child)) visit(child);
      else if (child.nodeType === Node.TEXT_NODE && fit !== 'box') {
        parts.push(child.nodeValue);
        textBoxes(child as Text, element).forEach(addBox);
      }
    }
  }
  visit(root);
  return parts.join();
}
