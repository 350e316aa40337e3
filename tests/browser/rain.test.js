import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { openWithPackage } from './page/open.js';
import { useBrowser } from './support/index.js';

/* global World, shapeOf, boundsOf, probe, takeOverFrames */

const browser = useBrowser();

test('in the rain example, balls fill the cup of a U, stay out of the elements and ride a scroll', async () => {
  const html = await readFile(new URL('../../web/examples/rain.html', import.meta.url), 'utf8');
  const page = await openWithPackage(browser, {
    html: html.replace(/<script.*<\/script>/, ''),
    width: 1000,
    height: 800,
  });
  const [settled, scrolled] = await page.evaluate(async () => {
    const frames = takeOverFrames();
    let seed = 1;
    Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    let world;
    const { step } = World.prototype;
    World.prototype.step = function (seconds) {
      step.call((world = this), seconds);
    };
    // Where WebGL runs on the processor, it would take most of this test's time.
    const canvas = document.querySelector('canvas');
    canvas.getContext('2d');
    await import('/web/examples/rain.js');

    function lookAfter(seconds) {
      for (let frame = 0; frame < 30 * seconds; frame++) frames.advance(1000 / 30);
      const shapes = [...document.querySelectorAll('h1, .card, button')].map((element) => shapeOf(element));
      const { has } = probe(shapes);
      const cup = shapes[0].map(boundsOf).sort((a, b) => a.left - b.left)[2];
      const isInCup = ({ x, y }) => x > cup.left + 10 && x < cup.right - 10 && y > cup.top && y < cup.bottom - 10;
      const balls = [...world.balls];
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
