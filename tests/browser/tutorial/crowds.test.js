// The figures with many circles: the banner, the race against a grid, and the balls that fall on the page.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { until } from '../support/until.js';
import { middleOfElement, times, useSite } from './site.js';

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

  // While playing, since a still picture drops the balls that fall off; and within one frame, so that no rain comes.
  await figure.click('play');
  const [before, after] = await figure.page.evaluate(() =>
    [0, 1].map(() => {
      document.querySelector('#page-itself [name=more]').click();
      return document.querySelector('[data-show=balls]').textContent;
    }),
  );
  assert.equal(after, String(Math.min(260, number(before) + 40)));
  assert.deepEqual(await figure.page.errors(), []);
});

/** Runs in the page: keeps the last chapter's world as `world`, from its next step. */
async function catchWorld() {
  const { prototype } = (await import(new URL('circlide/index.js', location.href))).World;
  const { step } = prototype;
  prototype.step = function (seconds) {
    if (this.gravity.y === 900) window.world = this;
    step.call(this, seconds);
  };
}

/** The balls that are in an element, or have nothing to rest on. */
async function strayBalls() {
  const [{ gap }, { shapeOf }] = await Promise.all(
    ['index', 'dom'].map((name) => import(new URL(`circlide/${name}.js`, location.href))),
  );
  const relativeTo = document.querySelector('#page-itself canvas');
  const solids = [...document.querySelectorAll('#page-itself [data-solid]')].map((it) => shapeOf(it, { relativeTo }));
  const balls = [...window.world.balls];
  return balls.filter((ball) => {
    const others = balls.filter((other) => other !== ball);
    return gap(ball, solids) < -1.5 || [...solids, ...others].every((shape) => gap(ball, shape) > 1.5);
  }).length;
}

test('a paused picture is a settled one, after more balls, a tilt and a resize', async () => {
  const figure = await site.figure('page-itself');
  await figure.page.evaluate(catchWorld);
  await figure.click('play');
  for (const change of [
    () => figure.click('more').then(() => figure.click('more')),
    () => figure.click('tilt'),
    () => figure.page.setViewport({ width: 500, height: 800 }),
  ]) {
    await change();
    await figure.page.frames(5);
    assert.equal(await figure.page.evaluate(strayBalls), 0);
  }
  assert.deepEqual(await figure.page.errors(), []);
});

test("the last chapter's words and cards fall, can be dragged, and go back", async () => {
  const figure = await site.figure('page-itself');
  const card = () => middleOfElement(figure.page, '.cards li');
  await figure.page.evaluate(catchWorld);
  const home = await card();
  await figure.click('loose');
  await until(async () => (await card())[1] > home[1] + 40, 'the card to fall');
  await figure.page.waitFor(() => [...window.world.rigidBodies].length === 6);
  // Time stands still for the press, or the falling card would be caught above its middle.
  await figure.page.evaluate(() => void (window.world.step = () => {}));
  await figure.page.frames(2);
  await figure.page.mouse.move(...(await card()));
  await figure.page.mouse.down();
  await figure.page.evaluate(() => delete window.world.step);
  await figure.page.mouse.move(home[0], home[1] - 20);
  await until(async () => (await card())[1] < home[1], 'the card to be lifted');
  await figure.page.mouse.up();
  await figure.click('loose');
  assert.deepEqual(await card(), home);
  assert.deepEqual(await figure.page.errors(), []);
});

/** Runs in the page: shifts a word from where it landed to a button's middle, and tells what is stacked there. */
function coverButton(selectors, [wordX, wordY], [x, y]) {
  const [word, button] = selectors.map((selector) => document.querySelector(selector));
  word.style.translate = `${x - wordX}px ${y - wordY}px`;
  const stack = document.elementsFromPoint(x, y);
  return { hasWord: stack.includes(word), isButtonOnTop: stack[0] === button };
}

test('a word that has fallen on the buttons does not take their clicks', async () => {
  const figure = await site.figure('page-itself');
  // Paused, the words land at once.
  await figure.click('play');
  await figure.click('loose');
  await figure.page.frames(3);
  const word = '#page-itself h2 span';
  const landed = await middleOfElement(figure.page, word);
  const names = await figure.page.evaluate(() =>
    [...document.querySelectorAll('#page-itself button')].map((button) => button.name),
  );
  const stacks = [];
  // Where a word lands is chance, so it is shifted from there onto each button in turn.
  for (const name of names) {
    const button = `#page-itself [name=${name}]`;
    const middle = await middleOfElement(figure.page, button);
    stacks.push(await figure.page.evaluate(coverButton, [word, button], landed, middle));
  }
  assert.ok(names.length >= 4, `the figure has only these buttons: ${names}`);
  assert.deepEqual(stacks, times(names.length, { hasWord: true, isButtonOnTop: true }));
});

test('the outline switch leaves fallen things where they are', async () => {
  const figure = await site.figure('page-itself');
  await figure.click('play');
  await figure.click('loose');
  await figure.page.frames(3);
  const picture = () => document.querySelector('#page-itself canvas').toDataURL();
  const [landed, plain] = [await middleOfElement(figure.page, '.cards li'), await figure.page.evaluate(picture)];
  await figure.click('outlines');
  await figure.page.frames(3);
  assert.deepEqual(await middleOfElement(figure.page, '.cards li'), landed);
  assert.notEqual(await figure.page.evaluate(picture), plain);
});
