import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, openWithPackage } from './page/open.js';
import { can, useBrowser } from './support/index.js';

/* global World, animate, byId, errorsOf, nextFrames, takeOverFrames, countWatchers, world, player */

const browser = useBrowser();
const CANVAS = '<canvas id="canvas" style="display: block; width: 300px; height: 200px"></canvas>';
const open = (html = CANVAS, options = {}) => openWithPackage(browser, { html, ...options });

/** Starts an animation that counts its steps in `window.steps`. */
function startCounting() {
  Object.assign(window, { world: new World(), steps: 0, draws: 0 });
  window.player = animate(byId('canvas'), world, { update: () => window.steps++, draw: () => window.draws++ });
}

/** Whether any step is taken over several frames. */
async function isStepping() {
  await nextFrames(4);
  const before = window.steps;
  await nextFrames(4);
  return window.steps > before;
}

test('balls move at the same speed at any refresh rate, and a stall does not make them leap', async () => {
  const page = await open();
  const distances = await page.evaluate(() => {
    const frames = takeOverFrames();
    return [30, 60, 144, 240, 1].map((rate) => {
      const world = new World();
      const ball = world.add({ x: 10, y: 50, radius: 5, vx: 100 });
      let told = 0;
      const player = animate(byId('canvas'), world, { renderer: '2d', update: (seconds) => (told += seconds) });
      for (let frame = 0; frame <= rate; frame++) frames.advance(1000 / rate);
      player.stop();
      return { moved: ball.x - 10, told: 100 * told };
    });
  });
  [100, 100, 100, 100, 10].forEach((moved, index) => assertClose(distances[index], { moved, told: moved }, 1));
});

test('time runs slow while steps cannot keep up, and only then', async () => {
  const page = await open();
  const found = await page.evaluate(() => {
    const frames = takeOverFrames();
    let now = 0;
    performance.now = () => now;
    // Each is the ms that a ms of simulation takes, and the screen's refresh rate.
    return [
      [0.3, 10],
      [0.9, 30],
      [0.5, 144],
      [3, 60],
      [3, 144],
    ].map(([cost, rate]) => {
      const world = new World();
      let told = 0;
      const step = world.step.bind(world);
      world.step = (seconds) => ((now += 1000 * seconds * cost), step(seconds));
      const player = animate(byId('canvas'), world, { renderer: '2d', update: (seconds) => (told = seconds) });
      let length = 100;
      for (let frame = 0; frame < 30; frame++) {
        const start = now;
        frames.advance(length);
        length = Math.max(Math.ceil(((now - start) * rate) / 1000), 1) * (1000 / rate);
      }
      player.stop();
      return Math.round(1000 * told);
    });
  });
  assert.deepEqual(found, [100, 33, 7, 17, 17]);
});

test('pause and play, with no time counted in between', async () => {
  const page = await open();
  const log = await page.evaluate(() => {
    const frames = takeOverFrames();
    const log = [];
    const player = animate(byId('canvas'), new World(), { renderer: '2d', update: (seconds) => log.push(seconds) });
    for (const action of [0, 20, 'pause', 30, 30, 'play', 'play', 5000, 40, 'stop', 'play', 50]) {
      if (typeof action === 'number') frames.advance(action);
      else log.push((player[action](), player.playing));
    }
    return [...log, frames.waiting.size];
  });
  assert.deepEqual(log, [0.02, false, true, true, 0.04, false, false, 0]);
});

test('it waits while off screen, not displayed or in a hidden tab', async () => {
  const page = await open(`${CANVAS}<div style="height: 3000px"></div>`);
  await page.evaluate(startCounting);
  const setHidden = (value) =>
    `Object.defineProperty(document, 'hidden', { value: ${value}, configurable: true }),
     document.dispatchEvent(new Event('visibilitychange'))`;
  for (const [hide, show] of [
    ['scrollTo(0, 1000)', 'scrollTo(0, 0)'],
    ["canvas.style.display = 'none'", "canvas.style.display = 'block'"],
    [setHidden(true), setHidden(false)],
  ]) {
    await page.evaluate(hide);
    await page.waitFor(`(${isStepping})().then((stepping) => !stepping)`);
    assert.equal(await page.evaluate(() => player.playing), true);
    await page.evaluate(show);
    await page.waitFor(isStepping);
  }
  assert.deepEqual(await page.errors(), []);
});

