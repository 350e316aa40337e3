// The styles that make a piece look as its text does on the page.

import { boxFigure, toShape } from '../../geometry/figure.js';
import {
  apply,
  compose,
  determinant,
  IDENTITY,
  type Matrix,
  sameLinearPart,
  translation,
} from '../../geometry/matrix.js';
import type { Vec } from '../../shapes/types.js';
import { boxesOf, type PageBox } from '../measure/boxes.js';
import { clipsWithin } from '../measure/clips.js';
import { isSet, pixels, split } from '../measure/css.js';
import { ellipsisOf } from '../measure/ellipsis.js';
import { settingOf } from '../measure/glyphs.js';
import { boxAround, isInline, lineageOf, remembered, styleOf } from '../measure/page.js';
import { runBoxes, shownText } from '../measure/text.js';
import type { Run, Stretch } from '../measure/words.js';
import { seenFrom } from './divide.js';

const OF_TEXT = `font-family font-size font-style font-weight font-stretch font-variant-caps font-variant-numeric
  font-variant-ligatures font-variant-east-asian font-feature-settings font-variation-settings font-optical-sizing
  font-kerning font-size-adjust font-synthesis font-palette letter-spacing color -webkit-text-fill-color
  -webkit-text-stroke-width -webkit-text-stroke-color paint-order text-shadow text-rendering -webkit-font-smoothing
  cursor direction writing-mode text-orientation`.split(/\s+/);

const OF_DECORATION = ['line', 'style', 'color', 'thickness']
  .map((part) => `text-decoration-${part}`)
  .concat('text-underline-offset');

/** Of a line's height. A gradient is painted only within a box, and letters reach beyond theirs. */
const BLEED = 0.3;

const copy = (style: CSSStyleDeclaration, names: string[]): string =>
  names.map((name) => `${name}:${style.getPropertyValue(name)};`).join('');

/** Whether its background shows through its letters. */
export const fillsText = (element: Element): boolean =>
  (styleOf(element).backgroundClip + styleOf(element).getPropertyValue('-webkit-background-clip')).includes('text');

const textStyles = new WeakMap<CSSStyleDeclaration, string>();

/** A style is read anew with each reading of the page, so this is never stale. */
const textStyleOf = (style: CSSStyleDeclaration): string =>
  textStyles.get(style) ?? (textStyles.set(style, copy(style, OF_TEXT)).get(style) as string);

const painterOf = remembered((parent) => lineageOf(parent).find(fillsText));

const decorationOf = remembered((parent) => {
  const owner = lineageOf(parent).find((outer) => isSet(styleOf(outer).textDecorationLine));
  return owner ? copy(styleOf(owner), OF_DECORATION) : '';
});

/** The painter's box as seen from some of its text. One that wraps is painted as if its lines were end to end. */
function areaAround(box: PageBox, painter: Element) {
  const lines = (boxesOf(painter).length ? boxesOf(painter) : [box]).map((line) => seenFrom(box, line));
  const isSliced = isInline(painter) && styleOf(painter).getPropertyValue('box-decoration-break') !== 'clone';
  const own = lines.reduce((best, line) => (Math.abs(line.y) < Math.abs(best.y) ? line : best));
  if (!isSliced) return own;
  if (styleOf(painter).direction === 'rtl') lines.reverse();
  const lengthOf = (some: PageBox[]): number => some.reduce((sum, { width }) => sum + width, 0);
  return { ...own, x: own.x - lengthOf(lines.slice(0, lines.indexOf(own))), width: lengthOf(lines) };
}

/** The painter's background, laid where it lay, for an element that has `padding` round this box. */
function gradientOf({ parent }: Stretch, box: PageBox, padding: Vec): string {
  const painter = painterOf(parent);
  if (!painter) return '';
  const style = styleOf(painter);
  const area = areaAround(box, painter);
  const [size, position] = [style.backgroundSize, style.backgroundPosition].map((value) => split(split(value, ',')[0]));
  const [width, height] = [area.width, area.height].map((whole, axis) => pixels(size[axis] ?? '', whole) || whole);
  const x = padding.x + area.x + pixels(position[0], area.width - width);
  const y = padding.y + area.y + pixels(position[1], area.height - height);
  return `${copy(style, ['background-image', 'background-color', 'background-repeat'])}background-size:${width}px ${height}px;
    background-position:${x}px ${y}px;-webkit-background-clip:text;background-clip:text;`;
}

/** One text node's share of a piece. */
function partOf(stretch: Stretch, box: PageBox) {
  const { style, ascent, descent } = settingOf([stretch], box);
  const css = textStyleOf(style) + decorationOf(stretch.parent);
  return {
    stretch,
    box,
    css,
    // A piece ends in a soft hyphen only where its line does.
    text: shownText(stretch, style.textTransform).replace(/\xad$/, '-'),
    baseline: (box.height + ascent - descent) / 2,
  };
}

