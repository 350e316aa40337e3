// Finds the code in a Markdown page, and runs it in Node or in a browser.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import { root } from '../../../web/tools/project.js';
import { withChecks } from './claims.js';

const stockPage = `<div id="stage" style="position: relative">
  <canvas width="600" height="400" style="position: absolute; width: 600px; height: 400px"></canvas>
  <h1>A heading</h1><p>A paragraph</p><button>A button</button>
  <div class="card" style="width: 200px">A card</div><div class="card" style="width: 200px">Another</div>
  <svg width="600" height="200"></svg>
</div>`;

const needsPage = /\b(document|window|requestAnimationFrame|OffscreenCanvas)\b|circlide\/(dom|canvas)/;

/**
 * Each `js` block, and each `html` block that has a script, as `{ line, script, html }`. An `html` block with no script
 * is the page for the block after it, and a block after `<!-- continues -->` is joined to the one before.
 */
export function samplesIn(markdown) {
  const samples = [];
  let markup;
  for (const found of markdown.matchAll(/(<!-- continues -->\s*)?^ *```(\w*)\r?\n(.*?)^ *```/gms)) {
    const [, continues, language, text] = found;
    const line = markdown.slice(0, found.index).split('\n').length;
    if (language === 'html' && text.includes('<script')) samples.push({ line, html: text });
    if (['js', 'jsx', 'javascript'].includes(language)) {
      const before = continues ? samples.at(-1) : undefined;
      samples.push({ line, script: (before?.script ?? '') + text, html: markup ?? before?.html });
    }
    markup = language === 'html' && !text.includes('<script') ? text : undefined;
  }
  return samples;
}

/** These libraries are installed only in tests/package/projects, whose tests run the samples. */
export const needsProject = ({ script = '' }) => /from '(react|pixi\.js)'/.test(script);

async function runInNode(script) {
  // Inside the checkout, where the package can import itself by name.
  mkdirSync(join(root, 'build'), { recursive: true });
  const folder = mkdtempSync(join(root, 'build/sample-'));
  const file = join(folder, script.includes('require(') ? 'sample.cjs' : 'sample.mjs');
  try {
    writeFileSync(file, withChecks(script));
    const { stderr } = await promisify(execFile)(process.execPath, [file], { timeout: 120_000 });
    assert.equal(stderr, '');
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Packages other than circlide, which the page's import map provides, are bundled in as a user's bundler would. */
async function bundled(script) {
  const stdin = { contents: withChecks(script), resolveDir: root };
  const options = { stdin, bundle: true, write: false, format: 'esm', external: ['circlide'], logLevel: 'silent' };
  return (await esbuild.build(options)).outputFiles[0].text;
}

let modules = 0;

export async function runSample(browser, { script, html }) {
  if (script && !html && !needsPage.test(script)) return runInNode(script);
  const path = `/sample-${++modules}.js`;
  browser.route(path, script ? await bundled(script) : readFileSync(join(root, 'dist/circlide.min.js')));
  const body = (html ?? stockPage).replace(/src="[^"]*circlide(\.min\.js)?"/, `src="${path}"`);
  const page = await browser.open({ html: body });
  await page.waitFor(() => document.readyState === 'complete');
  if (script) await page.evaluate((path) => import(path).then(() => {}), path);
  await page.frames(10);
  assert.deepEqual(await page.errors(), []);
  await page.close();
}
