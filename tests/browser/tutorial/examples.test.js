// Plays with the examples.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { can } from '../support/index.js';
import { until } from '../support/until.js';
import { useSite } from './site.js';

const site = useSite();

/** An example keeps its world to itself, so this takes it, as `window.world`, from the next step. */
async function catchWorld() {
  const { prototype } = (await import('circlide')).World;
  const { step } = prototype;
  prototype.step = function (seconds) {
    window.world = this;
    window.beforeStep?.();
    step.call(this, seconds);
  };
}

async function open(name, options) {
  const page = await site.open(`examples/${name}.html`, { width: 800, height: 600, ...options });
  await page.evaluate(catchWorld);
  return page;
}

test('particles link to just their neighbours, and keep out of each other and of the letters', async () => {
  const page = await open('particles');
  await page.waitFor(() => !!window.world);
  await page.frames(60);
  // Not with the mouse, which would press particles together on its way to the button.
  await page.evaluate(() => document.querySelector('#pause').click());
  await page.frames(2);
  const { balls, links, inLetters } = await page.evaluate(async () => {
    const { gap } = await import('circlide');
    const { shapeOf } = await import('circlide/dom');
    const letters = shapeOf(document.querySelector('h1'), { fit: 'glyphs' });
    const balls = [...window.world.balls].map(({ x, y, radius }) => ({ x, y, radius }));
    const inLetters = balls.filter((ball) => gap(ball, letters) < -ball.radius).length;
    return { balls, inLetters, links: document.querySelector('#links').textContent };
  });
  const gaps = balls.flatMap((a, i) =>
    balls.slice(0, i).map((b) => Math.hypot(a.x - b.x, a.y - b.y) - a.radius - b.radius),
  );
  assert.ok(balls.length > 100);
  assert.equal(links, `${gaps.filter((gap) => gap < 55).length} links`);
  assert.ok(Math.min(...gaps) > -2);
  assert.equal(inLetters, 0);
  assert.deepEqual(await page.errors(), []);
});

test('the pointer clears a space among the particles', async () => {
  const page = await open('particles');
  await page.waitFor(() => !!window.world);
  await page.evaluate(() => void Object.assign(window.world.balls.at(0), { x: 410, y: 480, vx: 0, vy: 0 }));
  await page.mouse.move(400, 480);
  await page.waitFor(() => [...window.world.balls].every(({ x, y }) => Math.hypot(x - 400, y - 480) > 49));
});

test('with reduced motion the particles wait to be played', { skip: !can.media }, async () => {
  const page = await open('particles', { media: { reducedMotion: 'reduce' } });
  await page.frames(5);
  assert.deepEqual(await page.evaluate(() => [!!window.world, document.querySelector('#pause').textContent]), [
    false,
    'Play',
  ]);
  await page.click('#pause');
  await page.waitFor(() => !!window.world);
});

/** Starts the game, and from then on holds one rock at `window.rockAt`, if that is set, and removes the others. */
async function startGame(start, options) {
  const page = await open('game', options);
  await page.evaluate(() => {
    let held;
    window.beforeStep = () => {
      for (const ball of window.world.balls) if (ball.layer === 'rock' && ball !== held) ball.remove();
      if (!window.rockAt) return;
      held ??= window.world.add({ ...window.rockAt, radius: 20, layer: 'rock', color: 'red' });
      if (held.alive) Object.assign(held, window.rockAt, { vx: 0, vy: 0 });
      else held = window.rockAt = undefined;
    };
  });
  await start(page);
  await page.waitFor(() => !!window.world);
  return page;
}

async function placeRock(page, x, y) {
  await page.evaluate((x, y) => void (window.rockAt = { x, y }), x, y);
  await page.frames(3);
}
const scoreIs = (score) => document.querySelector('#score').textContent === String(score);
const clickStart = (page) => page.click('button');

test('a click shoots a rock, a rock ends the game, and it starts again from 0', async () => {
  const page = await startGame(clickStart);
  await placeRock(page, 400, 60);
  await page.mouse.click(400, 100);
  await page.waitFor(scoreIs, 1);
  await page.waitFor(() => !window.rockAt);
  await placeRock(page, 410, 300);
  await page.waitFor(() => document.querySelector('#menu:not([hidden]) h1')?.textContent === 'Game over');
  await page.evaluate(() => void (window.rockAt = undefined));
  await page.waitFor(() => !document.querySelector('button').disabled);
  await clickStart(page);
  await page.waitFor(scoreIs, 0);
  await page.frames(5);
  assert.equal(await page.evaluate(() => document.querySelector('#menu').hidden), true);
  assert.deepEqual(await page.errors(), []);
});

test('a fast shot bounces off a thin wall, and not through it', async () => {
  const page = await startGame(clickStart);
  await page.evaluate(() => {
    window.world.on('enter', 'shot', 'default', () => (window.bounced = true));
  });
  // The wall is at (620, 465), and the rock is straight behind it.
  await placeRock(page, 700, 525);
  await page.mouse.click(620, 465);
  await page.waitFor(() => window.bounced && [...window.world.balls].every(({ layer }) => layer !== 'shot'));
  assert.equal(await page.evaluate(scoreIs, 0), true);
});

