// Leaves the page's own text in its place, where frameworks and screen readers find it, but unpainted.

import { LAYER, PIECE } from './tags.js';

const MARK = 'data-circlide-split';

/** What is not painted: an element's text, its background too, or its whole box, which then takes no clicks. */
export type Hidden = 'text' | 'text fill' | 'text fill box';

const RULES = `
  ${PIECE}, ${PIECE} > span { all: initial; white-space: pre; -webkit-user-select: none; user-select: none }
  ${PIECE} { position: absolute; transform-origin: 0 0 }
  ${PIECE} > span { line-height: 0 }
  [${MARK}] { transition-property: none !important }
  @media print { ${LAYER} { display: none !important } }
  @media screen {
    [${MARK}~=text] {
      -webkit-text-fill-color: transparent !important;
      -webkit-text-stroke-color: transparent !important;
      text-decoration-color: transparent !important;
      text-shadow: none !important;
    }
    [${MARK}]::before, [${MARK}]::after, [${MARK}]::marker, [${MARK}] > :where(:not([${MARK}], ${LAYER})) { -webkit-text-fill-color: currentcolor }
    [${MARK}~=text]::selection { color: transparent !important; background: none !important }
    [${MARK}~=fill] { background: none !important }
    [${MARK}~=box] { border-color: transparent !important; box-shadow: none !important; pointer-events: none }
    [${MARK}~=box] > :where(:not([${MARK}~=box])) { pointer-events: auto }
  }`;

export class Veil {
  #marked: Element[] = [];
  #sheet: CSSStyleSheet | undefined;
  readonly #roots = new Set<Document | ShadowRoot>();

  /** Makes the rules hold for an element. */
  reach(element: Element): void {
    const root = element.getRootNode() as Document | ShadowRoot;
    if (!this.#sheet) {
      // Unlike a <style>, this passes a Content-Security-Policy.
      this.#sheet = new (element.ownerDocument.defaultView ?? window).CSSStyleSheet();
      this.#sheet.replaceSync(RULES);
    }
    if (!root.adoptedStyleSheets || root.adoptedStyleSheets.includes(this.#sheet)) return;
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, this.#sheet];
    this.#roots.add(root);
  }

  /** So that the page's own styles can be read. Transitions stay off, or they would be read on their way back. */
  lift(): void {
    for (const element of this.#marked) element.setAttribute(MARK, '');
  }

  cover(marks: Map<Element, Hidden>): void {
    for (const element of this.#marked) if (!marks.has(element)) element.removeAttribute(MARK);
    for (const [element, hidden] of marks) {
      this.reach(element);
      element.setAttribute(MARK, hidden);
    }
    this.#marked = [...marks.keys()];
  }

  stop(): void {
    this.lift();
    // Styles are brought up to date first, so that nothing fades back in.
    for (const element of this.#marked) void getComputedStyle(element).color;
    this.cover(new Map());
    for (const root of this.#roots)
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((sheet) => sheet !== this.#sheet);
  }
}
