import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, openWithPackage } from './page/open.js';
import { useBrowser } from './support/index.js';

/* global World, track, animate, gap, shapeOf, probe, byId, run, errorsOf, takeOverFrames */

const browser = useBrowser();
const open = (html) =>
  openWithPackage(browser, { html: `<style>body { margin: 0 } div, svg { position: absolute }</style>${html}` });

const BAR = 'left: 300px; top: 299px; width: 200px; height: 2px';

/** Each is a thin bar that points right from (300, 300), and turns about there by `--turn`. */
const BARS = {
  'about its end': `<div id="it" style="${BAR}; transform-origin: 0 50%; rotate: var(--turn)"></div>`,
  'about its middle': `<div id="it" style="${BAR}; left: 100px; width: 400px; transform: rotate(var(--turn))"></div>`,
  'with its parent': `<div style="left: 300px; top: 300px; rotate: var(--turn)">
    <div id="it" style="left: 100px; top: -1px; width: 100px; height: 2px"></div></div>`,
  'in a drawing': `<svg width="600" height="600"><path id="it" d="M300 299H500L480 301H300Z"
    style="transform-origin: 300px 300px; transform: rotate(var(--turn))" /></svg>`,
};

/** Turns the bar through some angles, one a step, with a ball in its way. */
function sweep(angles, ballAngle, options) {
  const turn = (angle) => document.body.style.setProperty('--turn', `${angle}rad`);
  turn(angles[0]);
  const world = new World();
  const tracker = track(world, '#it', options);
  const ball = world.add({ x: 300 + 150 * Math.cos(ballAngle), y: 300 + 150 * Math.sin(ballAngle), radius: 4 });
  for (const angle of angles.slice(1)) {
    turn(angle);
    world.step(1 / 60);
  }
  const [{ shape, pivot }] = world.obstacles;
  const result = {
    angle: Math.atan2(ball.y - 300, ball.x - 300),
    speed: Math.hypot(ball.vx, ball.vy),
    pivot: { ...pivot },
    shapes: [shape, shapeOf(byId('it'))].map((it) => ({
      ...[0, 600].flatMap((x) => [0, 600].map((y) => gap({ x, y, radius: 0 }, it))),
    })),
  };
  tracker.stop();
  return result;
}

for (const [name, html] of Object.entries(BARS)) {
  test(`a thin bar that turns ${name} sweeps a ball along`, async () => {
    const page = await open(html);
    const carried = await page.evaluate(sweep, [0, 0.3, 0.6], 0.15, {});
    assert.ok(carried.angle > 0.6 && carried.angle < 0.7 && carried.speed < 1, JSON.stringify(carried));
    assertClose(carried.pivot, { x: 300, y: 300 }, 0.5);
    assertClose(...carried.shapes, 0.05);

    // 0.3 rad a step is 2,700 px/s where the ball is.
    const hit = await page.evaluate(sweep, [0, 0.3], 0.15, { carry: false, restitution: 0 });
    assert.ok(hit.angle > 0.3 && Math.abs(hit.speed - 2700) < 300, JSON.stringify(hit));
    assertClose(...hit.shapes, 0.05);
  });
}

test('a turn takes the shortest way round', async () => {
  const page = await open(BARS['about its end']);
  for (const sign of [1, -1]) {
    const angles = [2.9 * sign, -2.9 * sign];
    assertClose({ angle: (await page.evaluate(sweep, angles, 3.1, {})).angle }, { angle: -2.86 * sign }, 0.03);
    assertClose({ angle: (await page.evaluate(sweep, angles, 1, {})).angle }, { angle: 1 }, 1e-9);
  }
});

test('scaling, skewing and mirroring sweep nothing', async () => {
  const page = await open(`<div id="it" style="${BAR}; transform-origin: 0 50%"></div>`);
  const moved = await page.evaluate(() =>
    ['scaleX(-1)', 'scaleX(2)', 'skewY(50deg)', 'rotate(1rad) scaleY(-1)'].filter((transform) => {
      byId('it').style.transform = '';
      const world = new World();
      const tracker = track(world, '#it');
      const ball = world.add({ x: 440, y: 350, radius: 4 });
      byId('it').style.transform = transform;
      world.step(1 / 60);
      tracker.stop();
      return ball.x !== 440 || ball.y !== 350;
    }),
  );
  assert.deepEqual(moved, []);
});

test('without carry, a move hits balls and leaves a heap behind', async () => {
  const page = await open('<div id="it" style="left: 100px; top: 300px; width: 200px; height: 40px"></div>');
  const seen = await page.evaluate(() => {
    const world = new World({ gravity: { x: 0, y: 1000 }, restitution: 0 });
    track(world, '#it', { carry: false });
    const onTop = world.add({ x: 200, y: 295, radius: 5 });
    run(world, 1);
    const ahead = world.add({ x: 306, y: 320, radius: 5 });
    byId('it').style.left = '105px';
    world.step(1 / 60);
    return { x: onTop.x, vx: ahead.vx };
  });
  assertClose(seen, { x: 200, vx: 300 }, 1);
});

