// Runs before anything is installed, so it imports only Node's own modules.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './commands.js';
import { root } from './project.js';

/** @param {string} file @returns {Record<string, { version: string, optional?: boolean }>} */
const packagesIn = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {});

/** Installs what a folder's lockfile lists, unless it is all there already. */
export function installDependencies(folder = root) {
  const installed = packagesIn(join(folder, 'node_modules/.package-lock.json'));
  const complete = Object.entries(packagesIn(join(folder, 'package-lock.json'))).every(
    ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
  );
  if (complete) return;
  console.log(`Installing the npm packages of ${folder}`);
  run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd: folder });
}
