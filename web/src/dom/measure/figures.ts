import type { Figure } from '../../geometry/figure.js';
import { borderFigures, svgMatrixOf } from './boxes.js';
import { clipsAround, clipsWithin, ownClipsOf } from './clips.js';
import { childrenOf, closest, isElement, isInSvg, isRendered, isVisible, styleOf } from './page.js';
import { linearOf } from './placement.js';
import { usedFigures } from './svg-use.js';
import { svgFigures } from './svg.js';
import { glyphFigures, lineFigures } from './text.js';

/** What of an element is solid: its painted border box, its lines of text, or the letters themselves. */
export type Fit = 'box' | 'text' | 'glyphs';

/** What is in these is not painted where it stands. */
const TEMPLATES = 'defs,symbol,clipPath,mask,marker,pattern';

/** Controls keep their text where it cannot be measured. */
const CONTROL = /^(input|textarea|select)$/;

const isSvgGroup = (element: Element): boolean => isInSvg(element) && /^(g|a|svg|switch)$/.test(element.localName);

/** Whether the element's shape is made from what is inside it. */
export const looksInside = (element: Element, fit: Fit): boolean =>
  fit === 'box' ? isSvgGroup(element) : !CONTROL.test(element.localName);

/** A `<use>` of something that cannot be followed, such as another file, stays a box. */
function drawnFigures(element: SVGGraphicsElement): Figure[] {
  const used = element.localName === 'use' ? usedFigures(element, svgMatrixOf(element)) : [];
  return used.length ? used : svgFigures(element);
}

/** What the element paints, before its ancestors cut anything off. */
export function figuresOf(root: Element, fit: Fit): Figure[] {
  if (!isRendered(root)) return [];
  const outer: Figure[] = clipsAround(root);
  const cut = (figures: Figure[], clips: Figure[]): Figure[] =>
    figures.map((figure) => ({ ...figure, clips: clips.filter((clip) => !outer.includes(clip)) }));

  const visit = (element: Element): Figure[] => {
    const style = styleOf(element);
    if (style.display === 'none' || closest(element, TEMPLATES)) return [];
    if (!looksInside(element, fit)) {
      if (!isVisible(element) || (isInSvg(element) && !element.getBBox)) return [];
      const figures = isInSvg(element) && linearOf(element) ? drawnFigures(element) : borderFigures(element);
      return cut(figures, [...ownClipsOf(element), ...clipsAround(element)]);
    }
    const folded = element.localName === 'details' && !element.hasAttribute('open');
    const showsText = fit !== 'box' && !folded && style.contentVisibility !== 'hidden' && isVisible(element);
    return childrenOf(element).flatMap((child) => {
      if (isElement(child)) return visit(child);
      if (child.nodeType !== Node.TEXT_NODE || !showsText) return [];
      return cut((fit === 'text' ? lineFigures : glyphFigures)(child as Text, element), clipsWithin(element));
    });
  };
  return visit(root);
}
