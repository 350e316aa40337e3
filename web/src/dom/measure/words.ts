// Text as it is read: words run on through the inline elements and comments that divide them.

import { childrenOf, closest, isElement, isInline, isVisible, styleOf } from './page.js';

/** Some of a text node. `parent` is the element that it is rendered in. */
export type Stretch = { node: Text; parent: Element; start: number; end: number };

/** Stretches that follow each other with nothing between them. */
export type Run = Stretch[];

/** What is in these is not painted where it stands. */
const TEMPLATES = 'defs,symbol,clipPath,mask,marker,pattern';

export const isLeftOut = (element: Element): boolean =>
  styleOf(element).display === 'none' || !!closest(element, TEMPLATES);

/** Controls keep their text where it cannot be measured. */
export const isControl = (element: Element): boolean => /^(input|textarea|select)$/.test(element.localName);

/** The text that shows in an element, and the controls among it. */
export function contentsOf(root: Element): { runs: Run[]; controls: Element[] } {
  const runs: Run[] = [[]];
  const controls: Element[] = [];
  function visit(parent: Element): void {
    if (isLeftOut(parent)) return;
    const { display, contentVisibility } = styleOf(parent);
    const folded = parent.localName === 'details' && !parent.hasAttribute('open');
    const showsText = !folded && contentVisibility !== 'hidden' && isVisible(parent);
    const divides = !showsText || parent.localName === 'br' || !(display === 'contents' || isInline(parent));
    if (divides) runs.push([]);
    if (isControl(parent)) return void controls.push(parent);
    for (const node of childrenOf(parent) as Text[]) {
      if (isElement(node)) visit(node);
      else if (showsText && node.nodeType === Node.TEXT_NODE && node.length)
        runs[runs.length - 1].push({ node, parent, start: 0, end: node.length });
    }
    if (divides) runs.push([]);
  }
  visit(root);
  return { runs: runs.filter((run) => run.length), controls };
}

export const textOf = (run: Run): string => run.map(({ node, start, end }) => node.data.slice(start, end)).join('');

/** The part of a run between two places in its text. */
export function cut(run: Run, from: number, to: number): Run {
  let before = 0;
  return run.flatMap((stretch) => {
    const shift = stretch.start - before;
    before += stretch.end - stretch.start;
    const [start, end] = [Math.max(from + shift, stretch.start), Math.min(to + shift, stretch.end)];
    return start < end ? { ...stretch, start, end } : [];
  });
}

export const wordsOf = (run: Run): Run[] =>
  [...textOf(run).matchAll(/\S+/g)].map(({ 0: word, index }) => cut(run, index, index + word.length));

let segmenter: Intl.Segmenter | undefined;

/** Where each letter of a word starts, and where the last one ends. */
export function letterBreaks(word: string): number[] {
  // No two Latin letters are one, and a segmenter is slow to start.
  const letters =
    Intl.Segmenter && /[^ -\u02ff]/.test(word)
      ? [...(segmenter ??= new Intl.Segmenter()).segment(word)].map(({ segment }) => segment)
      : [...word];
  let end = 0;
  return [0, ...letters.map((letter) => (end += letter.length))];
}

/** Whether its letters change their forms to join up. */
export const isCursive = (text: string): boolean =>
  /[\p{sc=Arab}\p{sc=Syrc}\p{sc=Nkoo}\p{sc=Mong}\p{sc=Mand}\p{sc=Adlm}]/u.test(text);
