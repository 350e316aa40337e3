import { boxFigure, type Figure } from '../../geometry/figure.js';
import { compose, magnification, translation } from '../../geometry/matrix.js';
import { mapRings } from '../../geometry/rings.js';
import { boxWithin, type PageBox } from './boxes.js';
import { pixels } from './css.js';
import { ellipsisOf } from './ellipsis.js';
import { fontHeightOf, fontMetrics, penFor, typeSettings } from './font.js';
import { inkOf } from './ink.js';
import { closest, isInline, isInSvg, parentOf, remembered, styleOf } from './page.js';
import { linearOf } from './placement.js';
import { svgTextBoxes } from './svg-text.js';

/** A word is drawn whole if it is as wide on a canvas as on the page, within this many pixels. */
const WIDTH_TOLERANCE = 0.3;

/** Layout and the canvas round a font's height differently, by less than this many pixels. */
const HEIGHT_TOLERANCE = 3;

/** Longer runs are drawn in parts, to keep the images small. */
const MAX_LETTERS = 24;

/** The page updates every live range when it changes, so one is shared. */
const rangeOf = remembered((root) => root.ownerDocument.createRange());

/** The bounding rectangles of a stretch of a text node: one for each line that it is on. */
function textRects(node: Text, start = 0, end = node.length): DOMRect[] {
  const range = rangeOf(node.ownerDocument.documentElement);
  range.setStart(node, start);
  range.setEnd(node, end);
  return [...range.getClientRects()].filter(({ width, height }) => width && height);
}

export const textBoxes = (node: Text, parent: Element, start?: number, end?: number): PageBox[] =>
  (
    (isInSvg(parent) && svgTextBoxes(node, parent, start, end)) ||
    textRects(node, start, end).map((rect) => boxWithin(rect, parent, fontHeightOf))
  ).filter(({ width }) => width > 0.05);

export const lineFigures = (node: Text, parent: Element): Figure[] =>
  textBoxes(node, parent).map((box) => boxFigure(box));

/** The text that runs straight into this node, as the H of `<b>H</b>ello` does. */
function textBefore(node: Node): string {
  const sibling = node.previousSibling;
  const parent = parentOf(node);
  if (!sibling) return parent && isInline(parent) ? textBefore(parent) : '';
  if (sibling.nodeType === Node.COMMENT_NODE) return textBefore(sibling);
  return sibling.nodeType === Node.TEXT_NODE || isInline(sibling as Element) ? (sibling.textContent ?? '') : '';
}

/** A stretch of a text node as `text-transform` shows it. */
function shownText(node: Text, parent: Element, transform: string, start: number, end: number): string {
  const text = node.data.slice(start, end);
  // A soft hyphen takes up room only where it shows.
  if (text === '\xad') return '-';
  if (transform === 'none') return text;
  const language = /^[a-z]{2}\b/i.exec(closest(parent, '[lang]')?.getAttribute('lang') ?? '')?.[0];
  if (transform.includes('uppercase')) return text.toLocaleUpperCase(language);
  if (transform.includes('lowercase')) return text.toLocaleLowerCase(language);
  if (!transform.includes('capitalize')) return text;
  const before = (start ? node.data.slice(0, start) : ` ${textBefore(node)}`).slice(-2);
  return text.replace(/\p{L}/gu, (letter, index: number) =>
    /[\p{L}\p{M}\d_]['’]?$/u.test(before + text.slice(0, index)) ? letter : letter.toLocaleUpperCase(language),
  );
}

let segmenter: Intl.Segmenter | undefined;

/** Where each letter of a word starts, and where the last one ends. */
function letterBreaks(word: string, start: number): number[] {
  const letters = Intl.Segmenter
    ? [...(segmenter ??= new Intl.Segmenter()).segment(word)].map(({ segment }) => segment)
    : [...word];
  return [start, ...letters.map((letter) => (start += letter.length))];
}

const blockOf = (element: Element): Element => (isInline(element) ? blockOf(parentOf(element) as Element) : element);

/** The styles that an element's text may be set in, the likeliest first, each with its font's ascent and descent. */
const facesOf = remembered((element) =>
  ['', '::first-line', '::first-letter'].map((pseudo) => {
    const style = getComputedStyle(pseudo ? blockOf(element) : element, pseudo);
    const settings = typeSettings(style);
    return { style, settings, ...fontMetrics(element, settings, "fit 'glyphs'") };
  }),
);

/**
 * The letters of a text node. The page says where each word is, and a canvas what it looks like. Drawing whole words
 * keeps ligatures and joined scripts; a word that wraps, or that the canvas spaces differently, is halved until its
 * parts fit.
 */
export function glyphFigures(node: Text, parent: Element): Figure[] {
  const linear = linearOf(parent);
  if (!linear || styleOf(parent).writingMode !== 'horizontal-tb') return lineFigures(node, parent);
  const scale = magnification(linear);
  const isElided = ellipsisOf(blockOf(parent));

  function place(breaks: number[]): Figure[] {
    const [start, end] = [breaks[0], breaks[breaks.length - 1]];
    const boxes = textBoxes(node, parent, start, end);
    const isCut = !!isElided && boxes.some(isElided);
    const box = boxes.pop();
    if (!box || (isCut && breaks.length === 2)) return [];
    const textIn = (style: CSSStyleDeclaration): string => shownText(node, parent, style.textTransform, start, end);
    const faces = facesOf(parent);
    const half = breaks.length >> 1;
    const isLetter = breaks.length === 2;
    const face = faces.find(
      ({ style, settings, ascent, descent }) =>
        Math.abs(ascent + descent - box.height) < HEIGHT_TOLERANCE &&
        (isLetter ||
          Math.abs(penFor(parent, settings).measureText(textIn(style)).width - box.width) * scale < WIDTH_TOLERANCE),
    );
    if (!isLetter && (!face || isCut || boxes.length || breaks.length > MAX_LETTERS)) {
      return [...place(breaks.slice(0, half + 1)), ...place(breaks.slice(half))];
    }
    const { style, settings, ascent, descent } = face ?? faces[0];
    const size = pixels(style.fontSize);
    // Twice the screen's detail, and more for small print. A power of two lets text that grows reuse its outlines.
    const detail = 2 ** Math.ceil(Math.log2(Math.max(48 / size, scale * (size * scale > 400 ? 1 : 2))) - 0.01);
    const rings = inkOf(textIn(style), parent, settings, pixels(style.webkitTextStrokeWidth), detail);
    const [a, b, c, d, x, y] = compose(box.matrix, translation(0, (box.height + ascent - descent) / 2));
    // Plain text is painted with its baseline on a row of the screen's pixels.
    const row = b || d !== 1 ? y : Math.round(y * devicePixelRatio) / devicePixelRatio;
    return [{ rings: mapRings(rings, [a, b, c, d, x, row]) }];
  }
  return [...node.data.matchAll(/\S+/g)].flatMap((word) => place(letterBreaks(word[0], word.index)));
}
