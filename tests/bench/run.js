import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { main, run } from '../../web/tools/commands.js';
import { installDependencies } from '../../web/tools/dependencies.js';
import { root } from '../../web/tools/project.js';
import { plan, sceneList } from './support/catalogue.js';
import { sceneSection, targetTable } from './support/format.js';

const usage = `npm run bench -- [scenes or groups] [options]

  --engine a,b   any of node (the default), chromium, firefox and webkit
  --no-peers     leave out the other libraries
  --smoke        tiny sizes, only to see that the scenes run
  --write        run the headline scenes in Node, Chromium and Firefox, and put their figures in docs/performance.md

${sceneList}`;

/** @param {string} group @param {string} name @param {import('./support/types.js').Settings} settings */
async function runHere(group, name, settings) {
  /** @type {{ scenes: Record<string, import('./support/types.js').Scene> }} */
  const { scenes } = await import(`./scenes/${group}.js`);
  // The last scene's garbage is not this one's to pay for.
  globalThis.gc?.();
  return scenes[name](settings);
}

/** @param {string} engine */
async function runnerFor(engine) {
  if (engine === 'node') return { version: `Node ${process.versions.node}`, run: runHere, close() {} };
  return (await import('./support/in-browser.js')).browserRunner(engine);
}

await main(async () => {
  const flag = /** @type {const} */ ({ type: 'boolean', default: false });
  const { values: flags, positionals } = parseArgs({
    allowPositionals: true,
    options: { engine: { type: 'string' }, 'no-peers': flag, smoke: flag, write: flag, help: flag },
  });
  if (flags.help) return console.log(usage);
  const engines = flags.engine?.split(',') ?? (flags.write ? ['node', 'chromium', 'firefox'] : ['node']);
  const batches = plan(positionals, engines, flags.write);
  installDependencies();
  run(process.execPath, ['web/tools/build.js', '--no-types']);

  /** @type {import('./support/format.js').Result[]} */
  const results = [];
  const versions = new Map();
  for (const { engine, jobs } of batches) {
    const runner = await runnerFor(engine);
    versions.set(engine, runner.version);
    console.log(`\n### ${runner.version}`);
    for (const { group, name } of jobs) {
      const settings = { engine, smoke: flags.smoke, peers: !flags['no-peers'] };
      try {
        const report = await (group === 'footprint' ? runHere : runner.run)(group, name, settings);
        results.push({ engine, name, report });
        console.log(`\n${sceneSection({ engine, name, report })}`);
      } catch (error) {
        console.error(`\n${name} failed in ${engine}:`, error);
        process.exitCode = 1;
      }
    }
    await runner.close();
  }
  if (results.length > 1) console.log(`\n### Targets\n\n${targetTable(results)}`);
  if (!flags.write) return;
  if (process.exitCode) throw new Error('A scene failed, so nothing was written.');
  const { publish } = await import('./support/publish.js');
  await publish(join(root, flags.smoke ? 'build/bench' : 'docs'), results, versions);
});
