// Runs the reader's code away from the page, which can then end it if it never returns.

import type { Disc } from '../kit/vector.js';

export type Job = { source: string; cases: [Disc, Disc][] };

/** `started` comes first, then one `answer` for each case, or one `broken` if the code cannot be run at all. */
export type Report =
  { type: 'started' } | { type: 'broken'; message: string } | { type: 'answer'; value?: boolean; text: string };

const LONGEST_TEXT = 160;

function describe(value: unknown): string {
  try {
    return (typeof value === 'string' ? JSON.stringify(value) : String(value)).slice(0, LONGEST_TEXT);
  } catch {
    return 'an object';
  }
}

function answer(test: (a: Disc, b: Disc) => unknown, [a, b]: [Disc, Disc]): Report {
  try {
    const value = test(a, b);
    if (typeof value === 'boolean') return { type: 'answer', value, text: `You said ${value}` };
    return { type: 'answer', text: `You returned ${describe(value)}, not true or false` };
  } catch (error) {
    return { type: 'answer', text: `Your code threw ${describe(error)}` };
  }
}

// Reports go through a port that the reader's code cannot see, so its own messages are never taken for them.
addEventListener('message', ({ data: { source, cases }, ports: [port] }: MessageEvent<Job>) => {
  const report = (message: Report) => port.postMessage(message);
  report({ type: 'started' });
  let test: unknown;
  try {
    // eslint-disable-next-line @typescript-eslint/no-implied-eval -- running the reader's code is the exercise
    const load = new Function(`'use strict'; ${source}\n;return typeof collides === 'function' && collides;`);
    test = (load as () => unknown)();
  } catch (error) {
    return report({ type: 'broken', message: describe(error) });
  }
  if (typeof test !== 'function') return report({ type: 'broken', message: 'There is no function named collides.' });
  for (const pair of cases) report(answer(test as Parameters<typeof answer>[0], pair));
});
