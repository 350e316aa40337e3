import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { openWithPackage } from './page/open.js';
import { useBrowser } from './support/index.js';

/* global World, shapeOf, boundsOf, probe, takeOverFrames, testFrames, world */

const browser = useBrowser();

/** Runs in the page: starts the example with its frames in the test's hands, and keeps its world as `world`. */
async function start() {
  window.testFrames = takeOverFrames();
  let seed = 1;
  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const { step } = World.prototype;
  World.prototype.step = function (seconds) {
    step.call((window.world = this), seconds);
  };
  // Where WebGL runs on the processor, it would take most of the test's time.
  document.querySelector('canvas').getContext('2d');
  await import('/web/examples/rain.js');
}

async function open(width, height) {
  const html = await readFile(new URL('../../web/examples/rain.html', import.meta.url), 'utf8');
  const page = await openWithPackage(browser, { html: html.replace(/<script.*<\/script>/, ''), width, height });
  await page.evaluate(start);
  return page;
}

test('in the rain example, balls fill the cup of a U, stay out of the elements and ride a scroll', async () => {
  const page = await open(1000, 800);
  const [settled, scrolled] = await page.evaluate(() => {
    function lookAfter(seconds) {
      for (let frame = 0; frame < 30 * seconds; frame++) testFrames.advance(1000 / 30);
      const shapes = [...document.querySelectorAll('h1, .card, button')].map((element) => shapeOf(element));
      const { has } = probe(shapes);
      const cup = shapes[0].map(boundsOf).sort((a, b) => a.left - b.left)[2];
      const isInCup = ({ x, y }) => x > cup.left + 10 && x < cup.right - 10 && y > cup.top && y < cup.bottom - 10;
      const balls = [...world.balls].map(({ x, y }) => ({ x, y: y - scrollY }));
      return {
        inCup: balls.filter(isInCup).length,
        buried: balls.filter(({ x, y }) => has(x, y)).length,
        top: cup.top,
      };
    }
    const settled = lookAfter(3);
    scrollBy(0, 100);
    return [settled, lookAfter(0.5)];
  });
  assert.ok(settled.inCup > 20, JSON.stringify(settled));
  assert.ok(scrolled.top < settled.top - 50 && scrolled.inCup >= 0.8 * settled.inCup, JSON.stringify(scrolled));
  assert.deepEqual([settled.buried, scrolled.buried], [0, 0]);
  assert.deepEqual(await page.errors(), []);
});

test("the rain leaves most of a phone's window clear", async () => {
  const page = await open(360, 640);
  const covered = await page.evaluate(() => {
    for (let frame = 0; frame < 2; frame++) testFrames.advance(1000 / 30);
    return world.balls.radius.reduce((area, radius) => area + Math.PI * radius ** 2, 0) / (innerWidth * innerHeight);
  });
  assert.ok(covered > 0.1 && covered < 0.25, `the balls cover ${covered} of it`);
});
