import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openWithPackage } from './page/open.js';
import { can, useBrowser } from './support/index.js';

/* global World, animate, byId, world */

const browser = useBrowser();

/** A canvas that lets pointers through, 50 px in from the corner, over a button that stops their events. */
async function open(options = {}, position = 'fixed') {
  const page = await openWithPackage(browser, {
    ...options,
    html: `<button style="width: 700px; height: 3000px" onclick="window.clicked = true"
      onpointermove="event.stopPropagation()"></button>
      <canvas id="canvas" style="position: ${position}; left: 40px; top: 40px; width: 400px; height: 400px;
      border: 10px solid; pointer-events: none"></canvas>`,
  });
  await page.evaluate(() => {
    window.world = new World({ damping: 3 });
    world.add({ x: 150, y: 100, radius: 10 });
    animate(byId('canvas'), world, { pointer: { radius: 30 }, renderer: '2d' });
  });
  return page;
}

/** Waits until the pointers' obstacles are at these places in the canvas. */
const expectPushers = (page, ...places) =>
  page.waitFor((expected) => {
    return [...world.obstacles].map(({ shape }) => [shape.x, shape.y].map(Math.round)).join(' ') === expected;
  }, places.join(' '));

test('the mouse pushes balls through a canvas with pointer-events: none, and still clicks', async () => {
  const page = await open();
  for (let x = 120; x <= 220; x += 10) {
    await page.mouse.move(x, 150);
    await expectPushers(page, [x - 50, 100]);
  }
  await page.waitFor(() => world.balls.x[0] > 205);
  await page.mouse.click(220, 150);
  assert.equal(await page.evaluate(() => window.clicked), true);
  await page.mouse.move(600, 150);
  await expectPushers(page);
});

test('the wheel scrolls the canvas under a still mouse', async () => {
  const page = await open({}, 'absolute');
  await page.mouse.move(100, 100);
  await expectPushers(page, [50, 50]);
  await page.mouse.wheel(0, 100);
  await page.waitFor(() => scrollY > 50 && Math.abs([...world.obstacles][0].shape.y - 50 - scrollY) < 1);
});

test('a finger pushes while it is down, also as it scrolls the page', { skip: !can.devtools }, async () => {
  const page = await open({ touch: true });
  await page.touch.start(300, 400);
  await expectPushers(page, [250, 350]);
  for (let y = 370; y >= 160; y -= 30) {
    await page.touch.move(300, y);
    await page.frames(2);
  }
  await page.waitFor(() => scrollY > 100);
  await page.waitFor(() => [...world.obstacles].length === 1 && [...world.obstacles][0].shape.y < 200);
  await page.touch.end();
  await expectPushers(page);
});

test('each finger and pen has its own obstacle, until it lifts or leaves', async () => {
  const page = await open();
  const send = (type, pointerId, pointerType, clientX = 0) =>
    page.evaluate(
      (type, init) => document.body.dispatchEvent(new PointerEvent(type, { ...init, clientY: 300, bubbles: true })),
      type,
      { pointerId, pointerType, clientX },
    );
  await send('pointerdown', 5, 'touch', 100);
  await send('pointerdown', 6, 'touch', 200);
  await send('pointermove', 7, 'pen', 300);
  await expectPushers(page, [50, 250], [150, 250], [250, 250]);
  await send('pointerup', 7, 'pen', 300);
  await send('pointerup', 5, 'touch');
  await send('pointercancel', 6, 'touch');
  await expectPushers(page, [250, 250]);
  await send('pointerout', 7, 'pen');
  await expectPushers(page);
});
