/** What of an element is solid: its painted border box, its lines of text, or the letters themselves. */
type Fit = 'box' | 'text' | 'glyphs';

/** A selector, an element, or a collection of elements. Selectors and collections are read again at every step. */
type Targets = string | Element | Iterable<Element>;

export type { Fit, Targets };
