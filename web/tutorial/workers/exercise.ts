// Runs the reader's code away from the page, which can then end it if it never returns.

import { scriptOf } from '../exercises/parse.js';
import type { Case, Outcome } from '../exercises/task.js';

export type Job = { source: string; name: string; cases: Case[] };

/** `started` comes first, then `ran` or `threw` for each case, or one `broken` if the code cannot be run at all. */
export type Report = { type: 'started' } | { type: 'broken' | 'threw'; message: string } | ({ type: 'ran' } & Outcome);

const LONGEST_TEXT = 160;

function describe(value: unknown): string {
  try {
    return (typeof value === 'string' ? JSON.stringify(value) : String(value)).slice(0, LONGEST_TEXT);
  } catch {
    return 'an object';
  }
}

/** Whatever the reader's code put in a shape, only numbers go back to the page. */
const numbersOf = (shape: object) =>
  Object.fromEntries(Object.entries(shape).map(([key, value]) => [key, typeof value === 'number' ? value : NaN]));

function run(theirs: (...pair: Case) => unknown, pair: Case): Report {
  try {
    const value = theirs(...pair);
    const after = pair.map(numbersOf) as Case;
    return { type: 'ran', value: typeof value === 'boolean' ? value : undefined, returned: describe(value), after };
  } catch (error) {
    return { type: 'threw', message: `Your code threw ${describe(error)}` };
  }
}

// Reports go through a port that the reader's code cannot see, so its own messages are never taken for them.
addEventListener('message', ({ data: { source, name, cases }, ports: [port] }: MessageEvent<Job>) => {
  const report = (message: Report) => port.postMessage(message);
  report({ type: 'started' });
  let theirs: unknown;
  try {
    const body = `'use strict'; ${scriptOf(source, name)}\n;return typeof ${name} === 'function' && ${name};`;
    // eslint-disable-next-line @typescript-eslint/no-implied-eval -- running the reader's code is the exercise
    theirs = (new Function(body) as () => unknown)();
  } catch (error) {
    return report({ type: 'broken', message: describe(error).replace(': on line', ' on line') });
  }
  if (typeof theirs !== 'function') return report({ type: 'broken', message: `There is no function named ${name}.` });
  // The cases may share a shape, which the reader's code may change.
  for (const pair of cases) report(run(theirs as Parameters<typeof run>[0], structuredClone(pair)));
});
