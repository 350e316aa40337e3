import type { Figure } from '../../geometry/figure.js';
import { borderFigures, svgMatrixOf } from './boxes.js';
import { clipsAround, clipsWithin, contentClipOf, ownClipsOf } from './clips.js';
import { glyphFigures, sameType } from './glyphs.js';
import { childrenOf, isElement, isInSvg, isRendered, isVisible } from './page.js';
import { pictureOf } from './pictures.js';
import { pixelFigures, type Raster } from './pixels.js';
import { linearOf } from './placement.js';
import { usedFigures } from './svg-use.js';
import { svgFigures } from './svg.js';
import { lineFigures } from './text.js';
import { contentsOf, isControl, isLeftOut, wordsOf } from './words.js';

/** What of an element is solid: its painted border box, its lines of text, the letters themselves, or what a picture paints. */
export type Fit = 'box' | 'text' | 'glyphs' | 'pixels';

const isSvgGroup = (element: Element): boolean => isInSvg(element) && /^(g|a|svg|switch)$/.test(element.localName);

/** Whether the element's shape is made from what is inside it. */
export const looksInside = (element: Element, fit: Fit): boolean =>
  fit === 'box' ? isSvgGroup(element) : !isControl(element);

/** A `<use>` of something that cannot be followed, such as another file, stays a box. */
function drawnFigures(element: SVGGraphicsElement): Figure[] {
  const used = element.localName === 'use' ? usedFigures(element, svgMatrixOf(element)) : [];
  return used.length ? used : svgFigures(element);
}

/** What the element paints, before its ancestors cut anything off. See `pixelFigures` for `isOptional`. */
export function figuresOf(root: Element, fit: Fit, isOptional = false): Figure[] {
  if (!isRendered(root)) return [];
  const outer: Figure[] = clipsAround(root);
  const cut = (figures: Figure[], clips: Figure[]): Figure[] =>
    figures.map((figure) => ({ ...figure, clips: clips.filter((clip) => !outer.includes(clip)) }));

  const solid = (element: Element): Figure[] => {
    if (isLeftOut(element)) return [];
    if (isSvgGroup(element)) return childrenOf(element).filter(isElement).flatMap(solid);
    if (!isVisible(element) || (isInSvg(element) && !element.getBBox)) return [];
    const figures = isInSvg(element) && linearOf(element) ? drawnFigures(element) : borderFigures(element);
    return cut(figures, [...ownClipsOf(element), ...clipsAround(element)]);
  };
  const painted = (picture: Element): Figure[] | undefined => {
    if (picture.localName === 'svg') return childrenOf(picture).filter(isElement).flatMap(solid);
    const figures = isVisible(picture) ? pixelFigures(picture as Raster, isOptional) : [];
    return figures?.length
      ? cut(figures, [contentClipOf(picture), ...ownClipsOf(picture), ...clipsAround(picture)])
      : figures;
  };
  if (fit === 'pixels') {
    const picture = pictureOf(root);
    const figures = picture && painted(picture);
    return figures && (figures.length || !isOptional) ? figures : solid(picture ?? root);
  }
  if (fit === 'box') return solid(root);

  const { runs, controls } = contentsOf(root);
  const parts = fit === 'text' ? runs.flat().map((stretch) => [stretch]) : runs.flatMap(wordsOf).flatMap(sameType);
  const letters = parts.flatMap((part) =>
    cut(fit === 'text' ? lineFigures(part[0]) : glyphFigures(part), clipsWithin(part[0].parent)),
  );
  return [...letters, ...controls.flatMap(solid)];
}
