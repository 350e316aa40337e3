import { boxFigure, insetBox, SQUARE, type Box, type Figure, type Sides } from '../../geometry/figure.js';
import { apply, compose, IDENTITY, invert, scaling, translation, type Matrix } from '../../geometry/matrix.js';
import { BORDER, PADDING, parseRadii, pixels, sumSides } from './css.js';
import { fontHeightOf } from './font.js';
import {
  childrenOf,
  isElement,
  isInline,
  isInSvg,
  isRowOrGroup,
  isVisible,
  parentOf,
  remembered,
  styleOf,
} from './page.js';
import { linearOf, oldZoomOf, userSpaceOf, zoomOf } from './placement.js';

/** `rough` marks a bounding rectangle that stands in for a box whose transform is not followed. */
export type PageBox = Box & { rough?: boolean };

/** What turns the element's client rectangles into viewport pixels. Some browsers divide them by the zoom. */
export const rectScaleOf = remembered((element): number => {
  const zoom = oldZoomOf(element);
  if (zoom === 1) return 1;
  const { offsetWidth, offsetHeight } = element as HTMLElement;
  const [a, , c] = linearOf(element) ?? scaling(zoom);
  const ratio = (Math.abs(a) * offsetWidth + Math.abs(c) * offsetHeight) / element.getBoundingClientRect().width;
  const parent = parentOf(element);
  if (ratio) return Math.abs(ratio - zoom) < Math.abs(ratio - 1) ? zoom : 1;
  return parent && zoomOf(parent) !== 1 && rectScaleOf(parent) === 1 ? 1 : zoom;
});

/**
 * The box of `element`, or of some of its text, that has this bounding rectangle. A box of w by h is bounded by
 * |a| w + |c| h across and |b| w + |d| h down. Near 45 degrees the two say the same thing, and `heightOf` is asked.
 */
export function boxWithin(
  rect: DOMRect,
  element: Element,
  heightOf: (element: Element) => number,
  rough = false,
): PageBox {
  const linear = rough ? undefined : linearOf(element);
  const [a, b, c, d] = (linear ?? IDENTITY).map(Math.abs);
  const scale = rectScaleOf(element);
  const across = rect.width * scale;
  const down = rect.height * scale;
  const solvable = Math.abs(a * d - b * c) > 0.05 * (a * d + b * c);
  const height = Math.max(0, solvable ? (a * down - b * across) / (a * d - b * c) : heightOf(element));
  const width = Math.max(0, (b || c ? (across + down - (c + d) * height) / (a + b) : across / a) || 0);
  const half = apply(linear ?? IDENTITY, width / 2, height / 2);
  const corner = translation(rect.x * scale + (across / 2 - half.x), rect.y * scale + (down / 2 - half.y));
  return { matrix: compose(corner, linear ?? IDENTITY), width, height, rough: !linear };
}

const borderOf = remembered((element) => sumSides(styleOf(element), BORDER));
export const paddingOf = remembered((element) => sumSides(styleOf(element), PADDING));

/** A side of the border box before any transform, with the fraction that `offsetWidth` and its twin round away. */
export function layoutSizeOf(element: Element, side: 'width' | 'height'): number {
  const style = styleOf(element);
  const padding = paddingOf(element);
  const [top, right, bottom, left] = borderOf(element).map((width, index) => width + padding[index]);
  const frame = side === 'width' ? left + right : top + bottom;
  if (side === 'height' && isInline(element)) return fontHeightOf(element) + frame;
  const size = pixels(style[side]) + (style.boxSizing === 'border-box' ? 0 : frame);
  const missing = (element as HTMLElement)[side === 'width' ? 'offsetWidth' : 'offsetHeight'] - size;
  return Math.abs(missing) > 1 ? size + Math.round(missing) : size;
}

export const layoutHeightOf = (element: Element): number => layoutSizeOf(element, 'height');

/** The border box: in several pieces where it breaks across lines or columns, and none if it is not laid out. */
export const boxesOf = remembered((element): PageBox[] =>
  [...element.getClientRects()].map((rect, _, rects) => {
    const box = boxWithin(rect, element, layoutHeightOf);
    const { offsetWidth, offsetHeight } = element as HTMLElement;
    // A size that disagrees with the layout betrays a transform that could not be read, such as a motion path's.
    const error = Math.max(Math.abs(box.width - offsetWidth), Math.abs(box.height - offsetHeight));
    const misread = rects.length === 1 && !isInline(element) && error > 2 + 1 / zoomOf(element);
    return misread ? boxWithin(rect, element, layoutHeightOf, true) : box;
  }),
);

