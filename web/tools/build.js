// Builds the package into dist/. `--no-types` leaves out the declarations, which take most of the time.

import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import * as esbuild from 'esbuild';
import { rollup } from 'rollup';
import { entries, wholeLibrary, root } from './project.js';

const source = join(root, 'web/src');
const dist = join(root, 'dist');

// Older targets turn private fields into WeakMaps, and browsers with WebAssembly SIMD have little need of them.
const target = 'es2022';

/** These modules, and their own copies of all that they import, run on a lighter core, which `?name` marks. */
const LAYOUT = ['d3.ts', 'separate/separate.ts'].map((file) => join(source, file));
const CORE_MARK = /\?(detect|layout)$/;

/** What the copies share, so that a result of one entry serves as `into` for another. */
const SHARED = join(source, 'pairs/result.ts');

/** @type {import('rollup').Plugin} */
const sources = {
  name: 'sources',
  resolveId(specifier, importer) {
    if (!importer) return LAYOUT.includes(specifier) ? `${specifier}?layout` : specifier;
    if (specifier === 'earcut') return fileURLToPath(import.meta.resolve(specifier));
    if (!specifier.startsWith('.')) return null;
    const script = resolve(dirname(importer), specifier);
    const file = existsSync(script) ? script : script.replace(/\.js$/, '.ts');
    const core = LAYOUT.includes(file) ? 'layout' : CORE_MARK.exec(importer)?.[1];
    return !core || file === SHARED ? file : `${file.replace(/core\.js$/, `${core}.js`)}?${core}`;
  },
  async load(id) {
    const sourcefile = id.replace(CORE_MARK, '');
    const text = readFileSync(sourcefile, 'utf8');
    if (id.includes('earcut')) return `/*! earcut\n${readFileSync(join(dirname(id), '../LICENSE'), 'utf8')}*/\n${text}`;
    if (!sourcefile.endsWith('.ts')) return text;
    const tsconfigRaw = readFileSync(join(root, 'tsconfig.json'), 'utf8');
    return esbuild.transform(text, { loader: 'ts', target, sourcefile, tsconfigRaw, sourcemap: true });
  },
  // An empty map leaves Emscripten's output, which is mostly the core itself, out of the source maps.
  transform: (code, id) => (id.includes('generated') ? { code, map: { mappings: '' } } : null),
  // Emscripten asks where its file is, and with the WebAssembly inside makes no use of the answer.
  resolveImportMeta: () => 'undefined',
};

/** @param {string} folder @param {string} extension */
function inputs(folder, extension) {
  return Object.fromEntries(entries.map(({ name, module }) => [name, join(folder, module + extension)]));
}

/** Rollup shares chunks between entries in CommonJS too, so each format has one of each core, and one `World`. */
async function buildModules() {
  const input = inputs(source, '.ts');
  const bundle = await rollup({
    input: { ...input, detect: `${input.detect}?detect` },
    plugins: [sources],
    onwarn(warning, report) {
      if (warning.code === 'UNRESOLVED_IMPORT') throw new Error(warning.message);
      report(warning);
    },
  });
  const output = {
    sourcemap: true,
    minifyInternalExports: false,
    hoistTransitiveImports: false,
    generatedCode: /** @type {const} */ ('es2015'),
  };
  await bundle.write({ ...output, format: 'es', dir: join(dist, 'esm'), chunkFileNames: 'shared/[name].js' });
  await bundle.write({
    ...output,
    format: 'cjs',
    dir: join(dist, 'cjs'),
    entryFileNames: '[name].cjs',
    chunkFileNames: 'shared/[name].cjs',
  });
  await bundle.close();
}

async function buildScript() {
  await esbuild.build({
    stdin: {
      contents: wholeLibrary.map(({ name }) => `export * from './${name}.js';`).join('\n'),
      resolveDir: join(dist, 'esm'),
    },
    outfile: join(dist, 'circlide.min.js'),
    bundle: true,
    minify: true,
    sourcemap: true,
    format: 'iife',
    globalName: 'circlide',
    target,
  });
}

/** Bundling the declarations leaves only what the entries export, or refer to. */
async function buildDeclarations() {
  const loose = join(root, 'build/types');
  rmSync(loose, { recursive: true, force: true });
  mkdirSync(loose, { recursive: true });
  const project = join(loose, 'tsconfig.json');
  const compilerOptions = {
    noEmit: false,
    noCheck: true, // `npm run lint` checks.
    declaration: true,
    emitDeclarationOnly: true,
    rootDir: '../../web/src',
    outDir: '.',
  };
  const settings = { extends: '../../tsconfig.json', compilerOptions, include: ['../../web/src'], exclude: [] };
  writeFileSync(project, JSON.stringify(settings));
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '-p', project], { stdio: 'inherit' });

  const { dts } = await import('rollup-plugin-dts');
  const bundle = await rollup({ input: inputs(loose, '.d.ts'), plugins: [dts()] });
  for (const [format, extension] of [
    ['esm', 'd.ts'],
    ['cjs', 'd.cts'],
  ]) {
    await bundle.write({
      dir: join(dist, format),
      minifyInternalExports: false,
      entryFileNames: `[name].${extension}`,
      chunkFileNames: `shared/types.${extension}`,
    });
  }
  await bundle.close();
}

const { values: flags } = parseArgs({ options: { 'no-types': { type: 'boolean' } } });
rmSync(dist, { recursive: true, force: true });
await buildModules();
await buildScript();
if (!flags['no-types']) await buildDeclarations();
