import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { openBox, start } from './page/dropping.js';
import { CUP, RING, svgUrl } from './page/pictures.js';
import { useBrowser } from './support/index.js';

/* global World, all, attach, byId, clock, errorsOf, gap, player, playFor, shapeOf */

const browser = useBrowser();
const SQUARE = '<path d="M0 0h100v100H0z"/>';
const image = (content, attributes = '') => `<img src="${svgUrl(content)}" width="100" height="100" ${attributes}>`;
const [CUP_AREA, RING_AREA] = [90 * 80 - 60 * 65, Math.PI * (46 ** 2 - 30 ** 2)];

async function open(...args) {
  const page = await openBox(browser, ...args);
  await page.waitFor(() => [...document.images].every(({ complete }) => complete));
  return page;
}

const assertAreas = (actual, expected) =>
  expected.forEach((area, index) =>
    assert.ok(Math.abs(actual[index] / area - 1) < 0.03, `${actual} should be ${expected}`),
  );

test('a picture with clear parts falls as it looks, and any other as its box', async () => {
  const page = await open(
    [
      image(CUP),
      `<a href="#">${image(RING)}</a>`,
      `<svg width="100" height="100">${CUP}</svg>`,
      image(SQUARE),
      image(SQUARE, 'style="border-radius: 50%"'),
      image(CUP, 'style="background: gold"'),
      image(CUP, 'data-circlide-fit="box"'),
      '<canvas width="100" height="100"></canvas>',
    ].join(''),
    'width: 600px',
  );
  await page.evaluate(start);
  const bodies = await page.evaluate(() => (playFor(clock, 0.5), all('#box > *').map(player.bodyOf)));
  assertAreas(
    bodies.map(({ mass }) => mass),
    [CUP_AREA, RING_AREA, CUP_AREA, 1e4, Math.PI * 2500, 1e4, 1e4, 1e4],
  );
  assert.equal(bodies[4].kind, 'ball');
  assert.deepEqual(await page.errors(), []);
});

test('an SVG keeps its proportions in a box of others, as the browser paints it', async () => {
  const wide = (size) =>
    `data:image/svg+xml,${encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 200 50"><ellipse cx="100" cy="25" rx="100" ry="25"/></svg>`)}`;
  const page = await open(
    ['', 'width="200" height="50"'].map((size) => `<img src="${wide(size)}" width="160" height="160">`).join(''),
  );
  await page.evaluate(start);
  assertAreas(await page.evaluate(() => (playFor(clock, 0.5), all('img').map((each) => player.bodyOf(each).mass))), [
    Math.PI * 80 * 20,
    Math.PI * 80 * 20,
  ]);
});

test('stickers heap by their outlines, and rest', async () => {
  const page = await open(
    Array.from({ length: 9 }, (_, i) => image([CUP, RING][i % 2], `style="rotate: ${i}rad; margin: 14px"`)).join(''),
    'height: 500px',
  );
  await page.evaluate(start);
  const [resting, gaps] = await page.evaluate(() => {
    playFor(clock, 10);
    const shapes = all('img').map((each) => shapeOf(each, { fit: 'pixels' }));
    return [
      player.world.resting,
      shapes.map((shape) => Math.min(...shapes.filter((other) => other !== shape).map((other) => gap(shape, other)))),
    ];
  });
  assert.ok(resting && Math.min(...gaps) > -1 && gaps.filter((each) => each < 1).length >= 7, gaps.join());
});

test('an image has a body while it loads, and is reshaped then and for a new source', async () => {
  const page = await open('<img id="it" width="100" height="100" style="display: block">');
  await page.evaluate(start);
  const areas = await page.evaluate(
    async (sources) => {
      const body = player.bodyOf(byId('it'));
      const areas = [body.mass];
      for (const src of sources) {
        await new Promise((onload) => Object.assign(byId('it'), { src, onload }));
        playFor(clock, 0.2);
        areas.push(body.mass);
      }
      return areas;
    },
    [CUP, RING].map((content) => svgUrl(content)),
  );
  assertAreas(areas, [1e4, CUP_AREA, RING_AREA]);
});

test("an image from another origin keeps its box, and 'pixels' for it names crossorigin", async () => {
  const png = new PNG({ width: 4, height: 4 });
  png.data.fill(255, 0, 32);
  browser.route('/half.png', PNG.sync.write(png));
  const page = await open('<img id="it" width="100" height="100">');
  const [mass, errors] = await page.evaluate(async () => {
    const host = location.hostname === 'localhost' ? '127.0.0.1' : 'localhost';
    await new Promise((onload) => Object.assign(byId('it'), { src: `//${host}:${location.port}/half.png`, onload }));
    const calls = [() => shapeOf(byId('it'), { fit: 'pixels' }), () => attach(new World(), 'img', { fit: 'pixels' })];
    return [attach(new World(), 'img').bodyOf(byId('it')).mass, errorsOf(calls)];
  });
  assert.equal(mass, 1e4);
  for (const error of errors) assert.match(error, /crossorigin/);
});
