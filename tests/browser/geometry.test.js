import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { before, test } from 'node:test';
import { randomShapes } from './geometry/random-shapes.js';
import { engine, useBrowser } from './support/index.js';

const browser = useBrowser({ keepPages: true });
let page;
before(async () => (page = await browser.open()));

test('the known pairs have their relation and depth, in both orders', async () => {
  const cases = JSON.parse(readFileSync(new URL('../node/cases/pairs.json', import.meta.url), 'utf8'));
  const answers = await page.evaluate(async (cases) => {
    const { collides, contact, relate } = await import('circlide');
    const answer = (a, b) => ({ relation: relate(a, b), collides: collides(a, b), depth: contact(a, b)?.depth });
    return cases.map(({ a, b }) => [answer(a, b), answer(b, a)]);
  }, cases);
  assert.ok(cases.length > 0);
  cases.forEach(({ name, relation, depth }, i) => {
    for (const answer of answers[i]) {
      assert.deepEqual([name, answer.relation, answer.collides], [name, relation, relation === 'overlapping']);
      if (depth !== undefined) assert.ok(Math.abs(answer.depth - depth) < 1e-6, `${name}: depth ${answer.depth}`);
    }
  });
});

for (const spread of ['uniform', 'mixed', 'islands', 'column', 'sizes', 'halo', 'ring', 'outlier']) {
  test(`findPairs agrees with a double loop on the spread "${spread}"`, async () => {
    const { found, expected } = await page.evaluate(async (spread) => {
      const { findPairs } = await import('circlide');
      const { spreads } = await import('/tests/bench/data/spreads.js');
      const circles = spreads[spread](2003);
      const { x, y, radius } = circles;
      const expected = [];
      for (let i = 0; i < x.length; i++) {
        for (let j = i + 1; j < x.length; j++) {
          if ((x[i] - x[j]) ** 2 + (y[i] - y[j]) ** 2 < (radius[i] + radius[j]) ** 2) expected.push([i, j]);
        }
      }
      return { expected, found: [...findPairs(circles)].sort((p, q) => p[0] - q[0] || p[1] - q[1]) };
    }, spread);
    assert.ok(expected.length > 500);
    assert.deepEqual(found, expected);
  });
}

async function comparePoints(kind, oversized) {
  const { collides, findPairs } = await import('circlide');
  const { seeded } = await import('/tests/bench/data/random.js');
  const { holdsOnCanvas } = await import('/tests/browser/geometry/canvas-oracle.js');
  const { randomShapes } = await import('/tests/browser/geometry/random-shapes.js');
  const { between } = seeded(1);
  const make = randomShapes(2, oversized)[kind];
  const tally = { inside: 0, outside: 0, wrong: [] };
  for (let n = 0; n < 25; n++) {
    const shape = make();
    const holds = holdsOnCanvas(shape);
    const points = Array.from({ length: 200 }, () => ({ x: between(0, 300), y: between(0, 300), radius: 0 }));
    const inBulk = new Set(findPairs(points, { against: [shape] }).a);
    points.forEach((point, i) => {
      const inside = holds(point.x, point.y);
      // A canvas flattens curves, so it is believed only where it says the same a quarter of a pixel away.
      const around = [-0.25, 0.25].flatMap((dx) => [-0.25, 0.25].map((dy) => holds(point.x + dx, point.y + dy)));
      if (around.includes(!inside)) return;
      tally[inside ? 'inside' : 'outside']++;
      if (collides(point, shape) !== inside || inBulk.has(i) !== inside) tally.wrong.push({ point, shape, inside });
    });
  }
  return tally;
}

for (const kind of Object.keys(randomShapes(0))) {
  test(`points agree with isPointInPath: ${kind}`, async () => {
    // WebKit's roundRect sometimes leaves the corners square when it has to scale the radii down.
    const { inside, outside, wrong } = await page.evaluate(comparePoints, kind, engine !== 'webkit');
    assert.equal(wrong.length, 0, `${wrong.length} points differ, such as ${JSON.stringify(wrong[0])}`);
    assert.ok(inside > 400 && outside > 400 && inside + outside > 4800, `${inside} inside and ${outside} outside`);
  });
}
