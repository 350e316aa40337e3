// The figures with many circles: the banner, the race against a grid, and the balls that fall on the page.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { times, useSite } from './site.js';

const site = useSite();
const number = (text) => Number(text.replaceAll(',', ''));

/** Counts a canvas's solid pixels of one colour, within an element's box if one is named. */
function countPixels(selector, colour, within) {
  const canvas = document.querySelector(selector);
  const [origin, box] = [canvas, document.querySelector(within ?? selector)].map((it) => it.getBoundingClientRect());
  const { data } = canvas.getContext('2d').getImageData(box.x - origin.x, box.y - origin.y, box.width, box.height);
  let count = 0;
  for (let i = 0; i < data.length; i += 4)
    count += data[i + 3] > 250 && colour.every((c, k) => Math.abs(data[i + k] - c) < 4);
  return count;
}

test('the banner lights circles that collide with each other, the heading and the button', async () => {
  const figure = await site.figure('banner');
  await figure.click('play');
  const [count, pairs, hits] = (await figure.shown('count', 'pairs', 'hits')).map(number);
  assert.equal(count, 5000);
  // Radii average 0.13 of the spacing, so 2,500 π (0.26² + their variance) pairs are expected: about 560.
  assert.ok(pairs > 400 && pairs < 750, `${pairs} pairs`);
  assert.ok(hits > 100 && hits < 2500, `${hits} hits`);

  const [amber, pink] = [
    [247, 184, 75],
    [255, 107, 134],
  ];
  const pixels = (...args) => figure.page.evaluate(countPixels, '#banner canvas', ...args);
  for (const element of ['h1', '.headline a']) assert.ok((await pixels(amber, element)) > 0, element);
  assert.equal(await pixels(amber, '.masthead'), 0);
  assert.ok((await pixels(pink, '.masthead')) > 0);
});

test('three methods find the same pairs, and the page keeps running while they are timed', async () => {
  const figure = await site.figure('many-circles');
  await figure.waitForVerdict(/every pair of 200 /);
  const [every, grid] = (await figure.shown('every-tests', 'grid-tests')).map(number);
  assert.ok(every === 200 && grid < 15);

  await figure.page.evaluate(() => {
    const text = (name) => document.querySelector(`[data-show="${name}-time"]`).textContent;
    setInterval(() => (window.ranDuringSlowLap ||= text('grid') !== '…' && text('every') === '…'));
  });
  await figure.slide('count', 'End');
  await figure.waitForVerdict(/every pair of 20,000 /);
  assert.equal(await figure.page.evaluate('window.ranDuringSlowLap'), true);
  const shown = await figure.read();
  assert.deepEqual([shown.count, shown['all-tests']], ['20,000', '199,990,000']);
  // Each circle's neighbourhood is four times its area, and they cover 0.22: 0.44 pairs a circle.
  assert.ok(Math.abs(number(shown['every-pairs']) - 8800) < 400, shown['every-pairs']);
  for (const method of ['every', 'grid', 'circlide']) {
    assert.equal(shown[`${method}-pairs`], shown['every-pairs']);
    assert.match(shown[`${method}-time`], /^[\d,.]*[1-9][\d,]* ms$/);
  }

  await figure.slide('count', ...times(9, 'ArrowLeft'));
  await figure.waitForVerdict(/every pair of 20 /);
  assert.deepEqual(await figure.page.errors(), []);
});

test('both boards share one probe', async () => {
  const figure = await site.figure('many-circles');
  const [before] = await figure.middleOf('Circle in the grid');
  await figure.nudge('Circle without a grid', ...times(4, 'ArrowRight'));
  assert.ok((await figure.middleOf('Circle in the grid'))[0] > before + 40);
});

test('balls bounce on the heading, the buttons and the cards, and the switch outlines them', async () => {
  const figure = await site.figure('page-itself');
  await figure.page.waitFor(() =>
    ['heading', 'buttons', 'cards'].every((name) => document.querySelector(`[data-show="${name}"]`).textContent > 0),
  );
  await figure.click('play');

  async function outlinePixels() {
    await figure.page.frames(3);
    const { data } = await figure.page.screenshot();
    let count = 0;
    for (let i = 0; i < data.length; i += 4)
      count += data[i] > 220 && data[i + 1] < 45 && Math.abs(data[i + 2] - 128) < 15;
    return count;
  }
  assert.equal(await outlinePixels(), 0);
  await figure.slide('outlines', ' ');
  assert.ok((await outlinePixels()) > 500);

  const [before] = await figure.shown('balls');
  await figure.click('more');
  assert.deepEqual(await figure.shown('balls'), [String(Math.min(260, number(before) + 40))]);
  assert.deepEqual(await figure.page.errors(), []);
});
