// Keeps the reader's code, through a reload, through the buttons that replace it, and across tabs.

import { control, onClick } from '../kit/dom.js';
import { onStored, recall, remember } from '../kit/storage.js';

/** `onReplace` is told when something other than typing has changed the editor's text. */
export function keepDrafts(figure: HTMLElement, answer: string, onReplace: () => void): void {
  const editor = control<HTMLTextAreaElement>(figure, 'source');
  const back = control<HTMLElement>(figure, 'back');
  /** What is in the editor, and then the reader's versions that a button replaced, the latest first. */
  let drafts = [editor.defaultValue];
  const isTheirs = (source: string): boolean => source !== answer && source !== editor.defaultValue;

  /** Every tab shows the same drafts, so none can write old ones over new. Returns whether the text changed. */
  function load(): boolean {
    const stored = recall(figure.id);
    if (Array.isArray(stored) && stored.length) drafts = stored.map(String);
    back.hidden = drafts.length < 2;
    if (editor.value === drafts[0]) return false;
    editor.value = drafts[0];
    return true;
  }

  function onReplacing(button: string, change: (former: string[]) => void): void {
    onClick(figure, button, () => {
      drafts.shift();
      change([editor.value].filter(isTheirs));
      editor.focus({ preventScroll: true });
      editor.select();
      // Unlike assigning the value, this is an edit that Undo takes back.
      document.execCommand('insertText', false, drafts[0]);
      back.hidden = drafts.length < 2;
      remember(figure.id, drafts);
      onReplace();
    });
  }
  onReplacing('reset', (former) => drafts.unshift(editor.defaultValue, ...former));
  onReplacing('solve', (former) => drafts.unshift(answer, ...former));
  onReplacing('back', (former) => drafts.push(...former));
  editor.addEventListener('input', () => {
    drafts[0] = editor.value;
    remember(figure.id, drafts);
  });
  onStored(() => load() && onReplace());
  load();
}
