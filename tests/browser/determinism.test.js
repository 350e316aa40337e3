import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { World } from 'circlide';
import { tumblingScene } from '../node/support/pinned-scene.js';
import { useBrowser } from './support/index.js';

const browser = useBrowser();

test('the pinned scene gives the pinned hash', async () => {
  const page = await browser.open();
  const hash = await page.evaluate(async () => {
    const { World } = await import('circlide');
    const { pinnedScene } = await import('/tests/node/support/pinned-scene.js');
    return pinnedScene(World);
  });
  assert.equal(hash, JSON.parse(readFileSync(new URL('../node/cases/pinned-hash.json', import.meta.url))));
});

test('spin, rigid bodies and forces give the same bits as in Node', async () => {
  const page = await browser.open();
  const outcome = await page.evaluate(async () => {
    const { World } = await import('circlide');
    return (await import('/tests/node/support/pinned-scene.js')).tumblingScene(World);
  });
  assert.equal(outcome, tumblingScene(World));
});