test('under reduced motion it draws one picture and waits for play', { skip: !can.media }, async () => {
  const page = await open(CANVAS, { media: { reducedMotion: 'reduce' } });
  await page.evaluate(startCounting);
  assert.equal(await page.evaluate(isStepping), false);
  assert.deepEqual(await page.evaluate(() => [player.playing, window.steps, window.draws > 0]), [false, 0, true]);
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await page.waitFor(isStepping);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.waitFor(() => !player.playing);
  await page.evaluate(() => player.play());
  await page.waitFor(isStepping);
});

const SIZINGS = {
  'no CSS size': '<canvas id="canvas"></canvas>',
  attributes: '<canvas id="canvas" width="250" height="110" style="border: 3px solid; padding: 5px"></canvas>',
  'a width only': '<canvas id="canvas" width="301" height="97" style="width: 70.3%"></canvas>',
  'a height only': '<canvas id="canvas" style="height: 20vw"></canvas>',
  'a largest width': '<canvas id="canvas" width="700" height="200" style="max-width: 100%"></canvas>',
  'its own ratio': '<canvas id="canvas" style="width: 50%; aspect-ratio: 3"></canvas>',
  'percent of an open height': '<div><canvas id="canvas" style="width: 100%; height: 100%"></canvas></div>',
  flex: '<div style="display: flex; height: 120px"><canvas id="canvas" style="flex: 1"></canvas><p>beside</p></div>',
  grid: '<div style="display: grid; grid: auto / 1fr 1fr"><canvas id="canvas" style="width: 100%"></canvas></div>',
  fixed: '<canvas id="canvas" style="position: fixed; inset: 0; width: 100%; height: 100%"></canvas>',
};

for (const [name, html] of Object.entries(SIZINGS)) {
  test(`a canvas sized by ${name} is laid out as it would be alone, and stays sharp`, async () => {
    const pixelRatio = can.pixelRatio ? 2 : 1;
    // The twin is never animated.
    const page = await open(`<div>${html}</div><div>${html.replace('id="canvas"', 'id="twin"')}</div>`, { pixelRatio });
    await page.evaluate(startCounting);
    for (const width of [800, 560, 900]) {
      await page.setViewport({ width, pixelRatio });
      await page.waitFor((width) => innerWidth === width, width);
      await page.frames(5);
      const { box, twin, bounds, pixels } = await page.evaluate(() => {
        const canvas = byId('canvas');
        const sizeOf = ({ width, height }) => ({ width: parseFloat(width), height: parseFloat(height) });
        const [box, twin] = [canvas, byId('twin')].map((element) => sizeOf(getComputedStyle(element)));
        return { box, twin, bounds: sizeOf(world.bounds), pixels: sizeOf(canvas) };
      });
      assertClose(box, twin, 0.05);
      assertClose(bounds, box, 0.05);
      assertClose(pixels, { width: box.width * pixelRatio, height: box.height * pixelRatio }, 1);
    }
    assert.deepEqual(await page.errors(), []);
  });
}

test('it follows the pixel ratio and the size, also while paused', { skip: !can.pixelRatio }, async () => {
  const page = await open();
  await page.evaluate(startCounting);
  await page.setViewport({ pixelRatio: 1.5 });
  await page.waitFor(() => byId('canvas').width === 450);
  await page.evaluate(() => player.pause());
  await page.setViewport({ width: 700, pixelRatio: 3 });
  await page.waitFor(() => byId('canvas').width === 900);
  const draws = await page.evaluate(() => ((byId('canvas').style.height = '100px'), window.draws));
  await page.waitFor((draws) => byId('canvas').height === 300 && window.draws > draws, draws);
});

test('the canvas is the bounds if the world has none or if asked, until stop', async () => {
  const page = await open();
  const widths = await page.evaluate(() => {
    const own = { x: 0, y: 0, width: 50, height: 50 };
    return [[null], [null, false], [own], [own, true]].map(([given, bounds]) => {
      const world = new World({ bounds: given });
      const player = animate(byId('canvas'), world, { bounds, renderer: '2d' });
      const during = world.bounds?.width ?? 0;
      player.stop();
      return [during, world.bounds?.width ?? 0];
    });
  });
  assert.deepEqual(widths, [
    [300, 0],
    [0, 0],
    [50, 50],
    [300, 50],
  ]);
});

