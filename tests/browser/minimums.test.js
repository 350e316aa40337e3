// Each test takes a feature away from the page, as the oldest supported browsers lack it.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, openWithPackage } from './page/open.js';
import { useBrowser } from './support/index.js';

/* global World, animate, shapeOf, track, byId, errorsOf, run, trackedIds, takeOverFrames, countWatchers, logged */

const browser = useBrowser();

const NO_METRICS = /needs TextMetrics\.fontBoundingBoxAscent, which came with Chrome 87, Firefox 116 and Safari 11\.1$/;
const NO_INTRINSIC_SIZE = /^Error: .* contain-intrinsic-size, which came with Chrome 83, Firefox 107 and Safari 17;/;

function removeFontMetrics() {
  delete TextMetrics.prototype.fontBoundingBoxAscent;
  delete TextMetrics.prototype.fontBoundingBoxDescent;
}

/** A CSS property cannot be deleted, so it is denied and overruled. */
function removeIntrinsicSize() {
  const { supports } = CSS;
  CSS.supports = (...args) => !args[0].includes('contain-intrinsic') && supports(...args);
  document.head.insertAdjacentHTML('beforeend', '<style>* { contain-intrinsic-size: none !important }</style>');
}

/** What goes to `console.error` is kept in `logged`. */
async function open(html, remove) {
  const page = await openWithPackage(browser, { html });
  await page.evaluate(() => {
    window.logged = [];
    console.error = (error) => logged.push(String(error));
  });
  if (remove) await page.evaluate(remove);
  return page;
}

const TEXT = `<div id="box" class="solid" style="height: 20px"></div>
  <h1 id="title" class="solid">Up</h1>
  <p id="line" style="width: 100px"><span id="word">word</span></p>
  <canvas id="canvas" style="width: 300px; height: 200px"></canvas>`;

test('without font metrics, glyphs are refused and nothing is left set up', async () => {
  const page = await open(TEXT, removeFontMetrics);
  const { messages, ...rest } = await page.evaluate(() => {
    const watchers = countWatchers();
    const world = new World();
    const canvas = byId('canvas');
    const markup = canvas.outerHTML;
    const callsWith = (fit) => [
      () => shapeOf(byId('title'), { fit }),
      () => track(world, '.solid', { fit }),
      () => animate(canvas, world, { obstacles: '.solid', fit }),
    ];
    const messages = errorsOf(callsWith('glyphs'));
    byId('title').dataset.circlideFit = 'glyphs';
    messages.push(...errorsOf(callsWith('box')));
    run(world, 0.1);
    const untouched = canvas.outerHTML === markup && !!canvas.getContext('bitmaprenderer') && !world.bounds;
    return { messages, left: watchers() + [...world.obstacles].length, untouched, logged };
  });
  for (const message of messages) {
    assert.match(message, /^Error: fit 'glyphs' on <h1> /);
    assert.match(message, NO_METRICS);
  }
  assert.deepEqual(rest, { left: 0, untouched: true, logged: [] });
});

test('without font metrics, text at 45 degrees is refused', async () => {
  const page = await open(TEXT, removeFontMetrics);
  const messages = await page.evaluate(() => {
    byId('line').style.rotate = '45deg';
    return errorsOf([
      () => shapeOf(byId('word')),
      () => shapeOf(byId('line'), { fit: 'text' }),
      () => track(new World(), '#word'),
      () => track(new World(), '#box', { relativeTo: byId('word') }),
    ]);
  });
  for (const message of messages) {
    assert.match(message, /^Error: a turn of about 45 degrees on <span> /);
    assert.match(message, NO_METRICS);
  }
});

test('without font metrics, all that does not need them measures the same', async () => {
  const page = await open(`${TEXT}<input id="field" value="a">
    <p id="upright" style="writing-mode: vertical-rl">down</p>
    <p id="diamond" style="width: 80px; rotate: 45deg">box</p>
    <p style="rotate: 30deg"><span id="tilted">tilted</span></p>
    <p style="scale: 0"><span id="flat">flat</span></p>
    <p id="hidden" hidden>hidden</p>`);
  const measure = () =>
    Object.entries({
      box: ['box', 'title', 'word', 'diamond', 'tilted', 'flat'],
      text: ['title', 'tilted', 'flat'],
      glyphs: ['box', 'field', 'upright', 'hidden'],
    }).map(([fit, ids]) => {
      const world = new World();
      track(world, ids.map(byId), { fit }).stop();
      return ids.map((id) => shapeOf(byId(id), { fit }));
    });
  const before = await page.evaluate(measure);
  await page.evaluate(removeFontMetrics);
  assert.deepEqual(await page.evaluate(measure), before);
  assert.deepEqual(await page.evaluate(() => logged), []);
});

