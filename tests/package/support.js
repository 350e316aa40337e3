import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { output } from '../../web/tools/commands.js';

/** A folder outside the checkout, which lasts until the file's tests end. */
export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'circlide-')));
  after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The environment without what `npm test` and `node --test` add to it, as a user's shell has it. */
export const userEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(NODE_TEST|npm_(package|lifecycle|config_local))/.test(name)),
);

/** Runs `npm pack`, which builds afresh, and returns the tarball's path and the files in it. */
export function pack(folder) {
  const [{ filename, files }] = JSON.parse(output('npm', ['pack', '--json', '--pack-destination', folder]));
  return { tarball: join(folder, filename), files: files.map(({ path }) => path) };
}

export function npmInstall(cwd, args, env = userEnv) {
  output('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', ...args], { cwd, env });
}
