// The packed tarball in the tools that people use, with no configuration. projects/ is copied out of the checkout,
// and has a lockfile of its own to keep those tools out of the package's.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { output, run } from '../../web/tools/commands.js';
import { root } from '../../web/tools/project.js';
import { needsProject, samplesIn } from '../browser/docs/samples.js';
import { useBrowser } from '../browser/support/index.js';
import { until } from '../browser/support/until.js';
import { npmInstall, pack, scratchFolder, userEnv } from './support.js';

const cwd = scratchFolder();
const browser = useBrowser();
const expected = { pairs: [[0, 1]], restsAt: 90, force: 'function', hits: [false, false, true], picked: true };
const strictPolicy = { 'content-security-policy': "script-src 'self' 'wasm-unsafe-eval'" };
let tarball;

before(() => {
  cpSync(join(root, 'tests/package/projects'), cwd, { recursive: true });
  ({ tarball } = pack(cwd));
  npmInstall(cwd, ['--include=dev', '--ignore-scripts', tarball]);
  browser.mount('/project/', cwd);
});

const bin = (name) => join(cwd, 'node_modules/.bin', name);

/** Runs one of the project's tools, and returns all that it printed. */
function tool(name, ...args) {
  const { stdout, stderr } = run(bin(name), args, { cwd, env: userEnv, stdio: 'pipe' });
  return `${stdout}${stderr}`;
}

/** Opens a page, and returns what its script leaves in `window.result`. Any error on the page fails the test. */
async function resultOf(options) {
  const page = await browser.open(options);
  await until(async () => (await page.errors()).length > 0 || page.evaluate('!!window.result'), 'a result');
  assert.deepEqual(await page.errors(), []);
  return { page, result: await page.evaluate('window.result') };
}

const withScript = (path, markup = '') => `${markup}<script type="module" src="/project/${path}"></script>`;

async function assertJobRuns(options) {
  assert.deepEqual((await resultOf(options)).result, expected);
}

/** Starts one of Vite's servers for the length of a test, and returns its address. */
async function viteServer(t, command) {
  const server = spawn(bin('vite'), [command, '--host', '127.0.0.1'], { cwd, env: userEnv });
  const ended = once(server, 'exit');
  t.after(() => (server.kill(), ended));
  let printed = '';
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (text) => (printed += text));
  return until(() => {
    assert.equal(server.exitCode, null, printed);
    return stripVTControlCharacters(printed).match(/http:\/\/127\.0\.0\.1:\d+\//)?.[0];
  }, "Vite's address");
}

test('Vite, in development', async (t) => {
  await assertJobRuns({ url: await viteServer(t, 'dev') });
});

test('Vite, in production', async (t) => {
  // Its advice on the size of chunks does not count.
  assert.doesNotMatch(tool('vite', 'build').replace(/Adjust chunk size limit.*/, ''), /warn|externalized/i);
  await assertJobRuns({ url: await viteServer(t, 'preview') });
});

test('webpack 5', async () => {
  // Its advice on the size of assets does not count.
  assert.match(tool('webpack', '--mode=production', '--no-performance', '-o', 'webpack'), /compiled .*successfully/);
  await assertJobRuns({ html: withScript('webpack/main.js') });
});

test('webpack 5, with the job in a worker', async () => {
  tool('webpack', './src/with-worker.js', '--mode=production', '-o', 'webpack-worker');
  await assertJobRuns({ html: '<script src="/project/webpack-worker/main.js"></script>' });
});

test("esbuild, under script-src 'self' 'wasm-unsafe-eval'", async () => {
  const flags = ['--bundle', '--minify', '--outdir=esbuild', '--log-level=warning'];
  assert.equal(tool('esbuild', 'src/index.js', ...flags), '');
  await assertJobRuns({ html: withScript('esbuild/index.js'), headers: strictPolicy });
});

