import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openWithPackage } from './page/open.js';
import { useBrowser } from './support/index.js';

/* global World, animate, all, ball, byId, clock, mostAstray, playFor, takeOverFrames */

const browser = useBrowser();
const CANVAS =
  '<canvas id="canvas" style="position: fixed; inset: 0; width: 100%; height: 100%; pointer-events: none"></canvas>';

for (const [position, pixelsAFrame] of [
  ['sticky', 6],
  ['sticky', 100],
  ['fixed', 900],
]) {
  test(`snow stays on a card that scrolls under a ${position} bar at ${pixelsAFrame} px a frame`, async () => {
    const page = await openWithPackage(browser, {
      html: `<main style="height: 3000px"><nav style="position: ${position}; top: 0; width: 100%; height: 60px"></nav>
        <div id="card" style="position: absolute; left: 200px; top: 400px; width: 300px; height: 120px"></div></main>${CANVAS}`,
    });
    const [before, after, bounds] = await page.evaluate((pixelsAFrame) => {
      const clock = takeOverFrames();
      const world = new World({ gravity: { x: 0, y: 1000 }, friction: 0.8, restitution: 0 });
      for (let i = 0; i < 200; i++)
        world.add({ x: 250 + (i % 25) * 8 + Math.sin(i), y: 390 - 8 * Math.floor(i / 25), radius: 3 });
      animate(byId('canvas'), world, { space: 'page', obstacles: 'nav, #card', renderer: '2d' });
      const onCard = () => (playFor(clock, 2), world.balls.y.filter((y) => y > 330 && y < 400).length);
      const before = onCard();
      for (let way = pixelsAFrame; way <= 1800; way += pixelsAFrame) {
        scrollTo(0, 900 - Math.abs(900 - way));
        clock.advance(1000 / 60);
      }
      return [before, onCard(), world.bounds.height];
    }, pixelsAFrame);
    assert.ok(before > 150 && after >= 0.95 * before, `${after} of ${before}`);
    assert.ok(bounds >= 3000);
  });
}

test('the canvas is a window on the page, and drawn bodies can be dragged in it', async () => {
  const page = await openWithPackage(browser, { html: `<main style="height: 3000px"></main>${CANVAS}` });
  await page.evaluate(() => {
    window.clock = takeOverFrames();
    const world = new World();
    window.ball = world.add({ x: 100, y: 1200, radius: 20, color: 'red' });
    animate(byId('canvas'), world, { space: 'page', drag: true, renderer: '2d' });
    scrollTo(0, 1000);
    playFor(clock, 0.1);
  });
  assert.deepEqual((await page.screenshot()).at(100, 200), [255, 0, 0, 255]);
  await page.mouse.move(100, 200);
  await page.mouse.down();
  await page.mouse.move(300, 50);
  const place = await page.evaluate(() => (playFor(clock, 1), [ball.x, ball.y].map(Math.round)));
  assert.deepEqual(place, [300, 1050]);
});

test('`bodies` fall among the balls', async () => {
  const page = await openWithPackage(browser, { html: `<button>One</button> <button>Two</button>${CANVAS}` });
  const [astray, heights] = await page.evaluate(() => {
    const clock = takeOverFrames();
    const world = new World({ gravity: { x: 0, y: 1000 } });
    animate(byId('canvas'), world, { bodies: 'button', renderer: '2d' });
    playFor(clock, 2);
    const bodies = [...world.rigidBodies];
    const bodyOf = (button) => bodies.find(({ element }) => element === button);
    return [mostAstray(all('button'), bodyOf), bodies.map(({ y }) => innerHeight - y < 20)];
  });
  assert.ok(astray < 0.6);
  assert.deepEqual(heights, [true, true]);
});

test('a mouse that enters an iframe takes its obstacle with it', async () => {
  const page = await openWithPackage(browser, {
    html: `<iframe style="position: absolute; left: 300px" srcdoc="inside"></iframe>${CANVAS}`,
  });
  await page.evaluate(() => void animate(byId('canvas'), (window.world = new World()), { pointer: { radius: 9 } }));
  await page.mouse.move(200, 80);
  await page.waitFor(() => [...window.world.obstacles].length === 1);
  for (const x of [350, 360]) await page.mouse.move(x, 80);
  await page.waitFor(() => [...window.world.obstacles].length === 0);
});

test('drags follow the camera and the bounds do not; a world that is tied to the page has none', async () => {
  const page = await openWithPackage(browser, { html: CANVAS });
  const error = await page.evaluate(() => {
    window.clock = takeOverFrames();
    const [error] = window.errorsOf([
      () => (animate(byId('canvas'), new World(), { space: 'page', renderer: '2d' }).camera.x = 5),
    ]);
    const world = new World();
    window.ball = world.add({ x: 150, y: 150, radius: 20 });
    animate(byId('canvas'), world, { drag: true, renderer: '2d' }).camera = { x: 100, y: 50, zoom: 2 };
    playFor(clock, 0.1);
    return [error, world.bounds];
  });
  assert.match(error[0], /camera cannot be moved together with space: 'page'/);
  assert.deepEqual(error[1], { x: 0, y: 0, width: 800, height: 600 });
  await page.mouse.move(100, 200);
  await page.mouse.down();
  await page.mouse.move(300, 100);
  assert.deepEqual(await page.evaluate(() => (playFor(clock, 1), [ball.x, ball.y].map(Math.round))), [250, 100]);
});
