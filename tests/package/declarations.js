// The public declarations are kept in declarations/, so that a change to them shows in review.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesIn, root } from '../../web/tools/project.js';

export const snapshotFolder = 'tests/package/declarations';

/** The text of each declaration file under a folder of the checkout, by its path there. */
export function declarationsIn(folder) {
  const files = filesIn(folder).filter((file) => file.endsWith('.d.ts'));
  return Object.fromEntries(
    files.map((file) => [file.slice(folder.length + 1), readFileSync(join(root, file), 'utf8')]),
  );
}
