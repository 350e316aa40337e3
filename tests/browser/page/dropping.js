// The page that the tests of `drop` share.

import assert from 'node:assert/strict';
import { openWithPackage } from './open.js';

/* global drop, all, byId, clock, deepestOverlap, mostAstray, player, playFor, takeOverFrames */

export const tags = (count) =>
  Array.from({ length: count }, (_, i) => `<a class="tag" id="t${i}" href="#${i}">tag ${i}</a>`).join(' ');

export const TAG_STYLE = `<style>
  .tag { display: inline-block; width: 80px; line-height: 30px; margin: 4px; border-radius: 15px; background: teal }
</style>`;

/** `#box` is 400 px square. */
export const openBox = (browser, content, style = '', options = {}) =>
  openWithPackage(browser, {
    html: `${TAG_STYLE}<div id="box" style="width: 400px; height: 400px; ${style}">${content}</div>
      <p style="height: 2000px">Below`,
    ...options,
  });

/** Runs in the page. The frames are then in the test's hands. */
export function start(options) {
  window.clock = takeOverFrames();
  window.player = drop(byId('box'), options);
}

export async function assertSettles(page) {
  const { overlap, astray } = await page.evaluate(() => {
    playFor(clock, 5);
    const elements = all('.tag');
    return { overlap: deepestOverlap(elements, byId('box')), astray: mostAstray(elements, player.bodyOf, byId('box')) };
  });
  assert.ok(overlap < 1 && astray < 0.6, `${overlap} px of overlap, ${astray} px astray`);
  assert.deepEqual(await page.errors(), []);
}
