// The figures about two circles, from the first to the code.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { can } from '../support/index.js';
import { times, useSite } from './site.js';

const site = useSite();

test('a circle follows the pointer; centres 3 and 4 apart with radii 2 and 3 are 5 apart, and touch', async () => {
  const figure = await site.figure('two-circles');
  const state = () => figure.shown('distance', 'sign', 'reach', 'verdict');
  await figure.hover([6 + 3, 6 + 4]);
  assert.deepEqual(await state(), ['5', '=', '5', 'Touching']);
  await figure.hover([6 + 8, 6]);
  assert.deepEqual(await state(), ['8', '>', '5', 'Apart']);
  await figure.hover([6, 6]);
  assert.deepEqual(await state(), ['0', '<', '5', 'Colliding']);
  assert.deepEqual(await figure.page.errors(), []);
});

test('it snaps to touch from inside and outside, at any angle', async () => {
  const figure = await site.figure('two-circles');
  for (let turn = 0; turn < 12; turn++) {
    const [angle, length] = [2.2 + 0.42 * turn, turn % 2 ? 5.25 : 4.75];
    await figure.hover([6 + length * Math.cos(angle), 6 + length * Math.sin(angle)]);
    assert.deepEqual(await figure.shown('distance', 'verdict'), ['5', 'Touching'], `at ${angle} radians`);
  }
});

test('a click puts it down, and it stays there while the radii change', async () => {
  const figure = await site.figure('two-circles');
  await figure.page.mouse.click(...(await figure.pixelOf([12, 6])));
  await figure.hover([15, 9]);
  await figure.hover([19, 9]);
  assert.deepEqual(await figure.shown('distance', 'verdict'), ['6', 'Apart']);
  await figure.slide('radius-b', 'ArrowRight', 'ArrowRight');
  assert.deepEqual(await figure.shown('b', 'reach', 'verdict'), ['3', '6', 'Touching']);
  await figure.slide('radius-a', 'End');
  assert.deepEqual(await figure.shown('a', 'reach', 'verdict'), ['4', '7', 'Colliding']);
});

test('arrow keys stop at touching on the way in and on the way out', async () => {
  const figure = await site.figure('two-circles');
  const verdicts = [];
  for (const key of [...times(5, 'ArrowLeft'), ...times(3, 'ArrowRight')]) {
    await figure.nudge('Circle b', key);
    verdicts.push((await figure.read()).verdict);
  }
  assert.equal(verdicts.join(' '), 'Apart Apart Apart Touching Colliding Touching Apart Apart');
});

test('a finger drags a circle on a phone, and the page does not scroll', { skip: !can.touch }, async () => {
  const figure = await site.figure('two-circles', { width: 360, height: 740, touch: true });
  const scroll = await figure.page.evaluate('scrollY');
  await figure.swipe('Circle b', [9, 10]);
  assert.deepEqual(await figure.shown('distance', 'verdict'), ['5', 'Touching']);
  assert.equal(await figure.page.evaluate('scrollY'), scroll);
});

test('the triangle shows dx, dy and the hypotenuse, with their signs', async () => {
  const figure = await site.figure('distance');
  const state = () => figure.shown('dx', 'dy', 'equals', 'distance', 'verdict');
  await figure.drag('Circle b', [7, 8]);
  assert.deepEqual(await state(), ['3', '4', '=', '5', 'Touching']);
  assert.deepEqual((await figure.read()).labels, ['dx = 3', 'dy = 4', '5', 'a', 'b']);
  await figure.drag('Circle a', [9, 9]);
  assert.deepEqual(await state(), ['−2', '−1', '≈', '2.24', 'Colliding']);
});

test('the squares show their areas', async () => {
  const figure = await site.figure('squares');
  const state = () => figure.shown('dx-squared', 'dy-squared', 'squared', 'distance');
  await figure.drag('Corner of the triangle', [3, 4]);
  assert.deepEqual(await state(), ['9', '16', '25', '5']);
  await figure.nudge('Corner of the triangle', 'ArrowLeft');
  assert.deepEqual(await state(), ['6.25', '16', '22.25', '4.72']);
});

