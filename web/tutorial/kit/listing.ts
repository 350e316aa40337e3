// Brings a listing to life. The site's build has made each of its lines a `.row` that holds a `.source`.

import { create, find, setText } from './dom.js';

function rowWith(figure: Element, code: string): Element {
  const row = [...figure.querySelectorAll('.row')].find((row) => find(row, '.source').textContent.includes(code));
  if (!row) throw new Error(`No line of the listing has "${code}"`);
  return row;
}

/** Writes each value beside the first line that contains its key. An empty value shows nothing. */
export function annotate(figure: Element, values: Record<string, string>): void {
  for (const [code, value] of Object.entries(values)) {
    const row = rowWith(figure, code);
    const quantity = row.querySelector('.source .quantity')?.classList[1] ?? '';
    const look = code.startsWith('const') ? quantity : '';
    setText(row.querySelector('.value') ?? row.appendChild(create('span', `value ${look}`)), value);
  }
}

/** Lights the first line that contains `code`, and no other. */
export function lightUp(figure: Element, code: string): void {
  const lit = rowWith(figure, code);
  for (const row of figure.querySelectorAll('.row')) row.classList.toggle('taken', row === lit);
}
