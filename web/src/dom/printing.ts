import { listen, undoAll } from '../core/listen.js';

/** Tells when the page is laid out for paper, and when it is back. A preview may give only one of the two signs. */
export function watchPrinting(window: Window, onChange: (isPrinting: boolean) => void): () => void {
  const undos = [
    listen(window, 'beforeprint afterprint', ({ type }) => onChange(type === 'beforeprint')),
    listen<MediaQueryListEvent>(window.matchMedia('print'), 'change', ({ matches }) => onChange(matches)),
  ];
  return () => undoAll(undos);
}
