// The figures about boxes and polygons, and about motion.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { figureOn, times, useSite } from './site.js';

const site = useSite();

test('the nearest point is at a corner, on a side, or at the centre itself', async () => {
  const figure = await site.figure('nearest-point');
  for (const [place, values, verdict] of [
    [[12, 1], '9 5 −3 4 5 false', 'Apart'],
    [[5, 3], '5 5 0 2 2 false', 'Touching'],
    [[6, 7], '6 7 0 0 0 true', 'Colliding'],
  ]) {
    await figure.drag('Circle', place);
    const shown = await figure.read();
    assert.deepEqual([shown.beside.join(' '), shown.verdict], [values, verdict]);
  }
  await figure.drag('Circle', [10.5, 3.4]);
  assert.equal((await figure.read()).verdict, 'Touching');
});

test('boxes collide only when both pairs of shadows overlap', async () => {
  const figure = await site.figure('two-boxes');
  const state = () => figure.shown('across', 'down', 'verdict');
  assert.deepEqual(await state(), ['gap of 1', 'overlap', 'Apart']);
  await figure.nudge('Box', ...times(2, 'ArrowLeft'));
  assert.deepEqual(await state(), ['just meet', 'overlap', 'Touching']);
  await figure.drag('Box', [8, 2]);
  assert.deepEqual(await state(), ['overlap', 'gap of 0.5', 'Apart']);
  await figure.drag('Box', [8, 6]);
  assert.deepEqual(await state(), ['overlap', 'overlap', 'Colliding']);
});

test('polygons are apart just when some edge gives a gap', async () => {
  const figure = await site.figure('separating-axes');
  const edges = () =>
    figure.page.evaluate(() => [...document.querySelectorAll('.edges span')].map((it) => it.textContent));
  const seen = new Set();
  for (let x = 3.5; x > -1; x -= 0.3) {
    await figure.drag('Triangle', [x, -0.5]);
    const gaps = (await edges()).join();
    const { verdict } = await figure.read();
    assert.equal(verdict, gaps.includes('gap') ? 'Apart' : gaps.includes('meet') ? 'Touching' : 'Colliding');
    seen.add(verdict);
  }
  assert.equal(seen.size, 3);
  await figure.page.click('.edges button:nth-child(6)');
  assert.match(
    await figure.page.evaluate(() => document.querySelector('.edges [aria-pressed=true]').textContent),
    /^Edge 6/,
  );
});

test('the push is the depth along the normal, and leaves the circles touching', async () => {
  const figure = await site.figure('push-apart');
  await figure.drag('Circle b', [8, 5]);
  assert.deepEqual(await figure.shown('depth', 'normal', 'verdict'), ['2', '(1, 0)', 'Colliding']);
  await figure.click('push');
  assert.deepEqual(await figure.shown('distance', 'depth', 'verdict'), ['5', '0', 'Touching']);
  await figure.drag('Circle b', [4, 5]);
  assert.deepEqual(await figure.shown('distance', 'depth'), ['0', '5']);
  await figure.click('push');
  assert.equal((await figure.read()).verdict, 'Touching');
});

test('the bounce gives the speeds that mechanics does', async () => {
  const figure = await site.figure('bounce');
  const state = () => figure.shown('first', 'second', 'verdict');
  // Half a reach off the line, the normal is at 30°: 5 sin 30° and 5 cos 30°.
  assert.deepEqual(await state(), ['2.5', '4.3', 'A glancing hit']);
  await figure.drag('Resting ball', [9, 5.5]);
  assert.deepEqual(await state(), ['0', '5', 'Head on']);
  await figure.slide('restitution', 'Home');
  assert.deepEqual(await state(), ['2.5', '2.5', 'Head on']);
  await figure.drag('Resting ball', [9, 8]);
  assert.deepEqual(await state(), ['5', '0', 'A miss']);
});

test('a fast circle steps through the wall, and a slow one does not', async () => {
  const figure = await site.figure('tunnelling');
  await figure.drag('Circle in frame 2', [1 + 5, 3.5]);
  assert.deepEqual(await figure.shown('speed', 'verdict'), ['5', 'Missed']);
  await figure.drag('Circle in frame 2', [1 + 2, 3.5]);
  assert.deepEqual(await figure.shown('speed', 'reason'), ['2', 'Frame 5 lands on the wall.']);
  await figure.slide('speed', 'Home');
  assert.equal((await figure.read()).verdict, 'Caught');
});

test('the sweep catches what neither end does', async () => {
  const figure = await site.figure('sweep');
  const state = () => figure.shown('ends', 'fraction', 'verdict');
  await figure.drag('End', [12, 7]);
  assert.deepEqual(await state(), ['false', '0.6', 'Caught']);
  await figure.drag('End', [6, 2]);
  assert.deepEqual(await state(), ['false', 'none', 'Clear']);
});

test('a ball that is only brushed is not said to leave, nor a start in the wall to be clear', async () => {
  const bounce = await site.figure('bounce');
  await bounce.drag('Resting ball', [9, 7.5]);
  assert.match((await bounce.read()).verdict, /A graze|A miss/);
  const sweep = await figureOn(bounce.page, 'sweep');
  await sweep.drag('Start', [9.5, 5]);
  assert.equal((await sweep.read()).verdict, 'Colliding');
});

test('at an edge too, the push ends on the dashed outlines', async () => {
  const figure = await site.figure('push-apart');
  await figure.drag('Circle a', [1, 1]);
  await figure.drag('Circle b', [2, 1.5]);
  const outlines = (look) =>
    figure.page.evaluate(
      (look) => [...document.querySelectorAll(`#push-apart ${look}`)].map((it) => it.getAttribute('d')),
      look,
    );
  const promised = await outlines('.ghost');
  await figure.click('push');
  assert.deepEqual(await outlines('.body'), promised);
});

test('a disc rolls at two thirds of the speed of one that slides, and skids with too little friction', async () => {
  const figure = await site.figure('rolling');
  const state = () => figure.shown('ice', 'speed', 'rim', 'verdict');
  // 10 sin θ for 175/60 s; and with friction μ, the rim gains 2 μ × 10 cos θ a second.
  assert.deepEqual(await state(), ['8.4', '5.6', '5.6', 'It rolls']);
  await figure.slide('friction', 'Home');
  assert.deepEqual(await state(), ['8.4', '8.4', '0', 'It slides']);
  await figure.slide('friction', 'ArrowRight', 'ArrowRight');
  assert.deepEqual(await state(), ['8.4', '7.3', '2.2', 'It skids']);
});

test('a path that only touches the wall is no collision', async () => {
  const sweep = await site.figure('sweep');
  await sweep.drag('End', [8, 4]);
  assert.deepEqual(await sweep.shown('verdict', 'ends'), ['Clear', 'false']);
  // The third frame's circle then ends where the wall begins.
  const tunnelling = await site.figure('tunnelling');
  await tunnelling.drag('Circle in frame 2', [4.7, 3.5]);
  assert.deepEqual(await tunnelling.shown('speed', 'verdict'), ['3.7', 'Missed']);
});
