import { determinant, IDENTITY } from '../../geometry/matrix.js';
import { MissingFeature } from '../missing-feature.js';
import { pixels } from './css.js';
import { remembered, styleOf } from './page.js';
import { linearOf } from './placement.js';

/** A canvas takes only the keywords, each of which serves up to this percentage. */
const STRETCHES = [
  [56, 'ultra-condensed'],
  [68, 'extra-condensed'],
  [81, 'condensed'],
  [99, 'semi-condensed'],
  [100, ''],
  [118, 'semi-expanded'],
  [137, 'expanded'],
  [175, 'extra-expanded'],
  [Infinity, 'ultra-expanded'],
] as const;

/** A canvas that is never attached. It comes from the element's own document, whose web fonts it then sees. */
const scratchOf = remembered(
  (root) =>
    root.ownerDocument
      .createElement('canvas')
      .getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D,
);

/** Everything about a style that a canvas needs in order to draw the same letters. */
export function typeSettings(style: CSSStyleDeclaration) {
  const weight = /"wght" ([\d.]+)/.exec(style.fontVariationSettings)?.[1] ?? style.fontWeight;
  const stretch = STRETCHES.find(([most]) => parseFloat(style.fontStretch) <= most)?.[1] ?? '';
  const caps = style.fontVariantCaps === 'small-caps' ? 'small-caps' : '';
  return {
    font: `${style.fontStyle} ${caps} ${weight} ${stretch} ${style.fontSize} ${style.fontFamily}`,
    fontVariantCaps: style.fontVariantCaps,
    fontKerning: style.fontKerning,
    letterSpacing: `${pixels(style.letterSpacing, pixels(style.fontSize))}px`,
    direction: style.direction,
    textAlign: 'left',
  };
}

export type TypeSettings = ReturnType<typeof typeSettings>;

/** A context ready to measure or draw text. */
export const penFor = (element: Element, settings: TypeSettings): CanvasRenderingContext2D =>
  Object.assign(scratchOf(element.ownerDocument.documentElement), settings);

/** A simulated page, such as jsdom's, has no `TextMetrics` at all. */
export const hasFontMetrics = (): boolean => 'fontBoundingBoxAscent' in (globalThis.TextMetrics?.prototype ?? {});

/** How far a font reaches above and below its baseline. `need` says what for, in case the browser cannot tell. */
export function fontMetrics(element: Element, settings: TypeSettings, need: string) {
  const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = penFor(element, settings).measureText(' ');
  if (ascent === undefined) {
    throw new MissingFeature(
      `${need} on <${element.localName}> needs TextMetrics.fontBoundingBoxAscent, which came with Chrome 87, Firefox 116 and Safari 11.1`,
    );
  }
  return { ascent, descent };
}

/** The height of the element's text, from the top of its font to the bottom. */
export const fontHeightOf = remembered((element) => {
  // What is squashed flat has no shape at any height, so no browser is refused over it.
  if (!determinant(linearOf(element) ?? IDENTITY)) return 0;
  const { ascent, descent } = fontMetrics(element, typeSettings(styleOf(element)), 'a turn of about 45 degrees');
  return ascent + descent;
});

/** Changes when a web font is added, arrives or is taken away. */
export const fontsStateOf = remembered((root) =>
  [...root.ownerDocument.fonts].map(({ family, status }) => (status === 'loaded' ? family : '')).join(),
);
