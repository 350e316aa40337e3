import type { Player } from '../canvas/index.js';
import { MissingFeature } from '../dom/hooks.js';
import type { World } from '../index.js';
import { attributeOf, type OptionsOf, type Parser, readAttributes } from './attributes.js';

/** What an element has while it is in a page. The player may come later, with a size to play in. */
export type Show = { readonly player: Player | undefined; world: World; stop(): void };

export type Definition<Parsers extends Record<string, Parser>> = {
  attributes: Parsers;
  style: string;
  /** The one element in its shadow root. */
  content: 'slot' | 'canvas';
  start(host: HTMLElement, options: OptionsOf<Parsers>): Show;
};

/** It changes neither its attributes nor its children, so server-rendered markup still matches. */
export function defineElement<Parsers extends Record<string, Parser>>(
  tag: string,
  definition: Definition<Parsers>,
): void {
  // Another copy of the library may have come first.
  if (customElements.get(tag)) return;
  const names = Object.keys(definition.attributes);

  class CirclideElement extends HTMLElement {
    static readonly observedAttributes = names.map(attributeOf);
    #show: Show | undefined;
    #isStale = true;

    constructor() {
      super();
      if (!('replaceSync' in CSSStyleSheet.prototype))
        throw new MissingFeature(
          `<${tag}> needs constructed style sheets, which came with Chrome 73, Firefox 101 and Safari 16.4`,
        );
      // Unlike a <style>, this passes a Content-Security-Policy.
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(`${definition.style} :host([hidden]) { display: none }`);
      const root = this.attachShadow({ mode: 'open' });
      root.adoptedStyleSheets = [sheet];
      root.append(document.createElement(definition.content));
    }

    get player(): Player | undefined {
      return this.#refresh()?.player;
    }
    get world(): World | undefined {
      return this.#refresh()?.world;
    }

    connectedCallback(): void {
      // A property that was set before the element was defined hides the accessor of its name.
      for (const name of names.filter((name) => Object.hasOwn(this, name))) {
        const value: unknown = Reflect.get(this, name);
        Reflect.deleteProperty(this, name);
        Reflect.set(this, name, value);
      }
      this.attributeChangedCallback();
    }
    disconnectedCallback(): void {
      this.#isStale = true;
      this.#refresh();
    }

    /** It waits for the other attributes, and for children that are still being parsed or added. */
    attributeChangedCallback(_?: string, before: string | null = null, now: string | null = ''): void {
      if (before === now) return;
      this.#isStale = true;
      const refresh = (): void => void this.#refresh();
      if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', refresh, { once: true });
      else queueMicrotask(refresh);
    }

    #refresh(): Show | undefined {
      if (!this.#isStale) return this.#show;
      this.#isStale = false;
      this.#show?.stop();
      this.#show?.world.dispose();
      this.#show = undefined;
      if (this.isConnected) this.#show = definition.start(this, readAttributes(this, definition.attributes));
      return this.#show;
    }
  }

  // React sets a property where there is one. Otherwise it would take `drag={false}` for no attribute at all.
  for (const name of names) {
    Object.defineProperty(CirclideElement.prototype, name, {
      get(this: Element) {
        return this.getAttribute(attributeOf(name));
      },
      set(this: Element, value: string | number | boolean | null | undefined) {
        if (value == null) this.removeAttribute(attributeOf(name));
        else this.setAttribute(attributeOf(name), String(value));
      },
    });
  }
  customElements.define(tag, CirclideElement);
}
