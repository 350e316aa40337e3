// Where text is, and which letters it shows.

import { boxFigure, type Figure } from '../../geometry/figure.js';
import { apply, compose, IDENTITY, invert, translation } from '../../geometry/matrix.js';
import { boxWithin, type PageBox } from './boxes.js';
import { fontHeightOf } from './font.js';
import { closest, isInline, isInSvg, parentOf, remembered } from './page.js';
import { svgTextBoxes } from './svg-text.js';
import type { Run, Stretch } from './words.js';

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

export const lineFigures = ({ node, parent, start, end }: Stretch): Figure[] =>
  textBoxes(node, parent, start, end).map((box) => boxFigure(box));

/** The text that runs straight into this node, as the H of `<b>H</b>ello` does. */
function textBefore(node: Node): string {
  const sibling = node.previousSibling;
  const parent = parentOf(node);
  if (!sibling) return parent && isInline(parent) ? textBefore(parent) : '';
  if (sibling.nodeType === Node.COMMENT_NODE) return textBefore(sibling);
  return sibling.nodeType === Node.TEXT_NODE || isInline(sibling as Element) ? (sibling.textContent ?? '') : '';
}

/** A stretch of a text node as `text-transform` shows it. */
export function shownText({ node, parent, start, end }: Stretch, transform: string): string {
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
    /[\p{L}\p{M}\d_]['\u2019]?$/u.test(before + text.slice(0, index)) ? letter : letter.toLocaleUpperCase(language),
  );
}

/** The boxes of a run: one for each line that it is on, however many nodes share that. */
export function runBoxes(run: Run): PageBox[] {
  const lines: PageBox[] = [];
  for (const box of run.flatMap(({ node, parent, start, end }) => textBoxes(node, parent, start, end))) {
    const line = run.length > 1 ? lines.at(-1) : undefined;
    const { x, y } = apply((line && invert(line.matrix)) ?? IDENTITY, box.matrix[4], box.matrix[5]);
    if (!line || Math.abs(y) + Math.abs(box.height - line.height) > 0.5) {
      lines.push(box);
      continue;
    }
    const left = Math.min(x, 0);
    line.matrix = compose(line.matrix, translation(left, 0));
    line.width = Math.max(line.width, x + box.width) - left;
  }
  return lines;
}
