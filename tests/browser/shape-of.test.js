import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { CLIP_PATHS, DRAWINGS, LAYOUTS, RADII, STYLE, TRANSFORMS } from './page/box-cases.js';
import { compareWithScreenshot } from './page/ink.js';
import { PICTURES } from './page/pictures.js';
import { GLYPHS } from './page/text-cases.js';
import { engine, useBrowser } from './support/index.js';

const browser = useBrowser({ keepPages: true });
let opened;

async function show(html) {
  const page = await (opened ??= browser.open({ width: 400, height: 300 }));
  await page.evaluate(async (html) => (await import('/tests/browser/page/probe.js')).show(html), html);
  return page;
}

/** Where an engine paints one thing and reports another. docs/dom.md lists them. */
const MISREPORTED = {
  chromium: [],
  // The fallback font misses only where one for Japanese is installed.
  firefox: ['a box alone', 'a fallback font'],
  webkit: ['uppercase that lengthens', 'condensed', 'a drop cap'],
}[engine];

/** The points of a grid where `elementFromPoint` and the shape of `#it` disagree by more than `tolerance`. */
async function compareWithHitTest(tolerance) {
  const { shapeOf } = await import('circlide/dom');
  const { probe, subject } = await import('/tests/browser/page/probe.js');
  const element = subject();
  const { has, isNear } = probe(shapeOf(element));
  const wrong = [];
  let hits = 0;
  for (let y = 1; y < 300; y += 3) {
    for (let x = y % 2; x < 400; x += 3) {
      const hit = element.contains(element.getRootNode().elementFromPoint(x, y));
      if (hit) hits++;
      // A hit test asks about the pixel whose corner is given, so its answer may be for any point in that pixel.
      const agrees = (dx, dy) => has(x + dx, y + dy) === hit || isNear(x + dx, y + dy, tolerance);
      if (!(agrees(0, 0) || agrees(1, 1) || agrees(0, 1) || agrees(1, 0))) wrong.push(`${x},${y}`);
    }
  }
  return { hits, wrong };
}

for (const [group, cases] of Object.entries({ RADII, TRANSFORMS, LAYOUTS, CLIP_PATHS, DRAWINGS })) {
  describe(`${group.toLowerCase().replace('_', ' ')}, within 0.5 px`, () => {
    for (const [name, html] of Object.entries(cases)) {
      test(name, { skip: MISREPORTED.includes(name) }, async () => {
        const page = await show(STYLE + html);
        const painted = await compareWithScreenshot(page, 'box', 0.5);
        assert.ok(painted.inked > 1000, 'the case paints something');
        assert.deepEqual(painted.wrong.slice(0, 10), []);
        // The other engines' hit tests ignore some of what they paint.
        if (engine !== 'chromium') return;
        // Chromium widens the pixel that it tests to the bounds of its image under a transform.
        const tested = await page.evaluate(compareWithHitTest, group === 'TRANSFORMS' ? 0.75 : 0.5);
        assert.ok(tested.hits > 100, 'the case can be hit');
        assert.deepEqual(tested.wrong.slice(0, 10), []);
      });
    }
  });
}

describe('glyphs, within 1 px', () => {
  for (const [name, html] of Object.entries(GLYPHS)) {
    test(name, { skip: MISREPORTED.includes(name) }, async () => {
      const { inked, wrong } = await compareWithScreenshot(await show(html), 'glyphs', 1);
      assert.ok(inked > 500, 'the case paints something');
      assert.deepEqual(wrong.slice(0, 10), []);
    });
  }
});

describe('pixels, within 1 px', () => {
  for (const [name, html] of Object.entries(PICTURES)) {
    test(name, async () => {
      const page = await show(html);
      await page.waitFor(() => [...document.images].every(({ complete }) => complete));
      const { inked, wrong } = await compareWithScreenshot(page, 'pixels', 1);
      assert.ok(inked > 1000, 'the case paints something');
      assert.deepEqual(wrong.slice(0, 10), []);
    });
  }
});

/** Whether the shape of `#it` has each point. */
async function hasPoints(fit, ...points) {
  const { shapeOf } = await import('circlide/dom');
  const { probe, subject } = await import('/tests/browser/page/probe.js');
  const { has } = probe(shapeOf(subject(), { fit }));
  return points.map((point) => has(...point));
}

test("a form's controls may have the names of the DOM's own members", async () => {
  const names = ['matches', 'closest', 'contains', 'animate', 'id', 'style', 'children'];
  const inputs = names.map((name) => `<input name="${name}">`).join('');
  for (const html of [`<form id="it">${inputs}</form>`, `<form><div id="it">${inputs}</div></form>`])
    assert.deepEqual(await (await show(html)).evaluate(hasPoints, 'box', [5, 5], [5, 290]), [true, false]);
});

test('letters that an ellipsis hides are not solid', async () => {
  const page = await show(`<div id="it" style="width: 200px; font: 60px/60px 'DejaVu Sans'; white-space: nowrap;
    overflow: hidden; text-overflow: ellipsis">█████████</div>`);
  assert.deepEqual(await page.evaluate(hasPoints, 'glyphs', [20, 30], [170, 20]), [true, false]);
});

test('a link around a block is solid only where the block is', async () => {
  const page = await show(
    '<a id="it" href="#"><div style="width: 100px; height: 80px; border-radius: 30px"></div></a>',
  );
  assert.deepEqual(await page.evaluate(hasPoints, 'box', [50, 40], [200, 40], [2, 2]), [true, false, false]);
});

test('random polygons, which cross themselves and share edges with the box, are filled as a canvas fills them', async () => {
  const page = await show('<div id="it" style="width: 200px; height: 200px; border-radius: 60px 0"></div>');
  const { wrong, inside } = await page.evaluate(async () => {
    const { shapeOf } = await import('circlide/dom');
    const { probe, subject } = await import('/tests/browser/page/probe.js');
    const context = document.createElement('canvas').getContext('2d');
    const box = new Path2D();
    box.roundRect(0, 0, 200, 200, [60, 0]);
    let seed = 7;
    const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    const result = { wrong: [], inside: 0 };
    for (let round = 0; round < 300; round++) {
      // On a coarse lattice, edges coincide and corners touch all the time.
      const coordinate = () => (round % 3 ? 50 * Math.floor(7 * random()) - 50 : Math.round(2600 * random()) / 10 - 30);
      const points = Array.from({ length: 3 + (round % 14) }, () => [coordinate(), coordinate()]);
      const rule = round % 2 ? 'evenodd' : 'nonzero';
      subject().style.clipPath = `polygon(${rule}, ${points.map(([x, y]) => `${x}px ${y}px`)})`;
      const { has, isNear } = probe(shapeOf(subject()));
      const path = new Path2D(`M${points.join(' ')}z`);
      for (let sample = 0; sample < 150; sample++) {
        const [x, y] = [220 * random() - 10, 220 * random() - 10];
        const expected = context.isPointInPath(path, x, y, rule) && context.isPointInPath(box, x, y);
        if (expected) result.inside++;
        if (has(x, y) === expected || isNear(x, y, 0.2)) continue;
        if (!context.isPointInStroke(path, x, y)) result.wrong.push([round, x, y]);
      }
    }
    return result;
  });
  assert.ok(inside > 5000);
  assert.deepEqual(wrong, []);
});
