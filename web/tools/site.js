// Writes the tutorial and the examples to build/site as static files. Links are relative, so any sub-path works.

import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import * as esbuild from 'esbuild';
import { entries, filesIn, root } from './project.js';

export const siteFolder = join(root, 'build/site');

/** Leads a page's imports of the package to the site's copy of dist/esm. @param {string} html @param {string} path */
function withImportMap(html, path) {
  const library = `./${posix.relative(posix.dirname(path), 'circlide')}`;
  const imports = Object.fromEntries(entries.map(({ specifier, name }) => [specifier, `${library}/${name}.js`]));
  if (html.includes('"importmap"')) return html;
  return html.replace('<script', `<script type="importmap">${JSON.stringify({ imports })}</script>\n<script`);
}

/** @param {string} from A folder of the checkout. @param {string} to A folder of the site. */
function copyPages(from, to) {
  for (const file of filesIn(from).filter((file) => !file.endsWith('.ts'))) {
    const path = posix.join(to, posix.relative(from, file));
    const content = readFileSync(join(root, file));
    mkdirSync(dirname(join(siteFolder, path)), { recursive: true });
    writeFileSync(join(siteFolder, path), file.endsWith('.html') ? withImportMap(String(content), path) : content);
  }
}

/** Needs dist/. The tutorial's main.ts becomes main.js. */
export async function buildSite() {
  rmSync(siteFolder, { recursive: true, force: true });
  cpSync(join(root, 'dist/esm'), join(siteFolder, 'circlide'), {
    recursive: true,
    filter: (file) => !file.endsWith('.d.ts'),
  });
  copyPages('web/tutorial', '.');
  copyPages('web/examples', 'examples');
  await esbuild.build({
    absWorkingDir: root,
    entryPoints: filesIn('web/tutorial').filter((file) => file === 'web/tutorial/main.ts'),
    outdir: siteFolder,
    bundle: true,
    format: 'esm',
    target: 'es2022',
    external: entries.map(({ specifier }) => specifier),
  });
}
