/** The element that the page's markup promises. */
export function find<T extends Element = HTMLElement>(parent: ParentNode, selector: string): T {
  const element = parent.querySelector<T>(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return element;
}

export function create<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className = '', text = '') {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** Leaves equal text alone, because a screen reader repeats whatever is written to a live region. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** The input or button with this `name`. */
export function control<T extends Element = HTMLInputElement>(figure: Element, name: string): T {
  return find<T>(figure, `[name="${name}"]`);
}

export function onClick(figure: Element, name: string, action: () => void): void {
  control(figure, name).addEventListener('click', action);
}
