// An inline element cannot be transformed. As an inline block it can, but then takes other room, which is made up for.

import type { Undo } from '../../core/listen.js';
import { apply, compose, IDENTITY, invert } from '../../geometry/matrix.js';
import { impose, restyle } from '../held.js';
import { boxesOf } from '../measure/boxes.js';
import { BORDER, PADDING, sumSides } from '../measure/css.js';
import { isInline, startReading, styleOf } from '../measure/page.js';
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

/** Its size, and where its first word is in it. */
function measure(element: Element) {
  const [{ matrix, width, height }] = boxesOf(element);
  const [word] = runBoxes(contentsOf(element).runs.flatMap(wordsOf)[0] ?? []);
  return { width, height, ...(word ? apply(compose(invert(matrix) ?? IDENTITY, word.matrix), 0, 0) : { x: 0, y: 0 }) };
}

/** Whether it holds only text of one size, so that its box can stay as high as its font. */
const isPlainText = (element: Element): boolean =>
  [...element.querySelectorAll('*')].every(
    (inner) => isInline(inner) && styleOf(inner).fontSize === styleOf(element).fontSize,
  );

/** Each must be on one line. Nothing moves. */
export function makeInlineBlocks(elements: Element[]): Undo[] {
  const before = elements.map((element) => ({
    ...measure(element),
    frame: sumSides(styleOf(element), BORDER, PADDING),
    margin: sumSides(styleOf(element), 'margin-*'),
    isPlain: isPlainText(element),
  }));
  const undos = elements.flatMap((element) => [
    restyle(element, { display: 'inline-block' }),
    impose(element, UNSIZED),
  ]);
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
