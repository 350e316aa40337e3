// The letters of some text. The page says where each word is, and a canvas what it looks like. Drawing whole words keeps
// ligatures and joined scripts; a word that wraps, or that the canvas spaces differently, is halved until its parts fit.

import type { Figure } from '../../geometry/figure.js';
import { compose, IDENTITY, magnification, translation } from '../../geometry/matrix.js';
import { mapRings } from '../../geometry/rings.js';
import type { PageBox } from './boxes.js';
import { pixels } from './css.js';
import { ellipsisOf } from './ellipsis.js';
import { fontMetrics, penFor, typeSettings } from './font.js';
import { inkOf } from './ink.js';
import { isInline, parentOf, remembered, styleOf } from './page.js';
import { linearOf } from './placement.js';
import { lineFigures, runBoxes, shownText } from './text.js';
import { cut, isCursive, letterBreaks, type Run, textOf } from './words.js';

/** A word is drawn whole if it is as wide on a canvas as on the page, within this many pixels. */
const WIDTH_TOLERANCE = 0.3;

/** Layout and the canvas round a font's height differently, by less than this many pixels. */
const HEIGHT_TOLERANCE = 3;

/** Longer runs are drawn in parts, to keep the images small. */
const MAX_LETTERS = 24;

/** Gives a letter the form that it has beside another. */
const JOINER = '\u200d';

const blockOf = (element: Element): Element => (isInline(element) ? blockOf(parentOf(element) as Element) : element);

/** The styles that an element's text may be set in, the likeliest first, each with its font's ascent and descent. */
const FACES = /* @__PURE__ */ ['', '::first-line', '::first-letter'].map((pseudo) =>
  remembered((element) => {
    const style = getComputedStyle(pseudo ? blockOf(element) : element, pseudo);
    const settings = typeSettings(style);
    return { style, settings, ...fontMetrics(element, settings, "fit 'glyphs'") };
  }),
);

/** Text in elements that agree in this can be drawn in one go. */
const typeKeyOf = remembered((element) => {
  const style = styleOf(element);
  return [Object.values(typeSettings(style)), style.textTransform, style.webkitTextStrokeWidth].join();
});

/** Divides a word where its font changes. */
export function sameType(word: Run): Run[] {
  const parts: Run[] = [];
  word.forEach((stretch, index) => {
    if (!index || typeKeyOf(stretch.parent) !== typeKeyOf(word[index - 1].parent)) parts.push([]);
    parts[parts.length - 1].push(stretch);
  });
  return parts;
}

/** The face and the text with which a canvas comes nearest to filling a box as the page does, and whether they fit. */
export function settingOf(run: Run, box: PageBox) {
  const [{ parent }] = run;
  const scale = magnification(linearOf(parent) ?? IDENTITY);
  const tryOut = (face: ReturnType<(typeof FACES)[number]>, isLikely: boolean) => {
    const plain = run.map((stretch) => shownText(stretch, face.style.textTransform)).join('');
    const forms = isCursive(plain) ? [plain, plain + JOINER, JOINER + plain, JOINER + plain + JOINER] : [plain];
    const tried = forms.map((text) => {
      const settings = text === plain ? face.settings : { ...face.settings, direction: 'rtl' };
      const error = Math.abs(penFor(parent, settings).measureText(text).width - box.width) * scale;
      return { ...face, settings, text, error, fits: isLikely && error < WIDTH_TOLERANCE };
    });
    return tried.find(({ fits }) => fits) ?? tried.reduce((best, next) => (next.error < best.error ? next : best));
  };
  let first: ReturnType<typeof tryOut> | undefined;
  for (const faceOf of FACES) {
    const face = faceOf(parent);
    if (Math.abs(face.ascent + face.descent - box.height) >= HEIGHT_TOLERANCE) continue;
    const trial = tryOut(face, true);
    if (trial.fits) return trial;
    first ??= trial;
  }
  return first ?? tryOut(FACES[0](parent), false);
}

function inkFigure(parent: Element, box: PageBox, setting: ReturnType<typeof settingOf>): Figure {
  const { text, style, settings, ascent, descent } = setting;
  const [size, scale] = [pixels(style.fontSize), magnification(linearOf(parent) ?? IDENTITY)];
  // Twice the screen's detail, and more for small print. A power of two lets text that grows reuse its outlines.
  const detail = 2 ** Math.ceil(Math.log2(Math.max(48 / size, scale * (size * scale > 400 ? 1 : 2))) - 0.01);
  const rings = inkOf(text, parent, settings, pixels(style.webkitTextStrokeWidth), detail);
  const [a, b, c, d, x, y] = compose(box.matrix, translation(0, (box.height + ascent - descent) / 2));
  // Plain text is painted with its baseline on a row of the screen's pixels.
  const row = b || d !== 1 ? y : Math.round(y * devicePixelRatio) / devicePixelRatio;
  return { rings: mapRings(rings, [a, b, c, d, x, row]) };
}

/** Whether each node is as wide as it would be alone. Not every browser makes ligatures across elements. */
const areSetApart = (run: Run): boolean =>
  !isCursive(textOf(run)) &&
  run.every((stretch) => {
    const [box] = runBoxes([stretch]);
    return box && settingOf([stretch], box).fits;
  });

/** The word must be in one font. */
export function glyphFigures(word: Run): Figure[] {
  const [{ parent }] = word;
  if (!linearOf(parent) || styleOf(parent).writingMode !== 'horizontal-tb') return word.flatMap(lineFigures);
  if (word.length > 1 && areSetApart(word)) return word.flatMap((stretch) => glyphFigures([stretch]));
  const isElided = ellipsisOf(blockOf(parent));

  function place(breaks: number[]): Figure[] {
    const run = cut(word, breaks[0], breaks[breaks.length - 1]);
    const isLetter = breaks.length === 2;
    const boxes = runBoxes(run);
    const isCut = !!isElided && boxes.some(isElided);
    const box = boxes.pop();
    if (!box || (isCut && isLetter)) return [];
    const setting = settingOf(run, box);
    if (isLetter || (setting.fits && !isCut && !boxes.length && breaks.length <= MAX_LETTERS))
      return [inkFigure(parent, box, setting)];
    const half = breaks.length >> 1;
    return [...place(breaks.slice(0, half + 1)), ...place(breaks.slice(half))];
  }
  return place(letterBreaks(textOf(word)));
}
