import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertSettles, openBox, start, tags } from './page/dropping.js';
import { can, useBrowser } from './support/index.js';

/* global drop, all, byId, clock, countWatchers, deepestOverlap, errorsOf, player, playFor, rectsOf,
   takeOverFrames, clicks, gap, shapeOf */

const browser = useBrowser();
const open = (...args) => openBox(browser, ...args);

test('children fall into a heap and rest, nothing reflows, and stop puts all back', async () => {
  const page = await open(tags(14));
  const seen = await page.evaluate(() => {
    const [laidOut, watchers, clock] = [rectsOf('.tag, p'), countWatchers(), takeOverFrames()];
    // As React's strict mode does.
    drop(byId('box')).stop();
    let updates = 0;
    const player = drop(byId('box'), { update: () => updates++ });
    playFor(clock, 6);
    const heap = [deepestOverlap(all('.tag'), byId('box')) < 1, rectsOf('.tag').every(([, y]) => y > 220)];
    const rest = [player.world.resting, updates, rectsOf('p')[0]];
    player.stop();
    return { laidOut, heap, rest, atEnd: rectsOf('.tag, p'), left: [watchers(), clock.waiting.size] };
  });
  assert.deepEqual(seen.heap, [true, true]);
  assert.deepEqual(seen.rest, [true, 359, seen.laidOut.at(-1)]);
  assert.deepEqual([seen.atEnd, seen.left], [seen.laidOut, [0, 0]]);
});

for (const [name, style, change] of [
  ['narrows', '', () => (byId('box').style.width = '190px')],
  ['is scaled', 'scale: 0.5', () => (byId('box').style.scale = '1.25')],
  ['is scrolled with the page', '', () => scrollTo(0, 150)],
  ['was hidden at first', 'display: none', () => (byId('box').style.display = '')],
  [
    'has its font grow',
    '',
    () => all('.tag').forEach((tag) => (tag.style.cssText = 'width: 110px; line-height: 44px')),
  ],
  ['gains elements', '', () => byId('box').prepend(...all('.tag').map((tag) => tag.cloneNode(true)))],
]) {
  test(`no element ends outside or inside another when the container ${name}`, async () => {
    const page = await open(tags(12), style);
    await page.evaluate(start);
    await page.evaluate(() => playFor(clock, 2));
    await page.evaluate(change);
    // Observers report between frames.
    await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 300)));
    await assertSettles(page);
  });
}

test('obstacles stay, and bear the others', async () => {
  const page = await open(`${tags(2)}<h1 style="margin: 100px 0 0">A shelf</h1>`);
  await page.evaluate(start, { obstacles: 'h1' });
  const [[, tagTop], [, shelfTop]] = await page.evaluate(() => (playFor(clock, 2), rectsOf('#t0, h1')));
  assert.ok(Math.abs(tagTop + 30 - shelfTop) < 1 && shelfTop < 150, `${tagTop}, ${shelfTop}`);
});

test('tags rest on the letters of a heading, and none is in them', async () => {
  const page = await open(`${tags(8)}<h1 style="margin: 60px 0 0; font: bold 130px/1 'DejaVu Sans'">UVW</h1>`);
  await page.evaluate(start, { obstacles: 'h1', fit: 'glyphs' });
  const gaps = await page.evaluate(() => {
    playFor(clock, 6);
    const letters = shapeOf(all('h1')[0], { fit: 'glyphs' });
    return all('.tag').map((tag) => gap(shapeOf(tag), letters));
  });
  assert.ok(Math.min(...gaps) > -1 && gaps.filter((gap) => gap < 1).length >= 3, gaps.join());
});

test('a frame forces one layout at most', { skip: !can.devtools }, async () => {
  const page = await open(tags(30));
  await page.evaluate(start);
  await page.evaluate(() => playFor(clock, 0.2));
  await page.devtools('Performance.enable');
  const layouts = async () =>
    (await page.devtools('Performance.getMetrics')).metrics.find(({ name }) => name === 'LayoutCount').value;
  const before = await layouts();
  await page.evaluate(() => playFor(clock, 0.5));
  assert.ok((await layouts()) - before <= 31);
});