test('sliding the triangles turns one square into two of the same area', async () => {
  const figure = await site.figure('proof');
  await figure.drag('Shape of the triangles', [5, 0]);
  assert.deepEqual(await figure.shown('verdict', 'triangles', 'bare'), ['One square', '20', '29']);
  await figure.slide('slide', 'End');
  assert.deepEqual(await figure.shown('verdict', 'reason', 'bare'), [
    'Two squares',
    'They are dx² + dy², 25 + 4.',
    '29',
  ]);
});

test('the code shows its values, and lights the branch that it takes when it is run', async () => {
  const figure = await site.figure('code');
  const source = await figure.page.evaluate(() =>
    [...document.querySelectorAll('#code .source')].map((line) => line.textContent).join(''),
  );
  const { relation } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  for (const [[x, y], values] of [
    [[7, 8], '3 4 25 5 5 false true'],
    [[12, 10], '8 6 100 10 5 true '],
    [[2, 4], '−2 0 4 2 5 false false'],
  ]) {
    await figure.drag('Circle b', [x, y]);
    const { beside, taken } = await figure.read();
    assert.equal(beside.join(' '), values);
    assert.equal(taken, `return '${relation({ x: 4, y: 4, radius: 3 }, { x, y, radius: 2 })}';`);
  }
});

test('the squares compare as the lengths do', async () => {
  const figure = await site.figure('no-root');
  const state = () => figure.shown('squared', 'sign', 'reach-squared', 'verdict');
  await figure.drag('Circle b', [5.2, 0]);
  assert.deepEqual(await state(), ['25', '=', '25', 'Touching']);
  await figure.nudge('Circle b', 'ArrowLeft');
  assert.deepEqual(await state(), ['20.25', '<', '25', 'Colliding']);
  assert.equal((await figure.read()).beside.at(-1), 'true');
});

test('a negative side has a positive square, and on an axis one square is left', async () => {
  const figure = await site.figure('squares');
  const state = () => figure.shown('dx', 'dx-squared', 'dy-squared', 'squared', 'distance');
  await figure.drag('Corner of the triangle', [-3, 4]);
  assert.deepEqual(await state(), ['(−3)', '9', '16', '25', '5']);
  await figure.drag('Corner of the triangle', [0, -2]);
  assert.deepEqual(await state(), ['0', '0', '4', '4', '2']);
});

test("the proof's labels end at the squares that they name", async () => {
  const figure = await site.figure('proof');
  await figure.slide('slide', 'End');
  const across = await figure.page.evaluate(() =>
    Object.fromEntries(
      [...document.querySelectorAll('#proof text')].map((it) => [it.textContent, it.x.baseVal[0].value]),
    ),
  );
  assert.ok(Math.abs(across['dx = 4'] - across[16]) < 1 && Math.abs(across['dy = 3'] - across[9]) < 1);
});

test('dx = 3 and dy = 4 can be had after a snap, by pointer and by key', async () => {
  const figure = await site.figure('distance');
  await figure.drag('Circle a', [7.6, 5.4]);
  const [x, y] = (await figure.shown('ax', 'ay')).map(Number);
  assert.ok(x % 0.5 !== 0 && (await figure.read()).verdict === 'Touching');
  await figure.drag('Circle b', [x + 3.1, y + 3.9]);
  assert.deepEqual(await figure.shown('dx', 'dy', 'verdict'), ['3', '4', 'Touching']);
  await figure.nudge('Circle b', 'ArrowRight', 'ArrowDown');
  assert.deepEqual(await figure.shown('dx', 'dy'), ['3.5', '4.5']);
});

test('the sums of a readout are right as they are shown', async () => {
  const figure = await site.figure('distance');
  for (let turn = 0; turn < 12; turn++) {
    // Each snaps to touching, which is at no round number.
    await figure.drag(turn % 2 ? 'Circle a' : 'Circle b', turn % 2 ? [4.2 + turn / 37, 4.1] : [8.1, 6.9 + turn / 41]);
    const [ax, bx, dx] = (await figure.shown('ax', 'bx', 'dx')).map((text) => Number(text.replace('−', '-')));
    assert.ok(Math.abs(bx - ax - dx) < 1e-9, `${bx} − ${ax} = ${dx}`);
  }
});
