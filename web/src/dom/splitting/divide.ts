// Where text comes apart.

import { apply, compose, IDENTITY, invert } from '../../geometry/matrix.js';
import { slotOf } from '../attaching/layout.js';
import type { PageBox } from '../measure/boxes.js';
import { fontsStateOf, typeSettings } from '../measure/font.js';
import { isInSvg, lineageOf, styleOf } from '../measure/page.js';
import { runBoxes } from '../measure/text.js';
import { contentsOf, cut, isCursive, letterBreaks, type Run, textOf, wordsOf } from '../measure/words.js';
import { isLigature } from './ligatures.js';
import { isOurs } from './tags.js';

export type Split = 'letters' | 'words';

/** Scripts whose letters hang from one line, and those that have no spaces between their words. */
const HEADLINED = /[\p{sc=Deva}\p{sc=Beng}\p{sc=Guru}]/u;
const UNSPACED = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}]/u;

/** The text in an element that can be split. */
export const textRunsOf = (source: Element): Run[] =>
  contentsOf(source).runs.filter((run) => !isOurs(run[0].parent) && !isInSvg(run[0].parent) && textOf(run).trim());

/** What decides how pieces look, besides their type and their place. */
const WATCHED = `color text-shadow text-transform text-align word-spacing line-height transform opacity filter
  clip-path`.split(/\s+/);

/** Text that changes when its pieces should, but not when it is moved by a body. */
export function textKeyOf(source: Element): string {
  const stretches = textRunsOf(source).flat();
  const holders = [...new Set(stretches.flatMap(({ parent }) => lineageOf(parent)))].map((holder) => {
    const style = styleOf(holder);
    return [
      holder.matches('html, body') ? [] : slotOf(holder),
      Object.values(typeSettings(style)),
      WATCHED.map((name) => style.getPropertyValue(name)),
      holder.getAttribute('class'),
    ];
  });
  return [stretches.map(({ node }) => node.data), holders, fontsStateOf(source.ownerDocument.documentElement)].join();
}

/** A box in the coordinates of another. */
export const seenFrom = (frame: PageBox, box: PageBox) => ({
  ...box,
  ...apply(compose(invert(frame.matrix) ?? IDENTITY, box.matrix), 0, 0),
});

function isOnOneLine(run: Run): boolean {
  const [first, ...rest] = run.flatMap((stretch) => runBoxes([stretch]));
  return (
    rest.length < run.length &&
    rest.every((box) => {
      const { y, height } = seenFrom(first, box);
      return Math.abs(y + height / 2 - first.height / 2) < Math.max(first.height, height) / 2;
    })
  );
}

function divideWord(word: Run, split: Split): Run[] {
  const text = textOf(word);
  const isWhole = split === 'words' || isCursive(text) || HEADLINED.test(text);
  const segments =
    isWhole && UNSPACED.test(text) ? [...new Intl.Segmenter(undefined, { granularity: 'word' }).segment(text)] : [];
  const wordStarts = segments.filter(({ isWordLike }) => isWordLike).map(({ index }) => index);
  if (isWhole && !segments.length && isOnOneLine(word)) return [word];

  const breaks = letterBreaks(text);
  const pieces: Run[] = [];
  for (let start = 0, at = 1; at < breaks.length; at++) {
    const [piece, next] = [cut(word, start, breaks[at]), cut(word, breaks[at], breaks[at + 1] ?? 0)];
    const goesOn = next.length > 0 && (isWhole ? !wordStarts.includes(breaks[at]) : isLigature(piece, next));
    if (goesOn && isOnOneLine(cut(word, start, breaks[at + 1]))) continue;
    pieces.push(piece);
    start = breaks[at];
  }
  return pieces;
}

/** Each is on one line. A ligature stays whole, and so does a word whose letters are joined. */
export const divide = (run: Run, split: Split): Run[] => wordsOf(run).flatMap((word) => divideWord(word, split));
