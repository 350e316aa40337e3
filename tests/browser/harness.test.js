// Other tests trust the harness to report errors, deliver input and size the page, so it is checked in each engine.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { can, useBrowser } from './support/index.js';

const browser = useBrowser();

test('values and errors cross in both directions', async () => {
  const page = await browser.open();
  const values = [NaN, -Infinity, 0.1 + 0.2, 'a "quote"\n', { list: [null] }];
  assert.deepEqual(await page.evaluate((...values) => values, ...values), values);
  assert.deepEqual(await page.evaluate(async () => new Uint32Array([1, 2])), [1, 2]);
  assert.equal(await page.evaluate(async () => typeof (await import('circlide'))), 'object');
  await assert.rejects(
    page.evaluate(() => new Array(-1)),
    /RangeError/,
  );
  assert.deepEqual(await page.errors(), []);
});

test("the page's errors are collected", async () => {
  const page = await browser.open({ html: '<script>console.error("logged"); throw new Error("thrown")</script>' });
  assert.match((await page.errors()).join(), /logged.*thrown/s);
});

test('a screenshot shows the viewport', async () => {
  const html = '<div style="height: 3000px"></div><div style="height: 3000px; background: #f00"></div>';
  const page = await browser.open({ html, width: 640, height: 400 });
  await page.evaluate(() => scrollTo(0, 2900));
  await page.frames(2);
  const { width, height, at } = await page.screenshot();
  assert.deepEqual([width, height, at(5, 99), at(5, 100)], [640, 400, [255, 255, 255, 255], [255, 0, 0, 255]]);
  await page.setViewport({ width: 360, height: 700 });
  await page.waitFor(() => innerWidth === 360 && innerHeight === 700);
});

test('the mouse and the keyboard reach the page', async () => {
  const page = await browser.open({ html: '<input><div style="height: 3000px"></div>' });
  await page.click('input');
  await page.keyboard.type('ac');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Space');
  await page.waitFor(() => document.querySelector('input').value === 'a c');
  await page.evaluate(() =>
    addEventListener('pointermove', (event) => (window.seen = [event.x, event.y, event.buttons])),
  );
  await page.mouse.move(300, 300);
  await page.mouse.down();
  await page.mouse.move(320, 240);
  await page.waitFor(() => String(window.seen) === '320,240,1');
  await page.mouse.up();
  await page.mouse.wheel(0, 200);
  await page.waitFor(() => scrollY > 0);
});

test('the pixel ratio can be set', { skip: !can.pixelRatio }, async () => {
  const page = await browser.open({ width: 500, height: 300, pixelRatio: 2 });
  assert.equal(await page.evaluate(() => devicePixelRatio), 2);
  assert.equal((await page.screenshot()).width, 1000);
});

test('touches reach the page', { skip: !can.touch }, async () => {
  const html = '<script>addEventListener("pointerdown", (event) => (window.seen = event.pointerType))</script>';
  const page = await browser.open({ html, touch: true });
  await page.touch.start(50, 50);
  await page.touch.end();
  assert.equal(await page.waitFor(() => window.seen), 'touch');
});

test('media features can be set', { skip: !can.media }, async () => {
  const page = await browser.open({ media: { reducedMotion: 'reduce' } });
  assert.equal(await page.evaluate(() => matchMedia('(prefers-reduced-motion)').matches), true);
});
