import { spawnSync } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { root } from './project.js';

/** @typedef {import('node:child_process').SpawnSyncOptions} Options */

/**
 * The full path of the first of `names` that is a program on `path`.
 * @param {string[]} names
 */
export function findProgram(names, path = process.env.PATH ?? '') {
  const extensions = process.platform === 'win32' ? ['.exe', '.bat', '.cmd'] : [''];
  const folders = path.split(delimiter).filter(Boolean);
  return names
    .flatMap((name) => folders.flatMap((folder) => extensions.map((extension) => join(folder, name + extension))))
    .find(isProgram);
}

/** @param {string} file */
export function isProgram(file) {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/**
 * Runs a program to its end, by default in the top folder and on this terminal. Throws if it fails.
 * @param {string} program @param {string[]} args @param {Options} [options]
 */
export function run(program, args, options = {}) {
  // Node starts a batch file, such as npm on Windows, only through a shell.
  const shell = process.platform === 'win32' && program === 'npm';
  const result = spawnSync(program, args, { cwd: root, stdio: 'inherit', maxBuffer: 2 ** 28, shell, ...options });
  if (result.status === 0) return result;
  const cause = result.error?.message ?? result.signal ?? `exit code ${result.status}`;
  const printed = `${result.stdout ?? ''}${result.stderr ?? ''}`;
  throw new Error(`\`${[program, ...args].join(' ')}\` failed (${cause})\n${printed}`.trim());
}

/**
 * As `run`, but returns what the program printed, and shows it only on failure.
 * @param {string} program @param {string[]} args @param {Options} [options]
 */
export function output(program, args, options = {}) {
  return String(run(program, args, { stdio: 'pipe', ...options }).stdout);
}

/**
 * Runs a script's work. A failure is shown as its message, which says what to do, without a stack.
 * @param {() => unknown} work
 */
export async function main(work) {
  try {
    await work();
  } catch (error) {
    console.error(error instanceof Error && error.name === 'Error' ? error.message : error);
    process.exitCode = 1;
  }
}