test('the game can be played with only the keyboard', async () => {
  const page = await startGame(async (page) => {
    await page.evaluate(() => document.querySelector('button').focus());
    await page.keyboard.press('Enter');
  });
  await placeRock(page, 700, 300);
  await page.keyboard.press(' ');
  await page.waitFor(scoreIs, 1);

  await page.evaluate(() => {
    const { add } = window.world;
    window.world.add = (ball) => (ball.layer === 'shot' && (window.shot = ball), add.call(window.world, ball));
  });
  await page.keyboard.down('ArrowRight');
  await page.frames(3);
  await page.keyboard.up('ArrowRight');
  await page.keyboard.press(' ');
  assert.notEqual(await page.evaluate(() => window.shot.vy), 0);
});

test('a tap shoots', { skip: !can.touch }, async () => {
  const page = await startGame(clickStart, { width: 360, touch: true });
  await placeRock(page, 180, 60);
  await page.touch.start(180, 100);
  await page.touch.end();
  await page.waitFor(scoreIs, 1);
});

test('a shot can land neither on "Play again" nor on the links', async () => {
  const page = await startGame(clickStart);
  assert.equal(await page.evaluate(() => document.elementFromPoint(740, 570).localName), 'canvas');
  const isOver = await page.evaluate(async () => {
    window.rockAt = { x: 410, y: 300 };
    const [menu, button] = document.querySelectorAll('#menu, button');
    while (menu.hidden) await new Promise(requestAnimationFrame);
    for (let shot = 0; shot < 8; shot++) {
      menu.dispatchEvent(new PointerEvent('pointerdown', { bubbles: true }));
      button.click();
      await new Promise((resolve) => setTimeout(resolve, 150));
    }
    return !menu.hidden;
  });
  assert.ok(isOver);
});

const stepsDuring = async (frames) => {
  let steps = 0;
  window.beforeStep = () => steps++;
  while (frames-- > 0) await new Promise(requestAnimationFrame);
  return steps;
};

for (const name of ['car', 'fruit', 'letters', 'particles', 'pinball', 'rain', 'stickers', 'tags', 'word']) {
  test(`the button of ${name} says whether it plays`, async () => {
    const page = await open(name, { width: 400, height: 800 });
    const expectState = async (label) => {
      await page.waitFor((label) => document.querySelector('#pause').textContent === label, label);
      // Letters and pictures start once they are traced, and a paused scene may step to follow the page.
      await until(
        async () => (await page.evaluate(stepsDuring, 4)) > 0 === (label === 'Pause'),
        `steps to suit ${label}`,
      );
    };
    await expectState('Pause');
    if (can.media) await page.emulateMedia({ reducedMotion: 'reduce' });
    else await page.click('#pause');
    await expectState('Play');
    for (const label of ['Pause', 'Play']) {
      await page.click('#pause');
      await expectState(label);
    }
    assert.deepEqual(await page.errors(), []);
  });
}

for (const name of ['particles', 'rain', 'word']) {
  test(`${name} adapts to a phone`, async () => {
    const page = await open(name, { width: 1200 });
    await page.setViewport({ width: 360, height: 640 });
    await page.waitFor(() => {
      const { x, radius } = window.world?.balls ?? {};
      const covered = radius?.reduce((area, radius) => area + Math.PI * radius ** 2, 0) / (360 * 640);
      return covered < 0.15 && x.filter((x) => x > 340).length < x.length / 8;
    });
  });
}

test('two fruits of a kind merge, and the game is the same after a reload', async () => {
  const page = await open('fruit', { height: 700 });
  await page.evaluate(() => void (Math.random = () => 0.5));
  const fruits = () => [...window.world.balls].map(({ x, y, image, data }) => [x, y, !!image, data.size]);
  for (let count = 0; count < 3; count++) {
    await page.mouse.click(400, 300);
    await page.waitFor(() => window.world?.balls.y.filter((y) => y < 400).length === 1 && window.world.resting);
  }
  await page.waitFor(() => document.querySelector('h1').textContent !== 'Score 0');
  const [before, score] = [
    await page.evaluate(fruits),
    await page.evaluate("document.querySelector('h1').textContent"),
  ];
  await page.goto(await page.evaluate('location.href'));
  await page.waitFor((score) => document.querySelector('h1')?.textContent === score, score);
  await page.evaluate(catchWorld);
  await page.waitFor(() => !!window.world);
  assert.deepEqual(await page.evaluate(fruits), before);
});

test('a flipper sends the pinball up the table', async () => {
  const page = await open('pinball');
  await page.waitFor(() => !!window.world);
  await page.evaluate(() => {
    window.beforeStep = () => {
      Object.assign(window.world.balls.at(0), { x: 143, y: 513, vx: 0, vy: 0 });
      if ([...window.world.obstacles].some(({ angle }) => angle))
        window.beforeStep = () => (window.flew ||= window.world.balls.y[0] < 330);
    };
  });
  await page.keyboard.down('ArrowLeft');
  await page.waitFor(() => window.flew);
});

