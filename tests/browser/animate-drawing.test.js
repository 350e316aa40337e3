import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, openWithPackage } from './page/open.js';
import { can, useBrowser } from './support/index.js';
import { until } from './support/until.js';

/* global World, animate, byId, world, player */

const browser = useBrowser();
const pixelRatio = can.pixelRatio ? 2 : 1;
const CANVAS = '<canvas id="canvas" style="position: fixed; left: 0; top: 0; width: 300px; height: 200px"></canvas>';
const open = (html = '') => openWithPackage(browser, { html: CANVAS + html, width: 400, height: 300, pixelRatio });

const [WHITE, RED, GREEN, BLUE] = [
  [255, 255, 255],
  [255, 0, 0],
  [0, 128, 0],
  [59, 130, 246],
];
const hasWebGl = () => !!document.createElement('canvas').getContext('webgl2');

/** Waits until the screen shows each `[x, y, colour]`, in CSS pixels. */
async function expectOnScreen(page, ...spots) {
  const matches = ({ at }) =>
    spots.every(([x, y, color]) =>
      color.every((value, channel) => Math.abs(at(x * pixelRatio, y * pixelRatio)[channel] - value) < 4),
    );
  await page.frames(3);
  await until(async () => matches(await page.screenshot()), `the screen to show ${JSON.stringify(spots)}`, 20_000);
}

function startWithRedBall(options) {
  window.world = new World();
  world.add({ x: 50, y: 60, radius: 20, color: 'red' });
  window.player = animate(byId('canvas'), world, options);
}

