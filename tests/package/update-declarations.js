import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from '../../web/tools/project.js';
import { declarationsIn, snapshotFolder } from './declarations.js';

rmSync(join(root, snapshotFolder), { recursive: true, force: true });
for (const [path, text] of Object.entries(declarationsIn('dist/esm'))) {
  const file = join(root, snapshotFolder, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}
