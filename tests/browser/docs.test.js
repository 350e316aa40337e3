// Runs the code in the README and in docs/. docs/tutorial.md says how to write a sample.

import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { filesIn, root } from '../../web/tools/project.js';
import { needsProject, runSample, samplesIn } from './docs/samples.js';
import { useBrowser } from './support/index.js';

const browser = useBrowser();
const pages = ['README.md', ...filesIn('docs')].filter((file) => file.endsWith('.md') && existsSync(join(root, file)));

for (const file of pages) {
  for (const sample of samplesIn(readFileSync(join(root, file), 'utf8'))) {
    if (needsProject(sample)) continue;
    test(`the sample at ${file}:${sample.line} runs, and its claims hold`, () => runSample(browser, sample));
  }
}

test('samples are found, with their markup and what they continue', () => {
  const block = (language, text) => `\`\`\`${language}\n${text}\n\`\`\`\n\n`;
  const blocks = [block('ts', 'type'), block('html', '<p>'), block('js', 'one'), '<!-- continues -->\n\n'];
  const samples = samplesIn([...blocks, block('js', 'two'), block('js', 'three'), block('html', '<script>')].join(''));
  assert.deepEqual(
    samples.map(({ script, html }) => [script, html]),
    [
      ['one\n', '<p>\n'],
      ['one\ntwo\n', '<p>\n'],
      ['three\n', undefined],
      [undefined, '<script>\n'],
    ],
  );
});

test('true claims pass', () =>
  runSample(browser, {
    script: `const root = Math.sqrt(2); // => 1.414…  (or so)
      console.log({ list: new Uint8Array(2), root: -root }); // => { list: [0, 0], root: -1.41… }
      new Array(-1); // throws RangeError: Invalid`,
  }));

for (const [script, complaint] of [
  ['1 + 1; // => 3', /but got 2/],
  ['Math.PI; // => 3.16…', /but got 3.14/],
  ['({ x: 1, y: 2 }); // => { x: 1 }', /but got/],
  ['Math.abs(1); // throws TypeError', /but got no error/],
  ['if (false) 1; // => 1', /Only 0 of/],
  ["import { missing } from 'circlide';", /missing/],
  ['document.title; // => 7', /but got ""/],
]) {
  test(`a rotten sample fails: ${script}`, () => assert.rejects(runSample(browser, { script }), complaint));
}