test('stop leaves nothing behind, however it comes about', async () => {
  const page = await open('<canvas id="canvas" width="200"></canvas><h1>Title</h1>', {
    pixelRatio: can.pixelRatio ? 2 : 1,
  });
  await page.evaluate(() => {
    Object.assign(window, { testFrames: takeOverFrames(), watchers: countWatchers(), html: document.body.innerHTML });
  });
  for (const ending of ['stop', 'in update', 'in a listener', 'dispose', 'another animation']) {
    const left = await page.evaluate((ending) => {
      const world = new World();
      world.add({ x: 10, y: 50, radius: 5, vx: -300 });
      const options = { obstacles: 'h1', pointer: { radius: 9 }, debug: true };
      const update = () => ending === 'in update' && player.stop();
      const player = animate(byId('canvas'), world, { ...options, update });
      if (ending === 'in a listener') world.on('enter', player.stop);
      dispatchEvent(new PointerEvent('pointermove', { clientX: 150, clientY: 100 }));
      for (let frame = 0; frame < 5; frame++) window.testFrames.advance(16);
      if (ending === 'stop') [player.stop(), player.stop()];
      if (ending === 'another animation') animate(byId('canvas'), world, options).stop();
      if (ending === 'dispose') world.dispose();
      window.testFrames.advance(16);
      return {
        playing: player.playing,
        frames: window.testFrames.waiting.size,
        watchers: window.watchers(),
        inWorld: ending === 'dispose' ? 0 : [...world.obstacles].length + !!world.bounds,
        sameMarkup: document.body.innerHTML === window.html,
      };
    }, ending);
    assert.deepEqual(left, { playing: false, frames: 0, watchers: 0, inWorld: 0, sameMarkup: true }, ending);
  }
});

test("an error in the page's own code is reported, and costs one frame", async () => {
  const page = await open(`${CANVAS}<script>
    let calls = 0;
    window.update = () => { if (++calls === 2) throw new Error('once'); window.steps = calls; };
  </script>`);
  await page.evaluate(() => void animate(byId('canvas'), new World(), { update: window.update }));
  await page.waitFor(() => window.steps > 4);
  const errors = await page.errors();
  assert.equal(errors.length, 1);
  assert.match(errors[0], /once/);
});

test('bad input is refused by name, and nothing is changed', async () => {
  const page = await open(
    `${CANVAS}<canvas id="flat" style="height: 0"></canvas><canvas id="taken"></canvas><h1>Title</h1>`,
  );
  const { messages, left } = await page.evaluate(() => {
    const watchers = countWatchers();
    const [canvas, world] = [byId('canvas'), new World()];
    byId('taken').getContext('bitmaprenderer');
    const messages = errorsOf([
      () => animate(null, world),
      () => animate(canvas, {}),
      () => animate(byId('flat'), world),
      () => animate(document.createElement('canvas'), world),
      () => animate(new OffscreenCanvas(0, 10), world),
      () => animate(canvas, world, { obstacles: 'h1,,' }),
      () => animate(canvas, world, { pointer: true }),
      () => animate(canvas, world, { pointer: { radius: -1 } }),
      () => animate(canvas, world, { update: 5 }),
      () => animate(canvas, world, { renderer: 'svg' }),
      () => animate(canvas, world, { renderer: 'webgl', draw() {} }),
      () => animate(new OffscreenCanvas(9, 9), world, { obstacles: 'h1' }),
      () => animate(byId('taken'), world, { obstacles: 'h1' }),
    ]);
    return { messages, left: watchers() + [...world.obstacles].length + !!world.bounds };
  });
  [
    /^TypeError: canvas must be a <canvas> element or an OffscreenCanvas, got null/,
    /^TypeError: world must be/,
    /^RangeError: canvas has no size/,
    /^RangeError: canvas has no size/,
    /^RangeError: canvas has no size/,
    /^TypeError: options.obstacles must be a valid CSS selector, got the string "h1,,"/,
    /^TypeError: options.pointer must be an object/,
    /^RangeError: options.pointer.radius must be 0 or more/,
    /^TypeError: options.update must be a function/,
    /^RangeError: options.renderer must be one of/,
    /^TypeError: options.draw draws in 2D/,
    /^TypeError: options.obstacles needs a <canvas> on a page/,
    /^RangeError: canvas already has a context/,
  ].forEach((pattern, index) => assert.match(messages[index], pattern));
  assert.equal(left, 0);
});
