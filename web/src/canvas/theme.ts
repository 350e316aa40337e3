import { impose } from '../dom/hooks.js';
import { BODY_COLOR, palette } from './colors.js';

/** What makes a colour depend on where it is used: variables, `currentColor`, `light-dark()` and system colours. */
const CONTEXTUAL = /var\(|current|light-dark|canvas|text|accent|highlight|field|button|mark|selected/i;

/** Resolves colours as CSS does on an element. A canvas context knows nothing of the element's style. */
export class Theme {
  /** Some colour has needed it. */
  isUsed = false;
  resolve: (color: string) => string = this.#palette();
  readonly #properties = new Set(['color', 'color-scheme']);
  #values = '';

  constructor(private readonly element: Element | undefined) {}

  /** Whether colours may resolve otherwise than they last did. Those are then forgotten. */
  hasChanged(): boolean {
    if (!this.isUsed || this.#values === (this.#values = this.#readValues())) return false;
    this.resolve = this.#palette();
    return true;
  }

  #readValues(): string {
    const style = getComputedStyle(this.element as Element);
    const values = [...this.#properties].map((name) => style.getPropertyValue(name));
    return [matchMedia('(prefers-color-scheme: dark)').matches, values].join();
  }

  #palette(): (color: string) => string {
    return palette((color) => {
      if (!this.element || !CONTEXTUAL.test(color)) return color;
      this.isUsed = true;
      for (const [name] of color.matchAll(/--[^\s,)]+/g)) this.#properties.add(name);
      this.#values = this.#readValues();
      // Unlike a property that is only a colour, a shadow tells when it was given none.
      const undo = impose(this.element, { boxShadow: `0 0 ${color}` });
      const shadow = getComputedStyle(this.element).boxShadow;
      undo();
      return /^.*\)/.exec(shadow)?.[0] ?? BODY_COLOR;
    });
  }
}