test('React renders on a server, then hydrates in strict mode', async () => {
  const markup = output(process.execPath, ['react/server.js'], { cwd, env: userEnv });
  assert.match(markup, /<output>0,1 at 90<\/output>/);
  // React's development build is the one that mounts twice and reports a mismatch.
  tool('esbuild', 'react/client.js', '--bundle', '--outdir=hydrate', '--define:process.env.NODE_ENV="development"');
  const { page, result } = await resultOf({ html: withScript('hydrate/client.js', markup) });
  assert.deepEqual(result, expected);
  assert.equal(await page.evaluate('window.mounts'), 2);
  await page.waitFor(() =>
    [...document.querySelectorAll('section button')].every(
      (tag) => Math.abs(tag.getBoundingClientRect().bottom - tag.parentNode.getBoundingClientRect().bottom) < 1,
    ),
  );
  assert.deepEqual(await page.errors(), []);
});

test('the recipes for React and Pixi bring things to the floor', async () => {
  const [react, pixi] = samplesIn(readFileSync(join(root, 'docs/recipes.md'), 'utf8')).filter(needsProject);
  async function open({ script, html }) {
    writeFileSync(join(cwd, 'recipe.jsx'), script);
    tool('esbuild', 'recipe.jsx', '--bundle', '--format=esm', '--jsx=automatic', '--outdir=recipe');
    browser.route('/recipe.js', readFileSync(join(cwd, 'recipe/recipe.js')));
    return browser.open({ html: `${html ?? ''}<script type="module" src="/recipe.js"></script>` });
  }
  const tags = await open(react);
  await tags.waitFor(() => document.querySelector('button')?.getBoundingClientRect().bottom > 299);
  assert.deepEqual(await tags.errors(), []);
  await tags.close();

  const balls = await open(pixi);
  await until(async () => {
    const { at } = await balls.screenshot();
    return [100, 110, 120, 300, 310, 320].some((x) => at(x, 388).join() === '255,0,0,255');
  }, 'a ball on the floor');
  assert.deepEqual(await balls.errors(), []);
});

test('Jest with jsdom', () => {
  assert.match(tool('jest', '--no-color'), /Tests: +2 passed, 2 total/);
});

test('a module worker, with no bundler', async () => {
  const html = `<script>
    const worker = new Worker('/project/plain/worker.js', { type: 'module' });
    worker.onmessage = ({ data }) => (window.result = data);
    worker.onerror = (event) => console.error('The worker failed: ' + event.message);
  </script>`;
  assert.deepEqual((await resultOf({ html })).result, expected.pairs);
});

test('a plain script tag on a file: page', async () => {
  const { result } = await resultOf({ url: pathToFileURL(join(cwd, 'plain/script.html')).href });
  assert.deepEqual(result, { pairs: expected.pairs, hits: expected.hits });
});

test('a bundle of one function leaves out the page code', () => {
  const input = "export { findPairs } from 'circlide';";
  const bundled = output(bin('esbuild'), ['--bundle', '--minify', '--format=esm'], { cwd, input });
  assert.doesNotMatch(bundled, /getBoundingClientRect|requestAnimationFrame/);
  assert.ok(bundled.length < readFileSync(join(cwd, 'node_modules/circlide/dist/circlide.min.js'), 'utf8').length);
});

test('TypeScript accepts ordinary use, as an ES module and as CommonJS', () => {
  cpSync(join(cwd, 'types/usage.ts'), join(cwd, 'types/required.cts'));
  const flags = ['--noEmit', '--strict', '--target', 'es2022', '--types', 'd3-force'];
  assert.equal(tool('tsc', ...flags, '--module', 'nodenext', 'types/usage.ts', 'types/required.cts'), '');
  assert.equal(tool('tsc', ...flags, '--module', 'preserve', 'types/usage.ts', 'types/elements.ts'), '');
});

test('publint', () => {
  assert.doesNotMatch(tool('publint', 'run', tarball, '--strict'), /Errors|Warnings/);
});

test('Are the Types Wrong', () => {
  // The script-tag build is no module. It is listed so that tools can find its path.
  const flags = ['--no-definitely-typed', '--exclude-entrypoints', 'dist/circlide.min.js'];
  assert.match(tool('attw', tarball, ...flags), /No problems found/);
});
