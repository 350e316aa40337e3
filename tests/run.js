// Installs what is lacking and runs the usual checks, the named ones (`npm test -- cpp node`), or `all`.
// It runs before anything is installed, so neither it nor its imports may use an npm package.

import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, openSync, readFileSync, rmSync } from 'node:fs';
import { constants, setPriority } from 'node:os';
import { join } from 'node:path';
import { configure } from '../cpp/toolchain/cmake.js';
import { checkCore, rebuildCore } from '../cpp/toolchain/core.js';
import { clangFormat, clangTidy } from '../cpp/toolchain/lint.js';
import { main, run } from '../web/tools/commands.js';
import { installDependencies } from '../web/tools/dependencies.js';
import { filesIn, root } from '../web/tools/project.js';
import { installEngine } from './browser/support/install.js';

const engines = ['chromium', 'firefox', 'webkit'];
const report = join(root, `build/report-${process.pid}.xml`);
const words = process.argv.slice(2);

let built = false;
function buildPackage() {
  if (!built) run(process.execPath, ['web/tools/build.js']);
  built = true;
}

/** @param {string} folder @param {{ engine?: string, serial?: boolean }} [options] */
function nodeTests(folder, { engine, serial } = {}) {
  buildPackage();
  if (engine) installEngine(engine);
  const files = filesIn(folder).filter((file) => file.endsWith('.test.js'));
  if (files.length === 0) throw new Error(`${folder} has no tests`);
  const flags = [
    ...['--test', '--test-reporter=spec', '--test-reporter-destination=stdout'],
    ...['--test-reporter=junit', `--test-reporter-destination=${report}`],
    `--test-concurrency=${serial ? 1 : 2}`,
  ];
  run(process.execPath, ['--expose-gc', ...flags, ...files], { env: { ...process.env, CIRCLIDE_BROWSER: engine } });
}

function catch2Tests() {
  const { build, folder, env } = configure('native');
  build();
  const flags = ['--output-on-failure', '--no-tests=error', '--parallel', '2', '--output-junit', report];
  run('ctest', ['--test-dir', folder, ...flags], { env });
}

function soak() {
  const { build, folder, env } = configure('native');
  build();
  run(join(folder, 'circlide_tests'), ['[soak]'], { env });
}

/** @type {Record<string, () => unknown>} */
const stages = {
  lint: () => run('npm', ['run', '--silent', 'lint']),
  core: checkCore,
  rebuild: rebuildCore,
  cpp: catch2Tests,
  soak,
  format: clangFormat,
  tidy: clangTidy,
  node: () => nodeTests('tests/node'),
  ...Object.fromEntries(
    engines.map((engine) => [engine, () => nodeTests('tests/browser', { engine, serial: words.length > 0 })]),
  ),
  package: () => nodeTests('tests/package', { engine: 'chromium', serial: true }),
};

const usual = ['lint', 'core', 'cpp', 'format', 'node', 'package', 'browser'];
/** The stages that need a compiler. Beside others they run in a second process, while those wait for a browser. */
const native = ['rebuild', 'cpp', 'soak', 'format', 'tidy'];

/** The stages that the arguments name. `browser` is each engine in CIRCLIDE_BROWSER. @param {string[]} names */
function select(names) {
  /** @type {Record<string, string[]>} */
  const groups = {
    all: Object.keys(stages).filter((name) => name !== 'soak'),
    browser: (process.env.CIRCLIDE_BROWSER || 'chromium').split(','),
  };
  const selected = (names.length > 0 ? names : usual).flatMap((name) => groups[name] ?? name);
  const unknown = selected.find((name) => !Object.hasOwn(stages, name));
  if (unknown)
    throw new Error(`There is no stage "${unknown}". Choose from ${Object.keys(stages).join(', ')}, browser, all.`);
  return [...new Set(selected)];
}

/** Counts the test cases in the JUnit report of the last stage. A stage without one is one check. @param {boolean} ok */
function tally(ok) {
  const xml = existsSync(report) ? readFileSync(report, 'utf8') : '';
  const cases = xml.split('<testcase').slice(1);
  const failed = cases.filter((text) => text.includes('<failure')).length;
  const skipped = cases.filter((text) => text.includes('<skipped') && !text.includes('<failure')).length;
  const passed = cases.length > 0 ? cases.length - failed - skipped : Number(ok);
  return { passed, failed: ok ? failed : Math.max(failed, 1), skipped };
}

/** @param {string} name */
async function runStage(name) {
  console.log(`\n=== ${name} ===`);
  const start = Date.now();
  let ok = true;
  try {
    await stages[name]();
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    ok = false;
  }
  const counts = tally(ok);
  rmSync(report, { force: true });
  return { name, ok, seconds: Math.round((Date.now() - start) / 1000), ...counts };
}

/** @typedef {Awaited<ReturnType<typeof runStage>>} Result */

/** Starts stages in another process. What it returns waits for them, and prints their output. @param {string[]} names */
function startStages(names) {
  const log = join(root, 'build/meanwhile.log');
  const output = openSync(log, 'w');
  const child = fork(new URL(import.meta.url), names, { stdio: ['ignore', output, output, 'ipc'] });
  // Browser tests have time limits, so they come first.
  if (child.pid) setPriority(child.pid, constants.priority.PRIORITY_LOW);
  /** @type {Result[]} */
  let results = names.map((name) => ({ name, ok: false, seconds: 0, passed: 0, failed: 1, skipped: 0 }));
  child.on('message', (message) => (results = /** @type {Result[]} */ (message)));
  const closed = once(child, 'close');
  return async () => {
    await closed;
    console.log(readFileSync(log, 'utf8'));
    return results;
  };
}

await main(async () => {
  const names = select(words);
  installDependencies();
  mkdirSync(join(root, 'build'), { recursive: true });
  const meanwhile = names.every((name) => native.includes(name)) ? [] : names.filter((name) => native.includes(name));
  const finishOthers = meanwhile.length > 0 ? startStages(meanwhile) : undefined;
  const results = [];
  for (const name of names) if (!meanwhile.includes(name)) results.push(await runStage(name));
  if (process.send) return void process.send(results);
  results.push(...((await finishOthers?.()) ?? []));

  console.log('\n=== summary ===');
  const total = { passed: 0, failed: 0, skipped: 0 };
  for (const { name, ok, seconds, passed, failed, skipped } of results) {
    const counts = `${passed} of ${passed + failed}`;
    console.log(
      `${ok ? 'ok    ' : 'FAILED'}  ${name.padEnd(8)} ${counts.padStart(12)} ${String(seconds).padStart(5)} s`,
    );
    total.passed += passed;
    total.failed += failed;
    total.skipped += skipped;
  }
  console.log(`\n${total.passed} passed, ${total.failed} failed, ${total.skipped} skipped`);
  if (total.failed > 0) process.exitCode = 1;
});
