import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openWithPackage } from './page/open.js';
import { useBrowser } from './support/index.js';

/* global World, animate, shapeOf, boundsOf, probe, byId, takeOverFrames */

const browser = useBrowser();

const CANVASES = {
  fixed: 'position: fixed; inset: 0; width: 100%; height: 100%',
  scrolling: 'position: absolute; left: 0; top: 0; width: 100%; height: 1200px',
};

const SUBJECTS = {
  'a card': ['<div id="it" style="width: 400px; height: 40px; border-radius: 8px"></div>', ''],
  'a thin rule': ['<div id="it" style="width: 400px; height: 2px"></div>', ''],
  letters: [`<h1 id="it" style="margin: 0; font: 150px/130px 'DejaVu Sans'">UUUU</h1>`, 'glyphs'],
};

const JUMPS = {
  'a scroll down': 'scrollBy(0, 200)',
  'a scroll up': 'scrollBy(0, -200)',
  'a shift down': "spacer.style.height = '800px'",
  'a shift up': "spacer.style.height = '400px'",
  'a shift sideways': "it.style.marginLeft = '200px'",
  'a shift up while it widens': "spacer.style.height = '400px'; it.style.paddingRight = '50px'",
};

/** Each jump, with the default slippery balls and with rough ones. */
const TRIALS = [{}, { friction: 0.5, restitution: 0.1 }].flatMap((material) =>
  Object.entries(JUMPS).map((jump) => [...jump, material]),
);

/** Lets a heap settle on `#it`, runs `script`, and looks at the heap half a second later. */
function jump(script, fit, material) {
  const frames = (window.testFrames ??= takeOverFrames());
  const [element, canvas] = [byId('it'), byId('canvas')];
  byId('spacer').style.height = '600px';
  element.style.marginLeft = element.style.paddingRight = '0';
  scrollTo(0, 250);
  const shape = () => shapeOf(element, { relativeTo: canvas, fit });
  const world = new World({ gravity: { x: 0, y: 1000 }, ...material });
  const { left, right, top } = boundsOf(shape());
  // With no friction, a heap runs off a flat top whether or not it jumps.
  for (let row = 0; row < (material.friction || fit === 'glyphs' ? 4 : 1); row++) {
    for (let x = left + 40 + 4 * row; x < right - 40 - 4 * row; x += 8.2)
      world.add({ x, y: top - 5 - 8 * row, radius: 4 });
  }
  const player = animate(canvas, world, { obstacles: element, fit, renderer: '2d', draw() {} });
  const heap = () => {
    const { left, right, top, bottom } = boundsOf(shape());
    return [...world.balls].filter(({ x, y }) => x > left && x < right && y > top - 60 && y < bottom);
  };
  for (let frame = 0; frame < 240; frame++) frames.advance(1000 / 60);
  const before = heap();

  new Function(script)();
  let fastest = 0;
  for (let frame = 0; frame < 30; frame++) {
    frames.advance(1000 / 60);
    for (const { vx, vy } of world.balls) fastest = Math.max(fastest, Math.hypot(vx, vy));
  }
  const { has } = probe(shape());
  const { width, height } = world.bounds;
  const result = {
    before: before.length,
    kept: heap().filter((ball) => before.includes(ball)).length,
    inside: [...world.balls].filter(({ x, y }) => has(x, y)).length,
    outside: [...world.balls].filter(({ x, y }) => x < 3 || y < 3 || x > width - 3 || y > height - 3).length,
    fastest,
  };
  player.stop();
  return result;
}

for (const [kind, style] of Object.entries(CANVASES)) {
  for (const [subject, [html, fit]] of Object.entries(SUBJECTS)) {
    test(`a heap stays on ${subject} through jumps of 200 px, on a ${kind} canvas`, async () => {
      const page = await openWithPackage(browser, {
        height: 750,
        html: `<style>* { overflow-anchor: none }</style><canvas id="canvas" style="${style}"></canvas>
          <div id="spacer"></div><div style="margin-left: 100px; height: 2000px">${html}</div>`,
      });
      for (const [name, script, material] of TRIALS) {
        const result = await page.evaluate(jump, script, fit || 'box', material);
        const message = `${name}: ${JSON.stringify({ ...material, ...result })}`;
        assert.ok(result.before >= 15 && result.kept >= 0.8 * result.before, message);
        assert.ok(result.inside === 0 && result.outside === 0 && result.fastest < 2000, message);
      }
    });
  }
}
