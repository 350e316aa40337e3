import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { test } from 'node:test';
import ts from 'typescript';
import { filesIn, root } from '../../web/tools/project.js';

/** The files that some source imports or exports from, if only for their types. */
function importsOf(file, source) {
  const { importedFiles } = ts.preProcessFile(source);
  return importedFiles.map(({ fileName }) => posix.join(posix.dirname(file), fileName).replace(/\.js$/, '.ts'));
}

/** The files round the first cycle among some sources, which are given by their paths. */
function findCycle(sources) {
  const cleared = new Set();
  function visit(file, path) {
    if (path.includes(file)) return [...path.slice(path.indexOf(file)), file];
    if (cleared.has(file) || !(file in sources)) return undefined;
    const cycle = visitAll(importsOf(file, sources[file]), [...path, file]);
    cleared.add(file);
    return cycle;
  }
  const visitAll = (files, path) => files.map((file) => visit(file, path)).find(Boolean);
  return visitAll(Object.keys(sources), []);
}

test('the files of web/src/world have no import cycle', () => {
  const files = filesIn('web/src/world');
  assert.ok(files.includes('web/src/world/joints/spring.ts'));
  const sources = Object.fromEntries(files.map((file) => [file, readFileSync(join(root, file), 'utf8')]));
  assert.equal(findCycle(sources)?.join(' → '), undefined);
});

test('a cycle of types alone is found', () => {
  const sources = {
    'a.ts': "import type { B } from './inner/b.js';",
    'inner/b.ts': "export type { C as B } from '../c.js';",
    'c.ts': "export type C = import('./a.js').A;",
  };
  assert.deepEqual(findCycle(sources), ['a.ts', 'inner/b.ts', 'c.ts', 'a.ts']);
});