test('particles flee the pointer, and spring back into their word', async () => {
  const page = await open('word');
  const isAtHome = () =>
    window.world && [...window.world.springs].every(({ a, target }) => Math.hypot(a.x - target.x, a.y - target.y) < 1);
  await page.waitFor(isAtHome);
  await page.mouse.move(400, 300);
  await page.waitFor(() =>
    [...window.world.balls].every(({ x, y }) => Math.hypot(x - 400, y - 300) > 30 || (x === 400 && y === 300)),
  );
  await page.mouse.move(400, 590);
  await page.waitFor(isAtHome);
});

const titleIs = (pattern) => RegExp(pattern).test(document.querySelector('h1')?.textContent);

test('pinball ends after three balls, and starts again from 0', async () => {
  const page = await open('pinball');
  await page.waitFor(() => !!window.world);
  await page.evaluate(() => void Object.assign(window.world.balls.at(0), { x: 180, y: 225, vx: 0, vy: 200 }));
  await page.waitFor(titleIs, 'Score [1-9]');
  await page.evaluate(() => void (window.beforeStep = () => (window.world.balls.at(0).y = 701)));
  await page.waitFor(titleIs, 'Game over: [1-9]');
  await page.evaluate(() => delete window.beforeStep);
  await page.frames(5);
  assert.ok(await page.evaluate(() => window.world.balls.y[0] >= 700));
  await page.click('#restart');
  await page.waitFor(titleIs, 'Score 0 · ball 1');
});

test('the fruit game takes keys, and a loss is final, also after a reload and whatever another tab saved', async () => {
  const page = await open('fruit');
  await page.waitFor(() => !!window.world);
  const count = () => window.world.balls.count;
  await page.keyboard.press(' ');
  assert.equal(await page.evaluate(count), 2);
  await page.evaluate(
    () => void window.world.add({ x: 30, y: 60, radius: 14, data: { size: 7 } }, { gravityScale: 0 }),
  );
  await page.waitFor(titleIs, 'Game over');
  await page.evaluate(() => {
    [...window.world.balls].find(({ data }) => data.size === 7).remove();
    localStorage.setItem('fruit', 'the game of another tab');
  });
  await page.goto(await page.evaluate('location.href'));
  await page.waitFor(titleIs, 'Game over');
  await page.evaluate(catchWorld);
  await page.waitFor(() => !!window.world);
  await page.keyboard.press(' ');
  assert.equal(await page.evaluate(count), 2);
  assert.equal(await page.evaluate(() => localStorage.getItem('fruit')), 'the game of another tab');
  await page.click('#restart');
  await page.waitFor(titleIs, 'Score 0');
});

test('the rain stays with the page as it scrolls', async () => {
  const page = await open('rain');
  await page.waitFor(() => !!window.world);
  const tops = () => [...window.world.obstacles].map(({ shape }) => JSON.stringify(shape));
  const before = await page.evaluate(tops);
  await page.evaluate(() => scrollTo(0, 200));
  await page.frames(4);
  assert.deepEqual(await page.evaluate(tops), before);
});

test('the letters fall and go back', async () => {
  const page = await open('letters');
  await page.waitFor(() => window.world && [...window.world.rigidBodies].some(({ y }) => y > 450));
  await page.click('#back');
  await page.waitFor(() => document.querySelector('#pause').textContent === 'Play');
  const strays = () => {
    const line = document.querySelector('h1').getBoundingClientRect();
    return [...window.world.rigidBodies].filter(({ element }) => element.getBoundingClientRect().top > line.bottom)
      .length;
  };
  assert.equal(await page.evaluate(strays), 0);
});

test('the car drives, and the camera keeps it in the picture', async () => {
  const page = await open('car');
  await page.keyboard.down('ArrowRight');
  await page.waitFor(titleIs, '^[2-9]\\d m');
  await page.keyboard.up('ArrowRight');
  await page.evaluate(() => document.querySelector('#pause').click());
  await page.frames(2);
  assert.deepEqual([...(await page.screenshot()).at(280, 355)].slice(0, 3), [0xef, 0x47, 0x6a]);
});

for (const [name, selector] of Object.entries({
  beeswarm: 'svg',
  fruit: 'canvas, p',
  game: '#menu',
  letters: 'main',
  pinball: 'canvas, p',
  rain: 'h1, .card',
  stickers: 'main',
  tags: '.hero',
})) {
  test(`${name} fits a phone that is held sideways`, async () => {
    const page = await open(name, { width: 740, height: 340 });
    const isOut = (selector) =>
      [...document.querySelectorAll(selector)].some((it) => it.getBoundingClientRect().bottom > innerHeight);
    assert.equal(await page.evaluate(isOut, selector), false);
  });
}
