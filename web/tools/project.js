import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The top folder of the checkout. */
export const root = fileURLToPath(new URL('../..', import.meta.url));

/** @param {string} file A path from the top of the checkout. */
export const read = (file) => readFileSync(join(root, file), 'utf8').replaceAll('\r\n', '\n');

/** The package's entries: what users import, the file's name in dist/, and its module in web/src. */
export const entries = [
  { specifier: 'circlide', name: 'index', module: 'index' },
  { specifier: 'circlide/detect', name: 'detect', module: 'detect' },
  { specifier: 'circlide/dom', name: 'dom', module: 'dom/index' },
  { specifier: 'circlide/canvas', name: 'canvas', module: 'canvas/index' },
  { specifier: 'circlide/d3', name: 'd3', module: 'd3' },
  { specifier: 'circlide/elements', name: 'elements', module: 'elements' },
];

/** `circlide` has all that `circlide/detect` has. */
export const wholeLibrary = entries.filter(({ name }) => name !== 'detect');

/**
 * The files under a folder of the checkout, sorted, as paths from its top with forward slashes. Hidden files and
 * installed packages are left out.
 * @param {string} folder @returns {string[]}
 */
export function filesIn(folder) {
  if (!existsSync(join(root, folder))) return [];

  return readdirSync(join(root, folder), { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .flatMap((entry) => (entry.isDirectory() ? filesIn(`${folder}/${entry.name}`) : `${folder}/${entry.name}`))
    .sort();
}