for (const [name, id, attribute, value, others] of [
  ['glyphs', 'title', 'data-circlide-fit', 'glyphs', ['box', 'word']],
  ['a turn of 45 degrees', 'line', 'style', 'width: 100px; rotate: 45deg', ['box', 'title']],
]) {
  test(`without font metrics, a tracker that meets ${name} later logs it once and goes on`, async () => {
    const page = await open(TEXT, removeFontMetrics);
    const result = await page.evaluate(
      (id, attribute, value) => {
        const world = new World();
        const ball = world.add({ x: 0, y: -100, radius: 1, vx: 100 });
        track(world, '.solid, #word');
        const tracked = [true, false, true, false].map((isOn) => {
          if (isOn) byId(id).setAttribute(attribute, value);
          else byId(id).removeAttribute(attribute);
          run(world, 0.25);
          return trackedIds(world);
        });
        return { tracked, x: ball.x, logged };
      },
      id,
      attribute,
      value,
    );
    const all = ['box', 'title', 'word'];
    assert.deepEqual(result.tracked, [others, all, others, all]);
    assertClose({ x: result.x }, { x: 100 }, 1);
    assert.equal(result.logged.length, 1);
    assert.match(result.logged[0], NO_METRICS);
  });
}

for (const [name, attributes] of Object.entries({
  nothing: '',
  attributes: 'width="250" height="110"',
  'attributes and a largest width': 'width="700" height="200" style="max-width: 100%;"',
  'attributes and a least size': 'style="min-width: 50px; min-height: 50px;"',
})) {
  test(`without contain-intrinsic-size, a canvas sized by ${name} is refused and left as it was`, async () => {
    const html = `<p style="height: 900px"></p><canvas id="canvas" ${attributes}></canvas>`;
    const page = await open(html, removeIntrinsicSize);
    const { message, before, after } = await page.evaluate(() => {
      const watchers = countWatchers();
      const world = new World();
      const canvas = byId('canvas');
      canvas.getContext('2d').fillRect(0, 0, 1, 1);
      scrollTo(0, 2000);
      const state = () => ({
        markup: canvas.outerHTML,
        box: canvas.getBoundingClientRect(),
        pixel: canvas.getContext('2d').getImageData(0, 0, 1, 1).data,
        bounds: world.bounds,
        added: watchers() + [...world.obstacles].length,
      });
      const before = state();
      const [message] = errorsOf([() => animate(canvas, world, { obstacles: 'p', pointer: { radius: 9 } })]);
      return { message, before, after: state() };
    });
    assert.match(message, NO_INTRINSIC_SIZE);
    assert.deepEqual(after, before);
  });
}

for (const [name, style, width, height] of [
  ['a width and a height', 'width: 320px; height: 200px', 320, 200],
  ['the viewport', 'position: fixed; inset: 0; width: 100%; height: 100%', 800, 600],
  ['a width and a ratio', 'width: 360px; aspect-ratio: 3', 360, 120],
  ['a width only', 'width: 400px', 400, 200],
]) {
  test(`without contain-intrinsic-size, a canvas sized by ${name} is animated`, async () => {
    const page = await open(`<canvas id="canvas" style="${style}"></canvas>`, removeIntrinsicSize);
    const { size, moved, ...rest } = await page.evaluate(() => {
      const frames = takeOverFrames();
      const world = new World();
      const ball = world.add({ x: 10, y: 50, radius: 5, vx: 100 });
      // The second call finds the canvas contained already.
      for (let call = 0; call < 2; call++) animate(byId('canvas'), world, { renderer: '2d' });
      for (let frame = 0; frame < 5; frame++) frames.advance(20);
      const { width, height } = byId('canvas').getBoundingClientRect();
      return { size: { width, height }, moved: ball.x > 10, logged };
    });
    assertClose(size, { width, height }, 0.05);
    assert.deepEqual({ moved, ...rest }, { moved: true, logged: [] });
  });
}

test('without contain-intrinsic-size, a canvas that collapses later says so once and waits', async () => {
  const page = await open(
    `<style>.sized { width: 300px; height: 200px } .shut { width: 0; height: 0 } .gone { display: none }</style>
    <canvas id="canvas" class="sized"></canvas>`,
    removeIntrinsicSize,
  );
  const result = await page.evaluate(() => {
    const frames = takeOverFrames();
    let draws;
    animate(byId('canvas'), new World(), { draw: () => draws++ });
    const states = ['sized', 'shut', 'gone', '', 'sized'].map((name) => {
      byId('canvas').className = name;
      draws = 0;
      for (let frame = 0; frame < 3; frame++) frames.advance(20);
      return `${draws} drawn, ${logged.length} logged`;
    });
    return { states, logged };
  });
  assert.deepEqual(result.states, [
    '3 drawn, 0 logged',
    '0 drawn, 0 logged',
    '0 drawn, 0 logged',
    '0 drawn, 1 logged',
    '3 drawn, 1 logged',
  ]);
  assert.match(result.logged[0], NO_INTRINSIC_SIZE);
});
