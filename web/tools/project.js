import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The top folder of the checkout. */
export const root = fileURLToPath(new URL('../..', import.meta.url));

/** The package's entries: what users import, the file's name in dist/, and its module in web/src. */
export const entries = [
  { specifier: 'circlide', name: 'index', module: 'index' },
  { specifier: 'circlide/dom', name: 'dom', module: 'dom/index' },
  { specifier: 'circlide/canvas', name: 'canvas', module: 'canvas/index' },
  { specifier: 'circlide/d3', name: 'd3', module: 'd3' },
].filter(({ module }) => existsSync(join(root, 'web/src', `${module}.ts`)));
