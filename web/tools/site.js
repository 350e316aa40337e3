// Writes the tutorial, the examples and the manual to build/site as static files. Links are relative, so any sub-path works.

import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import * as esbuild from 'esbuild';
import { listing } from './listing.js';
import { manualFiles } from './manual.js';
import { entries, filesIn, read, root } from './project.js';

export const siteFolder = join(root, 'build/site');

const fonts = ['figtree', 'jetbrains-mono'];

/** The site's copy of each entry of the package. @param {string} top The way from a file to the top of the site. */
const libraryFrom = (top) =>
  Object.fromEntries(entries.map(({ specifier, name }) => [specifier, `${top}/circlide/${name}.js`]));

/** For each example a link, made of its own title and description, and its code. */
function gallery() {
  const pages = filesIn('web/examples').filter((file) => file.endsWith('.html'));
  const items = pages.map((file) => {
    const html = read(file);
    const title = /<title>([^<]+)</.exec(html)?.[1];
    const description = /name="description"\s+content="([^"]+)"/.exec(html)?.[1] ?? '';
    if (!title) throw new Error(`${file} needs a <title>`);
    return `<li id="${codeIdOf(file)}">
      <a href="${posix.relative('web', file)}"><b>${title}</b> ${description}</a>
      <details><summary>Read ${posix.basename(file)}</summary>${listing(inOnePiece(file), 'html')}</details>
    </li>`;
  });
  return items.join('\n');
}

/** @param {string} file */
const codeIdOf = (file) => `code-of-${posix.basename(file, '.html')}`;

/** A file's text. A page has its script put inside it, so that it can be copied in one piece. @param {string} file */
function inOnePiece(file) {
  return read(file).replace(/ src="(\w+\.js)">/, (_, script) => {
    const code = read(posix.join(posix.dirname(file), script)).replace(/^(?=.)/gm, '      ');
    return `>\n${code}    `;
  });
}

/**
 * A page of web/tutorial with its comments `include FILE`, `listing FILE` and `examples` filled in.
 * @param {string} page @returns {string}
 */
function assemble(page) {
  return read(`web/tutorial/${page}`).replace(/<!-- (include|listing|examples) (?:(\S+) )?-->/g, (_, kind, file) => {
    if (kind === 'include') return assemble(file);
    return kind === 'listing' ? listing(read(`web/tutorial/${file}`), 'js', true) : gallery();
  });
}

/** Gives an example an import map, the site's type and colours, and links to the rest of it. @param {string} file */
function dressExample(file) {
  const head = [
    `<script type="importmap">${JSON.stringify({ imports: libraryFrom('..') })}</script>`,
    read('web/tutorial/restore-theme.html'),
    '<link rel="icon" href="../favicon.svg" />',
    '<link rel="stylesheet" href="examples.css" />',
  ];
  const links = `<nav class="site-links" aria-label="circlide">
    <a href="../index.html">Tutorial</a><a href="../index.html#all-examples">Examples</a>
    <a href="../manual/index.html">Manual</a><a href="../index.html#${codeIdOf(file)}">Code</a>
  </nav>
  <script>if (self !== top) document.querySelector('.site-links').remove();</script>`;
  const dressed = read(file).replace('</title>', `</title>\n${head.join('\n')}`);
  return dressed.includes('</body>') ? dressed.replace('</body>', `${links}\n</body>`) : dressed + links;
}

/**
 * Bundles scripts or styles. Workers get no import map, so imports of the package are rewritten to paths.
 * @param {string[]} entryPoints @param {string} outdir @param {string} top The way from `outdir` to the top of the site.
 */
function bundle(entryPoints, outdir, top) {
  const library = libraryFrom(top);
  /** @type {esbuild.Plugin} */
  const toLibrary = {
    name: 'library',
    setup: (build) => build.onResolve({ filter: /^circlide/ }, ({ path }) => ({ path: library[path], external: true })),
  };
  return esbuild.build({
    absWorkingDir: root,
    entryPoints,
    outdir,
    bundle: true,
    format: 'esm',
    target: 'es2022',
    loader: { '.woff2': 'file' },
    assetNames: `${top}/fonts/[name]`,
    plugins: [toLibrary],
  });
}

/** Needs dist/. Whatever is in `folder` is replaced. */
export async function buildSite(folder = siteFolder) {
  /** @param {string} path @param {string | Buffer} content */
  function write(path, content) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }

  rmSync(folder, { recursive: true, force: true });
  cpSync(join(root, 'dist/esm'), join(folder, 'circlide'), {
    recursive: true,
    filter: (file) => !file.endsWith('.d.ts'),
  });
  write('index.html', assemble('index.html'));
  write('favicon.svg', read('web/tutorial/favicon.svg'));
  for (const font of fonts) write(`fonts/${font}.txt`, read(`node_modules/@fontsource-variable/${font}/LICENSE`));
  for (const file of filesIn('web/examples')) {
    write(posix.relative('web', file), file.endsWith('.html') ? dressExample(file) : readFileSync(join(root, file)));
  }
  for (const [path, content] of manualFiles()) write(`manual/${path}`, content);
  await bundle(['web/manual/main.ts', 'web/manual/main.css'], join(folder, 'manual'), '..');
  await bundle(['web/tutorial/main.ts', 'web/tutorial/main.css'], folder, '.');
  await bundle(filesIn('web/tutorial/workers'), join(folder, 'workers'), '..');
  await bundle(['web/tutorial/examples.css'], join(folder, 'examples'), '..');
}
