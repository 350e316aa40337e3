import { boxFigure, fitRadii, insetBox, type Box, type Figure, type Sides } from '../../geometry/figure.js';
import { boxesOf, frameOf } from './boxes.js';
import { basicShapeFigure } from './clip-path.js';
import { BORDER, isSet, PADDING, parseRadii, pixels, split, sumSides } from './css.js';
import { isInline, isInSvg, isRowOrGroup, paintParentOf, remembered, styleOf } from './page.js';
import { svgReferenceBox } from './svg.js';

/** A figure outside which nothing shows, and the element that it moves with. */
export type Clip = Figure & { owner: Element };

/** Further than any page reaches, in pixels. */
const FAR = 1e8;

/** The border box moved in by `sides`, its corners keeping their centres. */
function innerFigure(element: Element, box: Box, sides: Sides, rounded = true): Figure {
  const { width, height } = box;
  const radii = fitRadii(parseRadii(rounded ? styleOf(element).borderRadius : '', width, height), width, height);
  return boxFigure(
    insetBox(box, sides),
    radii.map(({ x, y }, corner) => ({
      x: x && Math.max(0, x - sides[corner % 3 ? 1 : 3]),
      y: y && Math.max(0, y - sides[corner > 1 ? 2 : 0]),
    })),
  );
}

/** What a picture is cut to. */
export const contentClipOf = (element: Element): Figure =>
  innerFigure(element, boxesOf(element)[0], sumSides(styleOf(element), BORDER, PADDING));

/** How far inside the border box the box is that a keyword such as `content-box` names. */
function insetsOf(style: CSSStyleDeclaration, keyword: string): Sides {
  if (keyword.includes('margin')) return sumSides(style, 'margin-*').map((side) => -side);
  return sumSides(
    style,
    ...(/content|fill/.test(keyword) ? [BORDER, PADDING] : /padding/.test(keyword) ? [BORDER] : []),
  );
}

function clipPathFigure(element: Element): Figure | undefined {
  const style = styleOf(element);
  const { clipPath } = style;
  if (!isSet(clipPath)) return undefined;
  const reference = /(\w+)-box$/.exec(clipPath)?.[1] ?? '';
  if (isInSvg(element)) return basicShapeFigure(clipPath, svgReferenceBox(element, reference));
  const [box] = boxesOf(element);
  if (!box || box.rough) return undefined;
  const sides = insetsOf(style, reference);
  return clipPath.includes('(') ? basicShapeFigure(clipPath, insetBox(box, sides)) : innerFigure(element, box, sides);
}

/** The old `clip` property, which still hides text meant for screen readers. */
function clipRectFigure(element: Element): Figure | undefined {
  const style = styleOf(element);
  const box = style.clip.startsWith('rect') && /absolute|fixed/.test(style.position) && boxesOf(element)[0];
  if (!box) return undefined;
  const [top, right, bottom, left] = split(style.clip.slice(5, -1), ',').map(parseFloat);
  return boxFigure(
    insetBox(
      box,
      [top, box.width - right, box.height - bottom, left].map((side) => side || 0),
    ),
  );
}

function overflowFigure(element: Element): Figure | undefined {
  const style = styleOf(element);
  const contained = /paint|strict|content/.test(style.contain) || style.contentVisibility === 'auto';
  if ((style.overflow === 'visible' && !contained) || isInSvg(element) || isInline(element)) return undefined;
  // The root's overflow belongs to the viewport, and so does the body's if the root has none.
  const { documentElement: root, body } = element.ownerDocument;
  if (element === root || (element === body && styleOf(root).overflow === 'visible')) return undefined;
  const [box, broken] = boxesOf(element);
  if (!box || broken || isRowOrGroup(element)) return undefined;
  const open = [style.overflowY, style.overflowX].map((overflow) => overflow === 'visible' && !contained);
  let edge = /auto|scroll|hidden/.test(style.overflow) ? '' : (style.overflowClipMargin ?? '');
  // Browsers that have clip margins end a drawing at its content box. WebKit paints it over the padding.
  if (element.localName === 'svg' && style.overflowClipMargin) edge = 'content-box';
  const [, keyword, margin] = /(\w+-box)?(.*)/.exec(edge) ?? [];
  const sides = (keyword ? insetsOf(style, keyword) : frameOf(element)).map((side, index) =>
    open[index % 2] ? -FAR : side - pixels(margin),
  );
  return innerFigure(element, box, sides, !box.rough && !open.includes(true));
}

const ownedBy = (owner: Element, ...figures: (Figure | undefined)[]): Clip[] =>
  figures.flatMap((figure) => (figure ? { ...figure, owner } : []));

/** What cuts the element itself and everything in it. */
export const ownClipsOf = remembered((element) => ownedBy(element, clipPathFigure(element), clipRectFigure(element)));

const overflowClipsOf = remembered((element) => ownedBy(element, overflowFigure(element)));

/** Any of these, set or named in `will-change`, makes an element the containing block of all that is in it. */
const CONTAINING = ['transform', 'translate', 'rotate', 'scale', 'perspective', 'filter', 'backdrop-filter'];

/** Whether it is the containing block even of what is `position: fixed`. */
const holdsFixed = remembered((element) => {
  const style = styleOf(element);
  const changing = split(style.willChange, ',');
  return (
    CONTAINING.some((name) => isSet(style.getPropertyValue(name)) || changing.includes(name)) ||
    /paint|layout|strict|content/.test(style.contain) ||
    style.contentVisibility === 'auto'
  );
});

/** What `parent` and its ancestors cut off a child with this `position`, which may escape their overflow. */
export function clipsWithin(parent: Element | undefined, position = 'static'): Clip[] {
  const clips = [];
  for (let node = parent; node; node = paintParentOf(node)) {
    const style = styleOf(node);
    if (style.display === 'contents') continue;
    clips.push(...ownClipsOf(node));
    const escapes = position === 'fixed' || (position === 'absolute' && style.position === 'static');
    if (escapes && !holdsFixed(node)) continue;
    clips.push(...overflowClipsOf(node));
    position = style.position;
  }
  return clips;
}

const ancestorClipsOf = remembered((element) => clipsWithin(paintParentOf(element), styleOf(element).position));

/**
 * What its ancestors cut off the element, apart from those that cut `relativeTo` too. Where a canvas scrolls out of
 * sight together with an element, the element must go on holding its balls.
 */
export function clipsAround(element: Element, relativeTo?: Element): Clip[] {
  const shared = relativeTo ? ancestorClipsOf(relativeTo) : [];
  return ancestorClipsOf(element).filter((clip) => !shared.includes(clip));
}
