// Runs the reader's code away from the page, which can then end it if it never returns.

import { moduleOf } from '../exercises/parse.js';
import type { Case, Outcome } from '../exercises/task.js';

export type Job = { source: string; name: string; parameters: string[]; cases: Case[] };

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

/** Where in the reader's code an error was made, if its stack says. That code is the only module here that is a blob. */
function placeOf(error: unknown): string {
  const line = /blob:.*:(\d+):\d+/.exec((error instanceof Error && error.stack) || '')?.[1];
  return line ? ` on line ${line}` : '';
}

/** A shape that tells when it is asked for a field that it lacks. */
function watched<Shape extends object>(shape: Shape, name: string, onMiss: (hint: string) => void): Shape {
  const fields = Object.keys(shape).join(', ');
  return new Proxy(shape, {
    get(target, key) {
      if (typeof key === 'string' && key !== 'toJSON' && !(key in target))
        onMiss(`There is no ${name}.${key}${placeOf(new Error())}: ${name} has ${fields}`);
      return Reflect.get(target, key);
    },
  });
}

function mathHintFor(error: unknown): string | undefined {
  const name = error instanceof ReferenceError && /\b(math|sqrt|hypot|pow|abs|min|max)\b/.exec(error.message)?.[0];
  if (!name) return undefined;
  return name === 'math' ? 'Write Math with a capital' : `Write Math.${name}`;
}

function run(theirs: (...pair: Case) => unknown, pair: Case, parameters: string[]): Report {
  let hint: string | undefined;
  try {
    const value = theirs(
      ...(pair.map((shape, index) => watched(shape, parameters[index], (miss) => (hint ??= miss))) as Case),
    );
    if (typeof value === 'function') hint ??= '=> makes a function. To compare, write >=';
    const after = pair.map(numbersOf) as Case;
    return {
      type: 'ran',
      value: typeof value === 'boolean' ? value : undefined,
      returned: describe(value),
      after,
      hint,
    };
  } catch (error) {
    hint ??= mathHintFor(error);
    return { type: 'threw', message: `Your code threw ${describe(error)}${placeOf(error)}${hint ? `. ${hint}` : ''}` };
  }
}

async function check({ source, name, parameters, cases }: Job, report: (message: Report) => void): Promise<void> {
  report({ type: 'started' });
  let theirs: unknown;
  try {
    const address = URL.createObjectURL(new Blob([moduleOf(source, name)], { type: 'text/javascript' }));
    const exported = (await import(address)) as Record<string, unknown>;
    theirs = exported.$answer ?? exported.default;
  } catch (error) {
    return report({ type: 'broken', message: describe(error).replace(': on line', ' on line') + placeOf(error) });
  }
  if (typeof theirs !== 'function') return report({ type: 'broken', message: `There is no function named ${name}.` });
  // The cases may share a shape, which the reader's code may change.
  for (const pair of cases) report(run(theirs as Parameters<typeof run>[0], structuredClone(pair), parameters));
}

// Reports go through a port that the reader's code cannot see, so its own messages are never taken for them.
addEventListener(
  'message',
  ({ data, ports: [port] }: MessageEvent<Job>) => void check(data, (message) => port.postMessage(message)),
);