/** A script for each step, in which `it` is the drum, and the options that it is tracked with. */
const DRUMS = {
  turns: ['it.style.rotate = `${step / 7}rad`', {}],
  'turns without carry': ['it.style.rotate = `${step / 7}rad`', { carry: false }],
  'turns, jumps and is replaced': [
    `it.style.rotate = step / 7 + 'rad'; it.style.top = step % 90 < 45 ? '200px' : '700px';
    if (step % 15 === 0) it.replaceWith(it.cloneNode())`,
    {},
  ],
  'shrinks as it turns': ["it.style.rotate = step / 7 + 'rad'; if (step === 100) it.style.height = '120px'", {}],
  'turns without carry, as a polygon': [
    "it.style.rotate = step / 7 + 'rad'; it.style.clipPath = 'polygon(0 0, 100% 0, 100% 100%, 10% 100%)'",
    { carry: false },
  ],
};

for (const [name, [script, options]] of Object.entries(DRUMS)) {
  test(`a hollow element keeps its balls as it ${name}`, async () => {
    const page = await open('<div id="it" style="left: 200px; top: 200px; width: 200px; height: 200px"></div>');
    const escaped = await page.evaluate(
      (script, options) => {
        const play = (step) => new Function('it', 'step', script)(byId('it'), step);
        play(0);
        const world = new World({ gravity: { x: 0, y: 1000 }, friction: 0.5 });
        track(world, '#it', { hollow: true, ...options });
        for (let i = 0; i < 60; i++) world.add({ x: 250 + 10 * (i % 10), y: 270 + i, radius: 4 });
        for (let step = 1; step <= 200; step++) {
          play(step);
          world.step(1 / 60);
        }
        const { has } = probe(shapeOf(byId('it')));
        return [...world.balls].filter(({ x, y }) => !has(x, y)).length;
      },
      script,
      options,
    );
    assert.equal(escaped, 0);
  });
}

test('hollow and carry are checked, and motion options are not read', async () => {
  const page = await open(BARS['about its end']);
  const { messages, obstacles } = await page.evaluate(() => {
    const world = new World();
    const bad = [{ hollow: 1 }, { carry: 'no' }, { hollow: true, sensor: true }];
    const messages = errorsOf(bad.map((options) => () => track(world, '#it', options)));
    track(world, '#it', { hollow: true, vx: 5, vy: 'fast', angularVelocity: 1, pivot: { x: 0, y: 0 } });
    const obstacles = [...world.obstacles].map((it) => [it.hollow, it.vx, it.vy, it.angularVelocity, it.pivot.x]);
    return { messages, obstacles };
  });
  assert.match(messages[0], /^TypeError: options.hollow must be/);
  assert.match(messages[1], /^TypeError: options.carry must be/);
  assert.match(messages[2], /^RangeError: options.hollow and options.sensor/);
  assert.deepEqual(obstacles, [[true, 0, 0, 0, 400]]);
});

test('debug outlines leave out open walls', async () => {
  const page = await open('<canvas id="canvas" width="100" height="100"></canvas>');
  const drawn = await page.evaluate(() => {
    const frames = takeOverFrames();
    const world = new World({ bounds: { x: 10, y: 10, width: 80, height: 80 } });
    animate(byId('canvas'), world, { debug: true, renderer: '2d' });
    const context = byId('canvas').getContext('2d');
    const middles = { top: [50, 10], right: [90, 50], bottom: [50, 90], left: [10, 50] };
    return [{}, { top: false }, { left: false, bottom: false }].map((walls) => {
      world.walls = { top: true, right: true, bottom: true, left: true, ...walls };
      for (let frame = 0; frame < 2; frame++) frames.advance(16);
      return Object.keys(middles)
        .filter((side) => context.getImageData(...middles[side], 1, 1).data[3])
        .join();
    });
  });
  assert.deepEqual(drawn, ['top,right,bottom,left', 'right,bottom,left', 'top,right']);
});

test('an icon that only turns is not measured again', async () => {
  const page = await open(`<svg id="icon" width="200" height="200" viewBox="0 0 24 24" style="margin: 60px">
    <path id="it" d="M4 20C4 4 20 4 20 12" fill="none" stroke="#000" stroke-width="2" /></svg>`);
  const [angle, isRight] = await page.evaluate(() => {
    const world = new World();
    track(world, '#it');
    for (let step = 1; step <= 10; step++) {
      byId('icon').style.rotate = `${step / 10}rad`;
      run(world, 1 / 60);
    }
    const [[{ angle, shape }], fresh] = [world.obstacles, probe(shapeOf(byId('it')))];
    const { has } = probe(shape);
    const points = Array.from({ length: 5000 }, (_, index) => [(index * 37.3) % 320, index / 16]);
    return [angle, points.every((point) => has(...point) === fresh.has(...point) || fresh.isNear(...point, 0.3))];
  });
  // A new shape would have reset the angle.
  assert.ok(Math.abs(angle - 1) < 1e-3 && isRight, `${angle}`);
});
