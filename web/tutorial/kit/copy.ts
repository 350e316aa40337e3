import { create, setText } from './dom.js';

/** The way to copy where there is no `navigator.clipboard`, as on a page that is not served over HTTPS. */
function copySelected(code: Element, text: string): boolean {
  getSelection()?.selectAllChildren(code);
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', fill);
  const isCopied = document.execCommand('copy');
  document.removeEventListener('copy', fill);
  return isCopied;
}

/** Gives a listing a button that copies its source, without the values that a figure writes beside it. */
export function addCopyButton(listing: Element): void {
  const button = Object.assign(create('button', '', 'Copy'), { name: 'copy' });
  button.setAttribute('aria-live', 'polite');
  listing.prepend(button);

  async function copy(): Promise<void> {
    const text = [...listing.querySelectorAll('.source')].map((line) => line.textContent).join('');
    let isCopied = true;
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      isCopied = copySelected(listing.lastElementChild as Element, text);
    }
    setText(button, isCopied ? 'Copied' : 'Selected: now copy it');
    setTimeout(() => setText(button, 'Copy'), 3000);
  }
  button.addEventListener('click', () => void copy());
}