test('bad input is refused by name', async () => {
  const page = await open(tags(1), 'height: 0');
  const errors = await page.evaluate(() =>
    errorsOf([
      () => drop(byId('box')),
      () => drop(null),
      () => drop(document.body, { drag: 'yes' }),
      () => drop(document.body, { bodies: '::' }),
    ]),
  );
  [/<div> has no height/, /container must be/, /options\.drag/, /options\.bodies/].forEach((message, index) =>
    assert.match(errors[index], message),
  );
});

test('it waits until it is in view', async () => {
  const page = await open(tags(1), 'margin-top: 1500px');
  await page.evaluate(() => void (window.player = drop(byId('box'))));
  await page.frames(20);
  assert.ok((await page.evaluate(() => player.bodyOf(byId('t0')).y)) < 21);
  await page.evaluate(() => scrollTo(0, 1400));
  await page.waitFor(() => player.bodyOf(byId('t0')).y > 380);
});

test('with reduced motion, elements stay in their layout until play', { skip: !can.media }, async () => {
  const page = await open(tags(3), '', { media: { reducedMotion: 'reduce' } });
  const laidOut = await page.evaluate(() => rectsOf('.tag'));
  await page.evaluate(start);
  assert.deepEqual(await page.evaluate(() => (playFor(clock, 1), rectsOf('.tag'))), laidOut);
  assert.ok((await page.evaluate(() => (player.play(), playFor(clock, 2), rectsOf('.tag')[0][1]))) > 360);
});

/** Two tags at rest on the floor, with their middles at (44, 385) and near (136, 385). */
async function openAtRest(options) {
  const page = await open(tags(2), '', options);
  await page.evaluate(start);
  await page.evaluate(() => {
    window.clicks = [];
    addEventListener('click', (event) => (event.preventDefault(), clicks.push(event.target.id)));
    playFor(clock, 3);
  });
  return page;
}

const placesAfter = (seconds) => {
  playFor(clock, seconds);
  return all('.tag').map((tag) => [player.bodyOf(tag).x, player.bodyOf(tag).y]);
};
const assertNear = ([x, y], wantedX, wantedY) => assert.ok(Math.hypot(x - wantedX, y - wantedY) < 6, `${x}, ${y}`);

test('a link can be clicked, tabbed to and dragged, and a drag is no click and selects nothing', async () => {
  const page = await openAtRest();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await page.mouse.click(136, 385);
  await page.mouse.move(44, 385);
  await page.mouse.down();
  for (const y of [340, 250, 100]) await page.mouse.move(300, y);
  assertNear((await page.evaluate(placesAfter, 0.5))[0], 300, 100);
  await page.mouse.up();
  assert.ok((await page.evaluate(placesAfter, 2))[0][1] > 350);
  assert.deepEqual(await page.evaluate(() => [clicks, String(getSelection())]), [['t0', 't1'], '']);

  await page.mouse.move(136, 385);
  await page.mouse.wheel(0, 100);
  await page.waitFor(() => scrollY > 0);
});

test('two fingers drag two bodies, and one beside them scrolls', { skip: !can.devtools }, async () => {
  const page = await openAtRest({ touch: true });
  const touch = (type, ...points) =>
    page.devtools('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  await touch('touchStart', [44, 385], [136, 385]);
  for (const y of [350, 280, 200, 200]) await touch('touchMove', [60, y], [300, y - 50]);
  const [first, second] = await page.evaluate(placesAfter, 0.5);
  assertNear(first, 60, 200);
  assertNear(second, 300, 150);
  await touch('touchEnd');
  assert.equal(await page.evaluate(() => scrollY), 0);

  await touch('touchStart', [200, 300]);
  for (const y of [270, 200, 150]) await touch('touchMove', [200, y]);
  await touch('touchEnd');
  await page.waitFor(() => scrollY > 50);
});