for (const renderer of ['2d', 'webgl']) {
  const drawingTest = (name, html, body) =>
    test(`${renderer}: ${name}`, async (context) => {
      const page = await open(html);
      if (renderer === 'webgl' && !(await page.evaluate(hasWebGl))) return context.skip('this browser has no WebGL2');
      await body(page);
      assert.deepEqual(await page.errors(), []);
    });

  drawingTest('balls have their place, size and colour, and follow changes', '', async (page) => {
    await page.evaluate(startWithRedBall, { renderer });
    await page.evaluate(() => {
      [undefined, 'rgb(0 0 0 / 50%)', 'not a colour', 'oklab(0 0 0)'].forEach((color, index) => {
        world.add({ x: 110 + 50 * index, y: 150, radius: 15, color });
      });
    });
    const edge = [
      [68.9, 60, RED],
      [71, 60, WHITE],
      [50, 41, RED],
      [50, 38.9, WHITE],
      [66, 76, WHITE],
    ];
    const others = [
      [110, 150, BLUE],
      [160, 150, [127, 127, 127]],
      [210, 150, BLUE],
      [260, 150, [0, 0, 0]],
    ];
    await expectOnScreen(page, ...edge, ...others);
    await page.evaluate(() => {
      world.balls.at(1).color = 'green';
      world.balls.at(0).remove();
    });
    await expectOnScreen(page, [50, 60, WHITE], [110, 150, GREEN], [260, 150, [0, 0, 0]]);
  });

  drawingTest(
    'colours resolve as CSS does on the canvas, and follow the theme while paused',
    '<style>:root { --accent: red; color: green; color-scheme: light; background: white } .dark { --accent: green; color: red; color-scheme: dark }</style>',
    async (page) => {
      await page.evaluate((renderer) => {
        const world = new World();
        ['var(--accent)', 'currentColor', 'light-dark(red, green)'].forEach((color, index) =>
          world.add({ x: 50 + 60 * index, y: 50, radius: 20, color }),
        );
        world.addRigidBody(
          { x: 30, y: 100, width: 40, height: 40 },
          { color: 'color-mix(in srgb, var(--accent) 100%, blue)' },
        );
        animate(byId('canvas'), world, { renderer }).pause();
      }, renderer);
      await expectOnScreen(page, [50, 50, RED], [110, 50, GREEN], [170, 50, RED], [50, 120, RED]);
      await page.evaluate(() => void (document.documentElement.className = 'dark'));
      await expectOnScreen(page, [50, 50, GREEN], [110, 50, RED], [170, 50, GREEN], [50, 120, GREEN]);
    },
  );

  drawingTest('an SVG of any size is drawn, and sharply', '', async (page) => {
    await page.evaluate(async (renderer) => {
      const world = new World();
      for (const [index, size] of ['', 'width="20000" height="20000"', 'width="4" height="4"'].entries()) {
        const image = new Image();
        image.src = `data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2" ${size}><path d="M0 0h2v2H0" fill="green"/><path d="M0 0h1v2H0" fill="red"/></svg>`;
        await new Promise((resolve) => (image.onload = resolve));
        world.addRigidBody({ x: 100 * index, y: 10, width: 90, height: 90 }, { image });
      }
      animate(byId('canvas'), world, { renderer }).pause();
    }, renderer);
    await expectOnScreen(
      page,
      ...[45, 145, 245].flatMap((x) => [
        [x - 3, 50, RED],
        [x + 3, 50, GREEN],
      ]),
    );
  });

  drawingTest(
    'a paused picture stays on its obstacles when the layout shifts, and when the page scrolls',
    '<div id="gap"></div><div id="card" style="margin: 100px 0 2000px; width: 200px; height: 40px"></div>',
    async (page) => {
      await page.evaluate(async (renderer) => {
        const world = new World({ gravity: { x: 0, y: 1000 } });
        world.add({ x: 50, y: 90, radius: 10, color: 'red' });
        const player = animate(byId('canvas'), world, { renderer, space: 'page', obstacles: '#card' });
        await window.nextFrames(10);
        player.pause();
      }, renderer);
      await expectOnScreen(page, [50, 90, RED]);
      await page.evaluate(() => void (byId('gap').style.height = '60px'));
      await expectOnScreen(page, [50, 90, WHITE], [50, 150, RED]);
      await page.evaluate(() => scrollTo(0, 100));
      await expectOnScreen(page, [50, 150, WHITE], [50, 50, RED]);
    },
  );

  drawingTest('obstacles and joints with a colour are drawn, and the camera shows another part', '', async (page) => {
    await page.evaluate((renderer) => {
      window.world = new World();
      world.addObstacle({ x: -5000, y: 150, width: 10_000, height: 900 }, { color: 'green' });
      world.addObstacle({ x: 200, y: 20, width: 80, height: 20 }, { color: 'red' }).turnBy(Math.PI / 2);
      world.addObstacle({ x: 130, y: 30, radius: 20 });
      const ring = [
        [-40, -40],
        [40, -40],
        [40, 40],
        [-40, 40],
      ];
      const body = world.addRigidBody({ x: 50, y: 60, points: ring, holes: [ring.map(([x, y]) => [x / 2, y / 2])] });
      world.addHinge(body, null, { at: { x: 150, y: 60 }, color: 'red' });
      window.player = animate(byId('canvas'), world, { renderer, bounds: false });
      player.pause();
    }, renderer);
    await expectOnScreen(
      page,
      [9, 170, GREEN],
      [240, 60, RED],
      [210, 30, WHITE],
      [130, 30, WHITE],
      [20, 60, BLUE],
      [50, 50, WHITE],
    );
    await page.evaluate(() => void (player.camera = { x: 100, y: 45, zoom: 4 }));
    await expectOnScreen(page, [60, 60, RED], [60, 70, WHITE]);
    await page.evaluate(() => Object.assign(player.camera, { x: 4900, y: 100, zoom: 2 }) && 0);
    await expectOnScreen(page, [190, 105, GREEN], [190, 95, WHITE], [210, 105, WHITE]);
  });

  drawingTest('stop clears the canvas, and a second start draws again', '', async (page) => {
    await page.evaluate(startWithRedBall, { renderer });
    await expectOnScreen(page, [50, 60, RED]);
    await page.evaluate(() => player.stop());
    await expectOnScreen(page, [50, 60, WHITE]);
    await page.evaluate(() => {
      animate(byId('canvas'), world).stop();
      animate(byId('canvas'), world).pause();
    });
    await expectOnScreen(page, [50, 60, RED]);
  });

  drawingTest('rigid bodies, springs and images are drawn, and images turn', '', async (page) => {
    await page.evaluate(async (renderer) => {
      // Red on the left, green at the top right, and clear below that.
      const image = Object.assign(document.createElement('canvas'), { width: 64, height: 64 });
      const context = image.getContext('2d');
      Object.assign(context, { fillStyle: 'red' }).fillRect(0, 0, 32, 64);
      Object.assign(context, { fillStyle: 'green' }).fillRect(32, 0, 32, 32);
      const late = new Image();
      window.world = new World();
      const ball = world.add({ x: 40, y: 40, radius: 30 }, { image });
      world.add({ x: 120, y: 40, radius: 30 }, { image: await createImageBitmap(image), angle: Math.PI / 2 });
      world.add({ x: 200, y: 40, radius: 30 }, { image: late });
      world.addRigidBody({ x: 110, y: 130, width: 80, height: 40, angle: Math.PI / 2 }, { image });
      world.addRigidBody({ x: 210, y: 130, width: 80, height: 40, cornerRadius: 20 }, { color: 'green' });
      world.addSpring(ball, world.add({ x: 40, y: 180, radius: 5 }));
      animate(byId('canvas'), world, { renderer }).pause();
      await window.nextFrames(3);
      late.src = image.toDataURL();
    }, renderer);
    const balls = [25, 185].flatMap((x) => [
      [x, 25, RED],
      [x + 30, 25, GREEN],
      [x + 30, 55, WHITE],
    ]);
    const turned = [
      [120, 25, RED],
      [135, 55, GREEN],
      [105, 55, WHITE],
      [150, 115, RED],
      [160, 185, GREEN],
      [140, 185, WHITE],
    ];
    await expectOnScreen(page, ...balls, ...turned, [212, 150, GREEN], [213, 133, WHITE], [45, 120, WHITE]);
    assert.ok((await page.screenshot()).at(40 * pixelRatio, 120 * pixelRatio)[0] < 220, 'the spring');
  });

  const card = '<div style="position: fixed; left: 100px; top: 20px; width: 80px; height: 40px"></div>';
  drawingTest('debug outlines every kind of obstacle', card, async (page) => {
    await page.evaluate(startWithRedBall, { renderer, debug: true, obstacles: 'div' });
    await page.evaluate(() => {
      world.addObstacle([
        { x: 230, y: 40, r: 20 },
        { x: 40, y: 150, radiusX: 30, radiusY: 10, angle: Math.PI / 2 },
        { x1: 90, y1: 120, x2: 130, y2: 120, radius: 10 },
        { x1: 90, y1: 180, x2: 130, y2: 180 },
        {
          x: 160,
          y: 100,
          points: [
            [0, 0],
            [40, 0],
            [0, 40],
          ],
        },
        { x: 280, y: 100, width: -60, height: 80, cornerRadius: [30, 0, 0, 0] },
      ]);
    });
    await page.frames(5);
    const { at } = await page.screenshot();
    const isOutline = ([x, y]) => at(x * pixelRatio, y * pixelRatio)[1] < 130;
    const on = [
      [140, 20],
      [180, 40],
      [250, 40],
      [40, 180],
      [110, 110],
      [110, 180],
      [179.5, 120],
      [220, 101],
      [0, 100],
    ];
    const off = [
      [140, 40],
      [230, 40],
      [70, 150],
      [110, 120],
      [170, 110],
      [280, 101],
    ];
    assert.deepEqual(
      on.filter((spot) => !isOutline(spot)),
      [],
    );
    assert.deepEqual(off.filter(isOutline), []);
  });
}

