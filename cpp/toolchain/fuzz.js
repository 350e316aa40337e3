// Fuzzes polygon preparation under the sanitizers: `npm run fuzz [seconds] [-- libFuzzer flags]`.

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { main, run } from '../../web/tools/commands.js';
import { root } from '../../web/tools/project.js';
import { configure } from './cmake.js';

await main(() => {
  const args = process.argv.slice(2);
  const seconds = /^\d+$/.test(args[0]) ? args.shift() : '60';
  const { build, folder, env } = configure('native');
  build('fuzz_polygon');
  const cwd = join(root, 'build/fuzz');
  mkdirSync(join(cwd, 'corpus'), { recursive: true });
  console.log(`The corpus, and any input that fails, go in ${cwd}`);
  run(join(folder, 'fuzz_polygon'), [`-max_total_time=${seconds}`, '-timeout=20', ...args, 'corpus'], { cwd, env });
});
