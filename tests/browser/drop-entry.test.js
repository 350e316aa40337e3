// How a drop starts and ends: `stagger`, `from`, `threshold`, `onAdd` and `putBack`.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertSettles, openBox, start, tags } from './page/dropping.js';
import { can, useBrowser } from './support/index.js';

/* global all, byId, clock, drop, errorsOf, player, playFor, rectsOf, takeOverFrames */

const browser = useBrowser();
const open = (...args) => openBox(browser, ...args);

test('with stagger each waits its turn, is not solid until then, and keeps what onAdd gave it', async () => {
  const page = await open(tags(3), 'width: 100px');
  const seen = await page.evaluate(() => {
    window.clock = takeOverFrames();
    const added = [];
    const onAdd = (body, { id }) => (added.push(id), (body.mass = 5));
    const player = drop(byId('box'), { stagger: 1, onAdd });
    let enters = 0;
    player.world.on('enter', (a, b) => (enters += b.kind === 'rigid'));
    const fallen = (seconds) => (
      playFor(clock, seconds),
      rectsOf('.tag')
        .map(([, y], index) => (y === 4 + 38 * index ? '-' : y > 200 ? 'v' : '?'))
        .join('')
    );
    const steps = [fallen(0.9), enters, fallen(1), fallen(1)];
    byId('box').insertAdjacentHTML('beforeend', '<a class="tag" id="late">late</a>');
    playFor(clock, 0.1);
    return [...steps, added, player.bodyOf(byId('t2')).mass];
  });
  assert.deepEqual(seen, ['v--', 0, 'vv-', 'vvv', ['t0', 't1', 't2', 'late'], 5]);
});

test('from above, none is seen before it enters, and then the top wall holds it', async () => {
  const page = await open(tags(12), 'margin-top: 200px');
  await page.evaluate(start, { from: 'above', stagger: 0.05 });
  const isTealAbove = async (height) => {
    const { at } = await page.screenshot();
    return Array.from({ length: 100 * height }, (_, i) => at(4 * (i % 100), i / 100)).some(([red]) => red < 100);
  };
  assert.equal(await isTealAbove(600), false);
  const highest = await page.evaluate(() => {
    playFor(clock, 0.5);
    const first = Object.assign(player.bodyOf(byId('t0')), { y: 100, vy: -3000 });
    return Math.min(...Array.from({ length: 5 }, () => (playFor(clock, 1 / 60), first.y)));
  });
  assert.ok(highest > 10, `${highest}`);
  assert.equal(await isTealAbove(199), false);
  await assertSettles(page);
  assert.deepEqual(await page.evaluate(() => [player.world.walls.top, [...player.world.obstacles].length]), [true, 0]);
});

test('under reduced motion they show in their layout, and go back in no time', { skip: !can.media }, async () => {
  const page = await open(tags(3), '', { media: { reducedMotion: 'reduce' } });
  const laidOut = await page.evaluate(() => rectsOf('.tag'));
  await page.evaluate(start, { from: 'above' });
  assert.deepEqual(await page.evaluate(() => (playFor(clock, 0.5), rectsOf('.tag'))), laidOut);
  await page.evaluate(() => player.play());
  await assertSettles(page);
  assert.deepEqual(await page.evaluate(async () => (await player.putBack(), rectsOf('.tag'))), laidOut);
});

for (const [height, tooLittle, enough] of [
  [400, 580, 680],
  [3000, 680, 780],
]) {
  test(`a threshold holds back a container of ${height} px until enough of it, or of the window, is in view`, async () => {
    const page = await open(tags(1), `margin-top: 1000px; height: ${height}px`);
    await page.evaluate(
      (top) => (scrollTo(0, top), void (window.player = drop(byId('box'), { threshold: 0.5 }))),
      tooLittle,
    );
    await page.frames(15);
    assert.equal(await page.evaluate(() => player.bodyOf(byId('t0')).vy), 0);
    await page.evaluate((top) => scrollTo(0, top), enough);
    await page.waitFor(() => player.bodyOf(byId('t0')).y > 100);
  });
}

test('putBack glides them home and pauses; play lets them fall again, and play or stop ends it early', async () => {
  const page = await open(tags(9));
  const laidOut = await page.evaluate(() => rectsOf('.tag'));
  await page.evaluate(start);
  const [half, home, ...rest] = await page.evaluate(async () => {
    all('.tag').forEach((tag) => (player.bodyOf(tag).angularVelocity = 9));
    playFor(clock, 3);
    const done = player.putBack({ duration: 1 });
    const half = (playFor(clock, 0.5), rectsOf('#t0')[0][1]);
    playFor(clock, 0.6);
    await done;
    const home = (playFor(clock, 0.5), rectsOf('.tag'));
    const isPlaying = player.playing;
    player.play();
    const hasFallen = (playFor(clock, 2), rectsOf('#t0')[0][1] > 200);
    await Promise.all([player.putBack(), player.play()]);
    await Promise.all([player.putBack(), player.stop()]);
    await player.putBack();
    return [half, home, isPlaying, hasFallen];
  });
  assert.ok(half > 80 && half < 250, `${half}`);
  assert.deepEqual([home, ...rest], [laidOut, false, true]);
  assert.deepEqual(await page.errors(), []);
});

test('the new options are checked at the call', async () => {
  const page = await open(tags(1));
  const options = [
    { split: 'lines' },
    { from: 'below' },
    { stagger: -1 },
    { threshold: 2 },
    { onAdd: 1 },
    { bodyFit: 'ink' },
    { staggr: 1 },
  ];
  const errors = await page.evaluate(
    (options) => errorsOf(options.map((each) => () => drop(byId('box'), each))),
    options,
  );
  errors.forEach((error, index) => assert.match(error, new RegExp(`options.${Object.keys(options[index])[0]}`)));
});

test('drag can choose its bodies, and onGrab and onRelease tell of each drag', async () => {
  const page = await open(tags(3));
  await page.evaluate(() => {
    window.clock = takeOverFrames();
    window.heard = [];
    window.player = drop(byId('box'), {
      drag: ({ element }) => element.id !== 't0',
      onGrab: ({ element }, hand) => (window.heard.push(`grab ${element.id}`), element.id === 't2' && hand.release()),
      onRelease: ({ element }) => window.heard.push(`release ${element.id}`),
    });
    playFor(clock, 3);
  });
  const heights = [];
  for (const [index, x] of [44, 136, 228].entries()) {
    await page.mouse.move(x, 385);
    await page.mouse.down();
    await page.mouse.move(x, 200);
    heights.push(
      await page.evaluate((id) => (playFor(clock, 0.5), Math.round(player.bodyOf(byId(id)).y)), `t${index}`),
    );
    await page.mouse.up();
  }
  assert.deepEqual(
    [heights, await page.evaluate(() => window.heard)],
    [
      [385, 200, 385],
      ['grab t1', 'release t1', 'grab t2', 'release t2'],
    ],
  );
});
