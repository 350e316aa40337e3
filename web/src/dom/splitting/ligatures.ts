import { penFor, typeSettings } from '../measure/font.js';
import { remembered, styleOf } from '../measure/page.js';
import { shownText } from '../measure/text.js';
import type { Run } from '../measure/words.js';

/** The size at which letters are compared, and how many pixels of them may then differ. */
const SIZE = 80;
const MAX_DIFFERENCE = 3;

/** Fonts join pairs that start with an f, a few others by custom, and the signs of a program. */
const LIKELY = /^(f+\p{L}|Th|[cst]t|[^\p{L}\p{N}\p{So}]{2,})$/u;

const answersFor = remembered(() => new Map<string, boolean>());

/** Whether two letters look otherwise together than apart. A ligature may be just as wide, so they are drawn. */
export function isLigature(first: Run, second: Run): boolean {
  const [{ parent }] = first;
  const style = styleOf(parent);
  const [a, b] = [first, second].map((run) => run.map((stretch) => shownText(stretch, style.textTransform)).join(''));
  if (!LIKELY.test(a + b) || style.fontVariantLigatures === 'none' || parseFloat(style.letterSpacing)) return false;
  const answers = answersFor(parent);
  const settings = { ...typeSettings(style), direction: 'ltr' };
  const { canvas } = penFor(parent, settings);
  const draw = (...texts: string[]): Uint8ClampedArray => {
    [canvas.width, canvas.height] = [3 * SIZE, 1.5 * SIZE];
    const pen = penFor(parent, settings);
    const scale = SIZE / parseFloat(style.fontSize);
    pen.setTransform(scale, 0, 0, scale, 8, SIZE);
    // The second is placed from the far end, which allows for kerning.
    const places = [0, pen.measureText(a + b).width - pen.measureText(b).width];
    texts.forEach((text, index) => pen.fillText(text, places[index], 0));
    pen.resetTransform();
    return pen.getImageData(0, 0, canvas.width, canvas.height).data;
  };
  if (!answers.has(a + b)) {
    const [together, apart] = [draw(a + b), draw(a, b)];
    let differing = 0;
    for (let at = 3; at < apart.length; at += 4) differing += +(Math.abs(together[at] - apart[at]) > 100);
    answers.set(a + b, differing > MAX_DIFFERENCE);
  }
  return !!answers.get(a + b);
}
