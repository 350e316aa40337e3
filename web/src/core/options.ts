import { isObject, wrongType } from './check.js';

const NO_OPTIONS = {};

/** The fewest letters to add, drop or change to make one word the other (Levenshtein). */
function distance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (const letter of a) {
    const next = [row[0] + 1];
    for (let index = 0; index < b.length; index++)
      next.push(Math.min(row[index] + +(letter !== b[index]), row[index + 1] + 1, next[index] + 1));
    row = next;
  }
  return row[b.length];
}

function nearest(word: string, names: string[]): string {
  const scores = names.map((name) => distance(word.slice(0, 40).toLowerCase(), name.toLowerCase()));
  return names[scores.indexOf(Math.min(...scores))];
}

/**
 * Makes the check of an options argument, which may be left out. `names`, parted by spaces, are those of a whole family
 * of calls, so that one object can serve several. `advice` is for names from elsewhere.
 */
export function optionsCheck(names: string, advice: Record<string, string> = {}) {
  const known = new Set(names.split(/\s+/));
  return <Options extends object>(value: Options | undefined, name: string): Partial<Options> => {
    if (value === undefined) return NO_OPTIONS;
    if (!isObject(value) || Array.isArray(value)) throw wrongType(name, 'an object', value);
    for (const key in value) {
      if (known.has(key) || !Object.hasOwn(value, key)) continue;
      const help = Object.hasOwn(advice, key) ? `Use ${advice[key]}` : `Did you mean ${nearest(key, [...known])}?`;
      throw new TypeError(`${name}.${key} is not an option. ${help}`);
    }
    return value;
  };
}

/** For the calls that need no world. */
export const checkDetectionOptions = /* @__PURE__ */ optionsCheck(
  'tolerance against margin gaps into lock bounds obstacles',
);
