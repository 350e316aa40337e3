// An inline element cannot be transformed. As an inline block it can, but then takes other room, which is made up for.

import type { Undo } from '../../core/listen.js';
import { apply, compose, IDENTITY, invert } from '../../geometry/matrix.js';
import { impose, restyle } from '../held.js';
import { boxWithin, layoutHeightOf } from '../measure/boxes.js';
import { BORDER, PADDING, sumSides } from '../measure/css.js';
import { boxAround, isInline, lineageOf, remembered, startReading, styleOf } from '../measure/page.js';
import { runBoxes } from '../measure/text.js';
import { contentsOf, wordsOf } from '../measure/words.js';

/** What an inline element ignores, and an inline block would not. */
const UNSIZED = {
  width: 'auto',
  height: 'auto',
  minWidth: 0,
  minHeight: 0,
  maxWidth: 'none',
  maxHeight: 'none',
  textIndent: 0,
  overflow: 'visible',
};

/** Its size, and where its first word is in it. A browser may report a box for each thing that it holds. */
function measure(element: Element) {
  const { matrix, width, height } = boxWithin(element.getBoundingClientRect(), element, layoutHeightOf);
  const [word] = runBoxes(contentsOf(element).runs.flatMap(wordsOf)[0] ?? []);
  return { width, height, ...(word ? apply(compose(invert(matrix) ?? IDENTITY, word.matrix), 0, 0) : { x: 0, y: 0 }) };
}

/** Whether it holds only text of one size, so that its box can stay as high as its font. */
const isPlainText = (element: Element): boolean =>
  [...element.querySelectorAll('*')].every(
    (inner) => isInline(inner) && styleOf(inner).fontSize === styleOf(element).fontSize,
  );

/** The pictures and other boxes in it, whose percentages are of the block around it until it is a block itself. */
const widthsIn = (element: Element) =>
  [...element.querySelectorAll('*')]
    .filter((inner) => inner.clientWidth > 0 && boxAround(inner) === boxAround(element))
    .map((inner) => ({ inner, width: styleOf(inner).width }));

const attributesOf = remembered((element) =>
  [...element.attributes].flatMap(({ name, value }) => (name === 'style' ? [] : [name, value])),
);

/**
 * Text that changes when an inline block should be made anew. Its `display` overrules the page's, so that includes
 * whatever a rule that hides it is likely to depend on.
 */
export function inlineKeyOf(element: Element): string {
  const { font, display } = styleOf(element);
  const room = [boxAround(element)?.clientWidth, element.ownerDocument.defaultView?.innerWidth];
  return [font, display, element.textContent, room, lineageOf(element).map(attributesOf)].join();
}

/** Each must be on one line. Nothing moves. */
export function makeInlineBlocks(elements: Element[]): Undo[] {
  const before = elements.map((element) => ({
    ...measure(element),
    frame: sumSides(styleOf(element), BORDER, PADDING),
    margin: sumSides(styleOf(element), 'margin-*'),
    isPlain: isPlainText(element),
  }));
  const widths = elements.flatMap(widthsIn);
  const undos = elements.flatMap((element) => [
    restyle(element, { display: 'inline-block' }),
    impose(element, UNSIZED),
  ]);
  const resized = widths.filter(({ inner, width }) => styleOf(inner).width !== width);
  undos.push(...resized.map(({ inner, width }) => impose(inner, { width, maxWidth: 'none' })));
  startReading();
  const styles = elements.map((element, index): Keyframe => {
    const { width, height, x, y, frame, margin, isPlain } = before[index];
    const now = measure(element);
    // It has lost the spaces at its ends, and gained the leading of its line.
    const [above, leading] = isPlain ? [now.y - y, now.height - height] : [0, 0];
    const margins = [
      above - frame[0],
      margin[1] + width - now.width - (x - now.x),
      leading - above - frame[2],
      margin[3] + x - now.x,
    ];
    return {
      margin: margins.map((side) => `${side}px`).join(' '),
      ...(isPlain && { lineHeight: `${height - frame[0] - frame[2]}px` }),
    };
  });
  return [...undos, ...elements.map((element, index) => impose(element, styles[index]))];
}
