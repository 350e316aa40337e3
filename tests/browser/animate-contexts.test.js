import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openWithPackage } from './page/open.js';
import { engine, useBrowser } from './support/index.js';
import { until } from './support/until.js';

/* global World, animate, byId, errorsOf, mount, nextFrames, player */

const browser = useBrowser();
const [RED, YELLOW] = ['255,0,0,255', '255,255,0,255'];

async function open() {
  const page = await openWithPackage(browser, { html: '<body style="background: yellow; line-height: 0">' });
  await page.evaluate(() => {
    window.mount = (canvas = document.body.appendChild(document.createElement('canvas'))) => {
      Object.assign(canvas, { id: 'canvas' }).style.cssText = 'width: 40px; height: 40px';
      const world = new World();
      world.add({ x: 20, y: 20, radius: 10, color: 'red' });
      return animate(canvas, world);
    };
  });
  return page;
}

const expectColors = (page, spots, color) =>
  until(async () => {
    const { at } = await page.screenshot();
    return spots.every(([x, y]) => at(x, y).join() === color);
  }, `${color} at ${spots}`);

test("mounting and stopping again and again leaves the page's own WebGL alone", async () => {
  const page = await open();
  const isLost = await page.evaluate(async (isWebKit) => {
    const own = document.createElement('canvas').getContext('webgl2');
    for (let count = 0; count < 24; count++) {
      mount().stop();
      // WebKit counts a context until it is collected, and then drops the one that has been idle longest.
      if (isWebKit) own?.clear(own.COLOR_BUFFER_BIT);
      if (count % 2) await nextFrames(1);
    }
    await nextFrames(2);
    return !!own?.isContextLost();
  }, engine === 'webkit');
  assert.equal(isLost, false);
  assert.deepEqual(await page.errors(), []);
});

test('twenty canvases are all drawn', async () => {
  const page = await open();
  await page.evaluate(() => void Array.from({ length: 20 }, () => mount()));
  await expectColors(
    page,
    Array.from({ length: 20 }, (_, index) => [20 + 40 * index, 20]),
    RED,
  );
});

test('a stopped canvas is clear, and can be animated again, at once or later', async () => {
  const page = await open();
  await page.evaluate(() => void (window.player = mount()));
  for (const frames of [0, 1, 20]) {
    await expectColors(page, [[20, 20]], RED);
    await page.evaluate(async (frames) => {
      player.stop();
      await nextFrames(frames);
      window.player = mount(byId('canvas'));
    }, frames);
  }
  await expectColors(page, [[20, 20]], RED);
  await page.evaluate(() => (player.stop(), nextFrames(20)));
  await expectColors(
    page,
    [4, 12, 20].map((at) => [at, at]),
    YELLOW,
  );
  assert.deepEqual(await page.errors(), []);
});

test('a context that is lost after stop comes back with the next animation', async () => {
  const page = await open();
  await page.evaluate(async () => {
    const { stop } = mount();
    await nextFrames(2);
    const extension = byId('canvas').getContext('webgl2')?.getExtension('WEBGL_lose_context');
    stop();
    extension?.loseContext();
    await nextFrames(5);
    mount(byId('canvas'));
  });
  await expectColors(page, [[20, 20]], RED);
});

test('a write to the width of a canvas at rest is drawn over', async () => {
  const page = await open();
  await page.evaluate(async () => {
    mount();
    await nextFrames(60);
    const { width } = byId('canvas');
    byId('canvas').width = width;
  });
  await expectColors(page, [[20, 20]], RED);
});

test('a transferred canvas is refused by name', async () => {
  const page = await open();
  const [error] = await page.evaluate(() => {
    const canvas = document.body.appendChild(document.createElement('canvas'));
    canvas.transferControlToOffscreen();
    return errorsOf([() => mount(canvas)]);
  });
  assert.match(error, /RangeError: canvas has been transferred/);
});
