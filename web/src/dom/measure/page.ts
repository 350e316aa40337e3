let reading = 0;

/** Forgets what was read of the page, which may have changed since. Every measurement starts with it. */
export function startReading(): void {
  reading++;
}

/** Makes `read` run once per element and reading, since elements share their ancestors. */
export function remembered<T>(read: (element: Element) => T): (element: Element) => T {
  let known: WeakMap<Element, T>;
  let knownIn = -1;
  return (element) => {
    if (knownIn !== reading) [known, knownIn] = [new WeakMap(), reading];
    if (!known.has(element)) known.set(element, read(element));
    return known.get(element) as T;
  };
}

export const styleOf = remembered((element) => getComputedStyle(element));

/** Unlike `instanceof`, this knows the elements of other frames too. */
export const isElement = (value: unknown): value is Element => (value as Node | null)?.nodeType === 1;

/** Whether it is part of a drawing. The outermost `<svg>` is not: it is laid out as a box. */
export const isInSvg = (element: Element): element is SVGGraphicsElement => !!(element as SVGElement).ownerSVGElement;

/** Whether it flows along lines, as a `<span>` does. An `<img>` is inline too, but has a client area. */
export const isInline = (element: Element): boolean =>
  styleOf(element).display === 'inline' && !element.clientWidth && !element.clientHeight;

/** Whether it is a part of a table that only gathers cells. Corners and `overflow` do nothing to those. */
export const isRowOrGroup = (element: Element): boolean => /^table-(row|.*group)/.test(styleOf(element).display);

/** The parent as the page is rendered: through slots, and out of shadow roots. */
export const parentOf = (node: Node): Element | undefined =>
  (node as Element).assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host;

/** The element, and then each that it is rendered in. */
export function lineageOf(element: Element): Element[] {
  const lineage = [];
  for (let node: Element | undefined = element; node; node = parentOf(node)) lineage.push(node);
  return lineage;
}

/** The nearest ancestor that lays its content out in a box. */
export const boxAround = (element: Element): Element | undefined =>
  lineageOf(element).find((outer) => outer !== element && !isInline(outer) && styleOf(outer).display !== 'contents');

// A form's controls hide its members of the same name, so a member whose name is one plain word is called through its
// prototype.

export const closest = (element: Element, selector: string): Element | null =>
  Element.prototype.closest.call(element, selector);

export const matches = (element: Element, selector: string): boolean =>
  Element.prototype.matches.call(element, selector);

/** Whether `inner` is `outer`, or is inside it. */
export const holds = (outer: Element, inner: Element): boolean => Node.prototype.contains.call(outer, inner);

/** The children as the page is rendered. */
export function childrenOf(element: Element): Node[] {
  const slotted = (element as Partial<HTMLSlotElement>).assignedNodes?.();
  return slotted?.length ? slotted : [...(element.shadowRoot ?? element).childNodes];
}

/** The parent whose transform, opacity and clipping reach it. None reaches a modal dialog or an open popover. */
export const paintParentOf = remembered((element) =>
  matches(element, ':is(:modal,:popover-open)') ? undefined : parentOf(element),
);

const isTransparent = remembered((element): boolean => {
  const style = styleOf(element);
  const parent = paintParentOf(element);
  return (style.opacity === '0' && style.display !== 'contents') || (!!parent && isTransparent(parent));
});

/** Whether it is in the document and takes part in layout. */
export function isRendered(element: Element): boolean {
  if (element.checkVisibility?.() ?? element.getClientRects().length) return true;
  const parent = parentOf(element);
  return styleOf(element).display === 'contents' && !!parent && isRendered(parent);
}

/** Whether its own box and text are painted. Its children may differ. */
export const isVisible = (element: Element): boolean =>
  isRendered(element) && styleOf(element).visibility === 'visible' && !isTransparent(element);
