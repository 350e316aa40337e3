import { checkChoice, checkNumber, checkSize, outOfRange } from '../core/check.js';
import { FITS } from '../dom/hooks.js';
import { checkRestitution } from '../world/bodies/fields.js';

/** Turns an attribute's text into an option, or throws an error that has its name. */
export type Parser<Value = unknown> = (text: string, name: string) => Value;

export const numberWith =
  (check: (value: number, name: string) => number): Parser<number> =>
  (text, name) => {
    if (text.trim() === '' || Number.isNaN(Number(text))) throw outOfRange(name, 'a number', text);
    return check(Number(text), name);
  };

export const size = /* @__PURE__ */ numberWith(checkSize);

export const choice =
  <Choice extends string>(...choices: Choice[]): Parser<Choice> =>
  (text, name) =>
    checkChoice(text.trim().toLowerCase(), name, choices);

export const flag: Parser<boolean> = (text, name) => text === '' || choice('true', 'false')(text, name) === 'true';

export const selector: Parser<string> = (text, name) => {
  try {
    document.createDocumentFragment().querySelector(text);
  } catch {
    throw outOfRange(name, 'a valid CSS selector', text);
  }
  return text;
};

/** One number is downward, and two are x and y. */
function gravity(text: string, name: string) {
  const parts = text.trim().split(/[\s,]+/);
  if (parts.length > 2) throw outOfRange(name, 'one number or two', text);
  const [y, x = 0] = parts.map((part) => numberWith(checkNumber)(part, name)).reverse();
  return { x, y };
}

/** What both elements take. */
export const SHARED = {
  gravity,
  restitution: /* @__PURE__ */ numberWith(checkRestitution),
  friction: size,
  damping: size,
  spin: flag,
  sleep: flag,
  obstacles: selector,
  fit: /* @__PURE__ */ choice(...FITS),
  drag: flag,
};

export type OptionsOf<Parsers extends Record<string, Parser>> = { [Name in keyof Parsers]?: ReturnType<Parsers[Name]> };

/** The attribute of an option: `body-fit` for `bodyFit`. */
export const attributeOf = (name: string): string => name.replace(/[A-Z]/g, '-$&').toLowerCase();

/** A bad attribute is reported and left out, so that the rest of the element still works. */
export function readAttributes<Parsers extends Record<string, Parser>>(
  element: Element,
  parsers: Parsers,
): OptionsOf<Parsers> {
  const options: Record<string, unknown> = {};
  for (const [name, parse] of Object.entries(parsers)) {
    const text = element.getAttribute(attributeOf(name));
    try {
      if (text !== null) options[name] = parse(text, `The attribute ${attributeOf(name)} of <${element.localName}>`);
    } catch (error) {
      console.error(error);
    }
  }
  return options as OptionsOf<Parsers>;
}