/** The blocks that break an inline element apart, as the card inside a link does. */
export function blocksIn(element: Element): Element[] {
  if (!isInline(element) && styleOf(element).display !== 'contents') return [];
  return childrenOf(element)
    .filter(isElement)
    .flatMap((child) => {
      const { display, position, float } = styleOf(child);
      const isBlock =
        /^(block|flex|grid|table|list-item|flow-root)$/.test(display) &&
        float === 'none' &&
        !/absolute|fixed/.test(position);
      return isBlock ? child : blocksIn(child);
    });
}

/** Whether a box spans the height of another's middle. */
function spans(box: Box, other: Box): boolean {
  const middle = apply(other.matrix, other.width / 2, other.height / 2);
  const { y } = apply(invert(box.matrix) ?? IDENTITY, middle.x, middle.y);
  return y > 0 && y < box.height;
}

/** The painted border box, with its rounded corners. Round a block, an inline element reports a box that it does not paint. */
export function borderFigures(element: Element): Figure[] {
  const style = styleOf(element);
  const boxes = boxesOf(element);
  const cloned = [style.boxDecorationBreak, style.getPropertyValue('-webkit-box-decoration-break')].includes('clone');
  const blocks = blocksIn(element);
  const own = boxes.flatMap((box, index) => {
    if (!box.width || !box.height || blocks.flatMap(boxesOf).some((block) => spans(box, block))) return [];
    const radii = parseRadii(box.rough || isRowOrGroup(element) ? '' : style.borderRadius, box.width, box.height);
    if (cloned || boxes.length === 1) return boxFigure(box, radii);
    // Corners are square where the box is broken. The side that it starts on is counted clockwise from the top.
    const vertical = style.writingMode !== 'horizontal-tb';
    const lineStart = (vertical ? 0 : 3) + (style.direction === 'rtl' ? 2 : 0);
    const start = isInline(element) ? lineStart : !vertical ? 0 : style.writingMode.endsWith('rl') ? 1 : 3;
    const isWhole = (corner: number) => index === ((corner + 8 - start) % 4 < 2 ? 0 : boxes.length - 1);
    return boxFigure(
      box,
      radii.map((radius, corner) => (isWhole(corner) ? radius : SQUARE)),
    );
  });
  return [...own, ...blocks.filter(isVisible).flatMap(borderFigures)];
}

/** How much of each side the border and any scroll bar take. */
export function frameOf(element: Element): Sides {
  const scrolls = /auto|scroll/.test(styleOf(element).overflow) && element !== element.ownerDocument.scrollingElement;
  if (!scrolls) return borderOf(element);
  const [top, right, bottom, left] = borderOf(element);
  const { offsetWidth, offsetHeight, clientWidth, clientHeight, clientLeft } = element as HTMLElement;
  // The client sizes are rounded, so a small difference is no scroll bar.
  const bar = (size: number): number => (size > 2 ? size : 0);
  const leftBar = bar(clientLeft - left);
  const rightBar = bar(offsetWidth - clientWidth - left - right - leftBar);
  return [top, right + rightBar, bottom + bar(offsetHeight - clientHeight - top - bottom), left + leftBar];
}

export const contentBoxOf = remembered((element): Box | undefined => {
  const [box] = boxesOf(element);
  return box && insetBox(insetBox(box, frameOf(element)), paddingOf(element));
});

/** The map from the user units of an element in a drawing to the viewport. */
export function svgMatrixOf(element: SVGGraphicsElement): Matrix {
  const [matrix, svg] = userSpaceOf(element);
  return compose((svg && contentBoxOf(svg)?.matrix) ?? IDENTITY, matrix);
}

/** The map from the viewport to the element's content box. Undefined if it has none. */
export function viewFrom(element: Element | undefined): Matrix | undefined {
  if (!element) return IDENTITY;
  const matrix = isInSvg(element) ? svgMatrixOf(element) : contentBoxOf(element)?.matrix;
  return matrix && invert(matrix);
}
