// Installs what is lacking and runs the usual checks, the named ones (`npm test -- cpp node`), or `all`.
// It runs before anything is installed, so neither it nor its imports may use an npm package.

import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { configure } from '../cpp/toolchain/cmake.js';
import { checkCore, rebuildCore } from '../cpp/toolchain/core.js';
import { clangFormat, clangTidy } from '../cpp/toolchain/lint.js';
import { main, run } from '../web/tools/commands.js';
import { installDependencies } from '../web/tools/dependencies.js';
import { filesIn, root } from '../web/tools/project.js';
import { installEngine } from './browser/support/install.js';

const engines = ['chromium', 'firefox', 'webkit'];
const report = join(root, 'build/report.xml');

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
    ...(serial ? ['--test-concurrency=1'] : []),
  ];
  run(process.execPath, ['--expose-gc', ...flags, ...files], { env: { ...process.env, CIRCLIDE_BROWSER: engine } });
}

function catch2Tests() {
  const { build, folder, env } = configure('native');
  build();
  const flags = ['--output-on-failure', '--no-tests=error', '--parallel', '2', '--output-junit', report];
  run('ctest', ['--test-dir', folder, ...flags], { env });
}

/** @type {Record<string, () => unknown>} */
const stages = {
  lint: () => run('npm', ['run', '--silent', 'lint']),
  core: checkCore,
  rebuild: rebuildCore,
  cpp: catch2Tests,
  format: clangFormat,
  tidy: clangTidy,
  node: () => nodeTests('tests/node'),
  ...Object.fromEntries(engines.map((engine) => [engine, () => nodeTests('tests/browser', { engine, serial: true })])),
  package: () => nodeTests('tests/package', { engine: 'chromium', serial: true }),
};

const usual = ['lint', 'core', 'cpp', 'format', 'node', 'browser', 'package'];

/** The stages that the arguments name. `browser` is each engine in CIRCLIDE_BROWSER. @param {string[]} names */
function select(names) {
  /** @type {Record<string, string[]>} */
  const groups = { all: Object.keys(stages), browser: (process.env.CIRCLIDE_BROWSER || 'chromium').split(',') };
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
  rmSync(report, { force: true });
  const start = Date.now();
  let ok = true;
  try {
    await stages[name]();
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    ok = false;
  }
  return { name, ok, seconds: Math.round((Date.now() - start) / 1000), ...tally(ok) };
}

await main(async () => {
  const names = select(process.argv.slice(2));
  installDependencies();
  mkdirSync(join(root, 'build'), { recursive: true });
  const results = [];
  for (const name of names) results.push(await runStage(name));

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
