import { find, setText } from './dom.js';

/** Makes a program's button copy its listing, or select it where the clipboard is refused. */
export function copyButton(program: Element): void {
  const button = find(program, '[name="copy"]');
  const label = button.textContent;
  const code = find(program, 'code');

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(code.textContent);
      setText(button, 'Copied');
    } catch {
      getSelection()?.selectAllChildren(code);
      setText(button, 'Selected: now copy it');
    }
    setTimeout(() => setText(button, label), 3000);
  }
  button.addEventListener('click', () => void copy());
}