/** What the text has from the elements between it and the layer, and the piece would not. */
function inheritedBy({ parent }: Stretch, source: Element, shared: Element[]) {
  const styles = lineageOf(parent)
    .filter((outer) => !shared.includes(outer))
    .map(styleOf);
  const opacity = styles.reduce((product, style) => product * Number(style.opacity), 1);
  const filter = styles
    .map((style) => style.filter)
    .filter(isSet)
    .join(' ');
  const background = isInline(source) && !painterOf(parent) ? styleOf(source).backgroundColor : '';
  const zIndex = styles.reduce((inner, { zIndex }) => (zIndex === 'auto' ? inner : zIndex), 'auto');
  const mixBlendMode = styles.find((style) => style.mixBlendMode !== 'normal')?.mixBlendMode ?? 'normal';
  const css = `z-index:${zIndex};mix-blend-mode:${mixBlendMode};opacity:${opacity};filter:${filter};background-color:${background};`;
  return { css, stacking: { zIndex, mixBlendMode } };
}

/** Whether the page hides this text: far to the left, on a back face, by an ellipsis, or by a clip that the layer lacks. */
function isCutOff({ parent }: Stretch, box: PageBox, shared: Element[]): boolean {
  const [, host] = shared;
  const { x } = apply(box.matrix, box.width, 0);
  if (x < -scrollX && x < host.getBoundingClientRect().left) return true;
  const showsNoBack = (outer: Element): boolean => styleOf(outer).backfaceVisibility === 'hidden';
  if (determinant(box.matrix) < 0 && lineageOf(parent).some(showsNoBack)) return true;
  if (ellipsisOf((isInline(parent) && boxAround(parent)) || parent)?.(box)) return true;
  const clips = clipsWithin(parent).filter(({ owner }) => !shared.includes(owner));
  const middle = { matrix: compose(box.matrix, translation(box.width / 2, box.height / 2)), width: 0.1, height: 0.1 };
  return clips.length > 0 && !toShape([boxFigure(middle)], clips, IDENTITY);
}

/** `shared` is the lineage of the layer. Undefined for text that takes no room, or does not show. */
export function lookOf(run: Run, source: Element, toLayer: Matrix, shared: Element[]) {
  const parts = run.flatMap((stretch) => {
    // A letter after a soft hyphen is given the hyphen's box as well.
    const box = runBoxes([stretch]).at(stretch.node.data[stretch.start - 1] === '\xad' ? -1 : 0);
    return box && !isCutOff(stretch, box, shared) ? partOf(stretch, box) : [];
  });
  if (!parts.length) return undefined;
  const [first] = parts;
  const places = parts.map(({ box }) => seenFrom(first.box, box));
  const start = Math.min(...places.map(({ x }) => x));
  const onPage = compose(first.box.matrix, translation(start, 0));
  // An element that moves is painted from a whole pixel, so the fraction goes inside it.
  const bleed = painterOf(run[0].parent) ? Math.ceil(BLEED * first.box.height) : 0;
  const [x, y] = [onPage[4], onPage[5]].map(
    (at) => bleed + (sameLinearPart(onPage, IDENTITY) ? at - Math.floor(at) : 0),
  );
  const matrix = compose(toLayer, compose(onPage, translation(-x, -y)));
  const [, , , , left, top] = matrix;
  const across = styleOf(run[0].parent).writingMode === 'horizontal-tb' ? first.box.height : first.box.width;
  const corner = sameLinearPart(matrix, IDENTITY)
    ? `left:${left}px;top:${top}px`
    : `left:0;top:0;transform:matrix(${matrix.join()})`;
  const place = `${corner};padding:${y}px ${bleed}px ${bleed}px ${x}px;line-height:${across}px;`;
  const inherited = inheritedBy(run[0], source, shared);
  const css = place + inherited.css + gradientOf(first.stretch, first.box, { x: x - start, y });
  if (parts.length === 1) return { ...inherited, css: css + first.css, text: first.text, spans: [] };
  const spans = parts.map(({ stretch, box, css, text, baseline }, index) => ({
    text,
    css: `${css}${painterOf(stretch.parent) === painterOf(run[0].parent) ? '' : gradientOf(stretch, box, { x: 0, y: 0 })}vertical-align:${first.baseline - places[index].y - baseline}px;`,
  }));
  return { ...inherited, css: css + textStyleOf(styleOf(run[0].parent)), text: '', spans };
}

export type Look = NonNullable<ReturnType<typeof lookOf>>;
