import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { entries, filesIn, root } from '../../web/tools/project.js';
import { declarationsIn, snapshotFolder } from './declarations.js';

const read = (file) => readFileSync(join(root, file), 'utf8');

const publicNames = {
  circlide: ['World', 'collides', 'contact', 'findPairs', 'gap', 'measure', 'relate', 'separate', 'sweep'],
  'circlide/detect': ['collides', 'contact', 'findPairs', 'gap', 'measure', 'relate', 'sweep'],
  'circlide/dom': ['attach', 'drop', 'shapeOf', 'track'],
  'circlide/canvas': ['animate'],
  'circlide/d3': ['forceCollide'],
  'circlide/elements': [],
};

test('each format exports the public names and no others', async () => {
  const require = createRequire(import.meta.url);
  for (const { specifier } of entries) {
    assert.deepEqual(Object.keys(await import(specifier)).sort(), publicNames[specifier]);
    assert.deepEqual(Object.keys(require(specifier)).sort(), publicNames[specifier]);
  }
  // With no WebAssembly and no page, this also shows that loading does no work.
  const script = runInNewContext(`${read('dist/circlide.min.js')}; circlide`, { WebAssembly: undefined });
  assert.deepEqual(Object.keys(script).sort(), [...new Set(Object.values(publicNames).flat())].sort());
});

test('the script-tag build can be resolved', () => {
  assert.equal(
    createRequire(import.meta.url).resolve('circlide/dist/circlide.min.js'),
    join(root, 'dist/circlide.min.js'),
  );
});

test('each format holds each of the three cores once', () => {
  for (const folder of ['dist/esm', 'dist/cjs']) {
    // How a WebAssembly module starts.
    const cores = filesIn(folder).flatMap((file) => read(file).match(/"\\x00asm[^"]+"/g) ?? []);
    assert.deepEqual([cores.length, new Set(cores).size], [3, 3], folder);
  }
});

test('the script-tag build is ASCII, so any encoding of a page reads it alike', () => {
  assert.ok(readFileSync(join(root, 'dist/circlide.min.js')).every((byte) => byte < 128));
});

test('every script has a source map that holds its TypeScript', () => {
  for (const file of filesIn('dist').filter((name) => /\.c?js$/.test(name))) {
    assert.ok(read(file).includes(`//# sourceMappingURL=${basename(file)}.map`), file);
    const { sources, sourcesContent } = JSON.parse(read(`${file}.map`));
    // An entry that only passes on exports has no code to map.
    if (sources.length === 0 && !/\b(function|class)\b/.test(read(file))) continue;
    const index = sources.findIndex((source) => source.endsWith('.ts'));
    assert.equal(sourcesContent[index], read(join(dirname(file), sources[index])), file);
  }
});

test('installing the tarball runs no script', () => {
  const { scripts } = JSON.parse(read('package.json'));
  for (const name of ['preinstall', 'install', 'postinstall', 'prepare']) assert.equal(scripts[name], undefined);
});

test('the public declarations match their snapshot (`npm run update:declarations` accepts a change)', () => {
  const [built, kept] = [declarationsIn('dist/esm'), declarationsIn(snapshotFolder)];
  assert.deepEqual(Object.keys(built), Object.keys(kept));
  for (const path of Object.keys(built)) assert.equal(built[path], kept[path]);
});
