// What a reader must be able to see at once, and to take away.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { root } from '../../../web/tools/project.js';
import { figureOn, useSite } from './site.js';

const site = useSite();

function overprintedIn(id) {
  const labels = [...document.querySelectorAll(`#${id} text`)];
  const overprint = (...pair) => {
    const [a, b] = pair.map((label) => label.getBBox());
    // The boxes are a little taller than the letters.
    return Math.min(a.x + a.width - b.x, b.x + b.width - a.x, a.y + a.height - b.y, b.y + b.height - a.y) > 3;
  };
  const isUnderKnob = (label) =>
    [...document.querySelectorAll(`#${id} .handle`)].some((handle) => {
      const [box, { x, y, width, height }] = [label, handle].map((element) => element.getBoundingClientRect());
      return (
        Math.abs(box.x + box.width / 2 - x - width / 2) < box.width / 2 + 4 &&
        Math.abs(box.y + box.height / 2 - y - height / 2) < box.height / 2 + 2
      );
    });
  return labels.flatMap((a, index) => [
    ...labels
      .slice(0, index)
      .filter((b) => overprint(a, b))
      .map((b) => `${a.textContent} on ${b.textContent}`),
    ...(isUnderKnob(a) ? [`${a.textContent} under a knob`] : []),
  ]);
}

test('no label is printed over another, or under a knob', async () => {
  const page = await site.open('', { width: 360, height: 640 });
  for (const [id, handle, places] of [
    [
      'distance',
      'Circle b',
      [
        [4.3, 9],
        [9, 4.2],
        [4, 4],
        [4.5, 4.5],
        [1, 4],
      ],
    ],
    [
      'squares',
      'Corner of the triangle',
      [
        [0, 0],
        [0.3, 3],
        [-0.5, -0.5],
      ],
    ],
    [
      'bounce',
      'Resting ball',
      [
        [9, 5.5],
        [7, 5.8],
      ],
    ],
    ['sweep', 'End', [[2.5, 7]]],
  ]) {
    const figure = await figureOn(page, id);
    for (const place of places) {
      await figure.drag(handle, place);
      assert.deepEqual(await page.evaluate(overprintedIn, id), [], `${id} at ${place}`);
    }
  }
});

test('on a phone, every slider fits on one screen with its picture', async () => {
  const page = await site.open('', { width: 360, height: 640 });
  const tooTall = await page.evaluate(() =>
    [...document.querySelectorAll('figure [type=range]')].flatMap((slider) => {
      const picture = slider.closest('figure').querySelector('.stage, .boards');
      return slider.getBoundingClientRect().bottom - picture.getBoundingClientRect().top > 560 ? slider.name : [];
    }),
  );
  assert.deepEqual(tooTall, []);
});

for (const hasClipboard of [true, false]) {
  test(`every listing has a button that copies its source, ${hasClipboard ? 'with' : 'without'} navigator.clipboard`, async () => {
    const page = await site.open();
    const bare = await page.evaluate((hasClipboard) => {
      const value = hasClipboard ? { writeText: async (text) => (window.copied = text) } : undefined;
      Object.defineProperty(navigator, 'clipboard', { value });
      addEventListener('copy', (event) => (window.copied = event.clipboardData.getData('text/plain')));
      return document.querySelectorAll('.listing:not(:has([name=copy]))').length;
    }, hasClipboard);
    assert.equal(bare, 0);
    await page.click('#code [name=copy]');
    await page.waitFor(() => document.querySelector('#code [name=copy]').textContent === 'Copied');
    assert.equal(await page.evaluate('copied'), readFileSync(`${root}/web/tutorial/listings/relation.js`, 'utf8'));
  });
}
