// Keeps the reader's code, through a reload and through the buttons that replace it.

import { control, onClick } from '../kit/dom.js';
import { recall, remember } from '../kit/storage.js';

/** `onReplace` is told when a button has changed the editor's text. */
export function keepDrafts(figure: HTMLElement, answer: string, onReplace: () => void): void {
  const editor = control<HTMLTextAreaElement>(figure, 'source');
  const stored = recall(figure.id);
  /** What is in the editor, and then the reader's versions that a button replaced, the latest first. */
  const drafts = Array.isArray(stored) && stored.length ? stored.map(String) : [editor.defaultValue];
  const isTheirs = (source: string): boolean => source !== answer && source !== editor.defaultValue;

  function show(): void {
    editor.value = drafts[0];
    control<HTMLElement>(figure, 'back').hidden = drafts.length < 2;
  }

  function onReplacing(button: string, change: (former: string[]) => void): void {
    onClick(figure, button, () => {
      drafts.shift();
      change([editor.value].filter(isTheirs));
      show();
      remember(figure.id, drafts);
      onReplace();
    });
  }
  onReplacing('reset', (former) => drafts.unshift(editor.defaultValue, ...former));
  onReplacing('solve', (former) => drafts.unshift(answer, ...former));
  onReplacing('back', (former) => {
    drafts.push(...former);
    editor.focus();
  });
  editor.addEventListener('input', () => {
    drafts[0] = editor.value;
    remember(figure.id, drafts);
  });
  show();
}
