import { wrongType } from '../../core/check.js';
import { checkElement } from '../check.js';
import { isElement } from '../measure/page.js';
import { isOurs } from '../splitting/tags.js';

/** A selector, an element, or a collection of elements. Selectors and collections are read again at every step. */
export type Targets = string | Element | Iterable<Element>;

/** Lists the elements. It returns the same array for as long as it can tell that they are the same. */
export type Finder = (pageChanged: boolean) => Element[];

/** A selector is matched in `scope`; or else in the document, and in the shadow root that `relativeTo` is in. */
function selectorFinder(selector: string, name: string, relativeTo?: Element, scope?: Element): Finder {
  const find = (): Element[] => {
    const roots = scope
      ? [scope]
      : new Set([relativeTo?.ownerDocument ?? document]).add(relativeTo?.getRootNode() as Document);
    const matches = [...roots].flatMap((root) => [...(root?.querySelectorAll(selector) ?? [])]);
    // A canvas that matches, as in `.hero > *`, would leave its balls no room.
    return matches.filter((match) => (match !== relativeTo || match.localName !== 'canvas') && !isOurs(match));
  };
  let found: Element[];
  try {
    found = find();
  } catch {
    throw wrongType(name, 'a valid CSS selector', selector);
  }
  // A pseudo-class such as :checked can come to match with no change to the document.
  return (pageChanged) => (pageChanged || selector.includes(':') ? (found = find()) : found);
}

export function finderFor(targets: unknown, name: string, relativeTo?: Element, scope?: Element): Finder {
  if (typeof document === 'undefined') throw new TypeError(`${name} needs a page, and there is no document here`);
  if (typeof targets === 'string') return selectorFinder(targets, name, relativeTo, scope);
  // An element comes first, because forms and selects are iterable too.
  const given = (isElement(targets) ? [targets] : targets) as Iterable<unknown>;
  if (typeof given?.[Symbol.iterator] !== 'function')
    throw wrongType(name, 'a selector, an element or a list of elements', targets);
  // An iterator can be read only once.
  const list = 'next' in given && typeof given.next === 'function' && !('length' in given) ? [...given] : given;
  let found = [...list].map((item, index) => checkElement(item, `${name}[${index}]`));
  if (list instanceof NodeList) return (pageChanged) => (pageChanged ? (found = [...list].filter(isElement)) : found);
  return () => {
    const now = [...list];
    // Frameworks leave null in a list of references when an element goes.
    if (now.length !== found.length || now.some((item, index) => item !== found[index])) found = now.filter(isElement);
    return found;
  };
}

export function childFinder(parent: Element): Finder {
  const find = (): Element[] => [...parent.childNodes].filter(isElement).filter((child) => !isOurs(child));
  let found = find();
  return (pageChanged) => (pageChanged ? (found = find()) : found);
}

/** Those of `find` that `keep` passes, given what `others` finds. */
export function filtered(find: Finder, others: Finder, keep: (element: Element, others: Element[]) => boolean): Finder {
  let [all, rest, kept]: Element[][] = [];
  return (pageChanged) => {
    const before = [all, rest];
    [all, rest] = [find(pageChanged), others(pageChanged)];
    if (all !== before[0] || rest !== before[1]) kept = all.filter((element) => keep(element, rest));
    return kept;
  };
}
