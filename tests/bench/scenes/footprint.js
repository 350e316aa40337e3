// Memory, download size and the first call. These start processes of their own, so only Node runs them.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { output } from '../../../web/tools/commands.js';
import { wholeLibrary, root } from '../../../web/tools/project.js';
import { launch } from '../../browser/support/index.js';
import { median } from '../support/timing.js';

/** @typedef {import('../support/types.js').Scene} Scene */

/** @param {string} name */
function probe(name, count = 0) {
  const flags = [
    '--expose-gc',
    ...(name === 'garbage' ? ['--min-semi-space-size=64', '--max-semi-space-size=64'] : []),
  ];
  return Number(output(process.execPath, [...flags, 'tests/bench/support/probe.js', name, String(count)]));
}

/** @param {string} name @param {number} count @param {string} about @param {string} unit @param {number} [atMost] @returns {Scene} */
function memory(name, count, about, unit, atMost) {
  return ({ smoke }) => {
    const value = probe(name, smoke ? count / 100 : count);
    const targets = atMost === undefined ? [] : [{ claim: unit, value, atMost }];
    return { about, head: ['', unit], rows: [['circlide', value]], targets };
  };
}

/** @type {Scene} */
function size() {
  /** @param {string} contents */
  function bundled(contents) {
    const stdin = { contents, resolveDir: root };
    // The project's tsconfig would lead these imports to the source, and not to dist/.
    const options = { stdin, tsconfigRaw: '{}', bundle: true, minify: true };
    return buildSync({ ...options, format: 'esm', write: false }).outputFiles[0].contents;
  }
  const scripts = {
    '`circlide.min.js`': readFileSync(join(root, 'dist/circlide.min.js')),
    'Everything, by esbuild': bundled(wholeLibrary.map(({ specifier }) => `export * from '${specifier}';`).join('')),
    '`drop`, by esbuild': bundled("export { drop } from 'circlide/dom';"),
    '`circlide/d3`, by esbuild': bundled("export * from 'circlide/d3';"),
    '`circlide/detect`, by esbuild': bundled("export * from 'circlide/detect';"),
  };
  /** @type {[string, number, number][]} */
  const rows = Object.entries(scripts).map(([name, script]) => [
    name,
    script.length / 1000,
    gzipSync(script, { level: 9 }).length / 1000,
  ]);
  return {
    about: 'Bundled and minified, with the core.',
    head: ['', 'kB', 'kB gzipped'],
    rows,
    targets: [
      { claim: 'kB gzipped, for `drop`', value: rows[2][2], atMost: 225 },
      { claim: 'kB gzipped, for `circlide/d3`', value: rows[3][2], atMost: 55 },
      { claim: 'kB gzipped, for `circlide/detect`', value: rows[4][2], atMost: 52 },
    ],
  };
}

/** A new browser each time, since a running one keeps compiled WebAssembly. @param {string} engine */
async function firstCallIn(engine) {
  const browser = await launch(engine);
  try {
    const page = await browser.open();
    return await page.evaluate(async () => {
      const { findPairs } = await import('circlide');
      // The browser is still busy with its own start.
      await new Promise((resolve) => setTimeout(resolve, 2000));
      const start = performance.now();
      findPairs([0, 5].map((x) => ({ x, y: 0, radius: 3 })));
      return performance.now() - start;
    });
  } finally {
    await browser.close();
  }
}

/** @type {import('../support/types.js').AsyncScene} */
async function firstCall({ smoke, engine }) {
  const times = [];
  for (let i = 0; i < (smoke ? 1 : engine === 'node' ? 9 : 5); i++) {
    times.push(engine === 'node' ? probe('first-call') : await firstCallIn(engine));
  }
  return {
    about: `The first \`findPairs\` after the import, which starts the core; the median of ${times.length} fresh starts.`,
    head: ['', 'ms'],
    rows: [['circlide', median(times)]],
    targets: [{ claim: 'ms', value: median(times), atMost: 20 }],
  };
}

/** @type {Record<string, Scene>} */
export const scenes = {
  'memory-pairs': memory(
    'pairs',
    1e6,
    '`uniform` at 1,000,000, beyond the input and the result.',
    'bytes a circle',
    100,
  ),
  'memory-into': memory('into', 1e5, '`uniform` at 100,000 with `into`, once warm.', 'bytes of buffers a frame', 0),
  'memory-world': memory('world', 5e4, '50,000 balls, after four seconds under gravity.', 'bytes a ball', 900),
  'memory-churn': memory('churn', 1e6, 'A million adds and removes, once warm.', 'bytes kept for each', 1),
  'memory-garbage': memory('garbage', 1e5, 'Steps with no listeners, once warm.', 'bytes of garbage a step', 1),
  'memory-separate': memory('separate', 5e4, '`separate` on 50,000 bubbles.', 'bytes a circle'),
  'memory-soak': memory(
    'soak',
    3600,
    'An hour of random calls, rollbacks and saves, each checked.',
    'kB gained in the second half hour',
    500,
  ),
  size,
  'first-call': firstCall,
};