test('auto is WebGL2 where there is one, and 2D where there is not', async () => {
  const page = await open();
  await page.evaluate(startWithRedBall);
  assert.equal(await page.evaluate(() => !byId('canvas').getContext('2d')), await page.evaluate(hasWebGl));
  await page.evaluate(() => {
    player.stop();
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return kind === 'webgl2' ? null : getContext.call(this, kind, options);
    };
    byId('canvas').replaceWith(byId('canvas').cloneNode());
  });
  await page.evaluate(startWithRedBall);
  await expectOnScreen(page, [50, 60, RED]);
});

test('drawing comes back after a lost context, playing or paused', async (context) => {
  const page = await open();
  if (!(await page.evaluate(hasWebGl))) return context.skip('this browser has no WebGL2');
  await page.evaluate(startWithRedBall);
  for (const [action, x] of [
    ['play', 150],
    ['pause', 250],
  ]) {
    await page.evaluate(
      async (action, x) => {
        const canvas = byId('canvas');
        const extension = (window.loser ??= canvas.getContext('webgl2').getExtension('WEBGL_lose_context'));
        player[action]();
        await new Promise((resolve) => (canvas.addEventListener('webglcontextlost', resolve), extension.loseContext()));
        world.balls.at(0).x = x;
        await window.nextFrames(3);
        extension.restoreContext();
      },
      action,
      x,
    );
    await expectOnScreen(page, [x, 60, RED], [50, 60, WHITE]);
  }
});

test('draw gets a cleared context in CSS pixels, whatever it did last time', async () => {
  const page = await open();
  await page.evaluate(() => {
    window.world = new World();
    world.add({ x: 50, y: 60, radius: 20 });
    animate(byId('canvas'), world, {
      draw(context, { balls }) {
        context.translate(balls.x[0], balls.y[0]);
        context.fillStyle = 'green';
        context.fillRect(-20, -20, 40, 40);
      },
    });
  });
  await expectOnScreen(page, [68, 78, GREEN], [72, 78, WHITE], [50, 60, GREEN]);
  await page.evaluate(() => void (world.balls.at(0).x = 200));
  await expectOnScreen(page, [200, 60, GREEN], [50, 60, WHITE]);
});

for (const renderer of ['auto', '2d']) {
  test(`it runs on an OffscreenCanvas in a worker (${renderer})`, async () => {
    browser.route(
      '/worker.js',
      `import { World } from '/dist/esm/index.js';
      import { animate } from '/dist/esm/canvas.js';
      onmessage = ({ data: { canvas, renderer } }) => {
        const world = new World({ gravity: { x: 0, y: 3000 }, restitution: 0 });
        world.add({ x: 50, y: 30, radius: 20, color: 'red' });
        world.on('enter', () => postMessage({ ...world.bounds }));
        animate(canvas, world, { renderer });
        canvas.height = 200;
      };`,
    );
    const page = await open();
    const bounds = await page.evaluate((renderer) => {
      const canvas = byId('canvas').transferControlToOffscreen();
      const worker = (window.worker = new Worker('/worker.js', { type: 'module' }));
      worker.postMessage({ canvas, renderer }, [canvas]);
      return new Promise((resolve, reject) => {
        Object.assign(worker, { onmessage: ({ data }) => resolve(data), onerror: ({ message }) => reject(message) });
      });
    }, renderer);
    assertClose(bounds, { x: 0, y: 0, width: 300, height: 200 }, 0);
    await expectOnScreen(page, [50, 180, RED], [50, 30, WHITE]);
  });
}
