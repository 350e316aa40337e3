import { join } from 'node:path';
import * as esbuild from 'esbuild';
import { entries, root } from '../../../web/tools/project.js';
import { launch } from '../../browser/support/index.js';

// An isolated page gets a finer clock, and box2d3-wasm loads its SIMD build only there.
const headers = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

/** @param {string} group */
async function bundle(group) {
  // box2d3-wasm finds its .wasm file from its own address, so it is served as it is.
  const box2d = '/node_modules/box2d3-wasm/build/dist/es/entry.mjs';
  const { outputFiles } = await esbuild.build({
    entryPoints: [join(root, 'tests/bench/scenes', `${group}.js`)],
    bundle: true,
    format: 'esm',
    write: false,
    external: entries.map(({ specifier }) => specifier),
    // box-intersect is written for Node: it needs this, and the `buffer` package.
    define: { global: 'globalThis' },
    plugins: [
      {
        name: 'box2d',
        setup: (build) => build.onResolve({ filter: /^box2d3/ }, () => ({ path: box2d, external: true })),
      },
    ],
  });
  return outputFiles[0].text;
}

/** Starts a browser that runs each scene in a fresh page. @param {string} engine */
export async function browserRunner(engine) {
  const browser = await launch(engine, 1_200_000);
  return {
    version: browser.version,
    close: browser.close,
    /**
     * @param {string} group @param {string} name @param {import('./types.js').Settings} settings
     * @returns {Promise<import('./types.js').Report>}
     */
    async run(group, name, settings) {
      browser.route(`/${group}.js`, await bundle(group));
      const page = await browser.open({ headers, width: 1280, height: 800 });
      const running = page.evaluate(
        async (url, name, settings) => (await import(url)).scenes[name](settings),
        ...[`/${group}.js`, name, settings],
      );
      return running.finally(page.close);
    },
  };
}
