import assert from 'node:assert/strict';
import { findPairs, separate } from 'circlide';
import { seeded, times } from './random.js';

/** Circles of radius 2 to 14 in a normal heap that is twice too dense in the middle. */
export function bubbles(count, seed = 1) {
  const { next } = seeded(seed);
  const deviation = 250 * Math.sqrt(count / 5000);
  const normal = () => deviation * Math.sqrt(-2 * Math.log(1 - next())) * Math.cos(2 * Math.PI * next());
  return times(count, () => ({ x: normal(), y: normal(), radius: 2 + 12 * next() ** 2 }));
}

export const heap = (count, x, y, radius) => times(count, () => ({ x, y, radius }));

/** The deepest overlap by a double loop, which shares nothing with the library. */
export function deepestOverlap(circles, margin = 0) {
  let deepest = 0;
  circles.forEach((a, index) => {
    for (let other = 0; other < index; other++) {
      const b = circles[other];
      deepest = Math.max(deepest, a.radius + b.radius + margin - Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2));
    }
  });
  return deepest;
}

/** Separates circles, asserts all that was asked for, and returns how far each one moved. */
export function assertSeparates(circles, options = {}) {
  const { margin = 0, lock, bounds, obstacles = [] } = options;
  const starts = structuredClone(circles);
  assert.deepEqual(separate(circles, options), { converged: true, maxOverlap: 0 });
  assert.equal(findPairs(circles, { margin }).count, 0);
  assert.equal(findPairs(circles, { margin, against: obstacles }).count, 0);
  return circles.map(({ x, y, radius }, index) => {
    const start = starts[index];
    assert.equal(radius, start.radius);
    if (lock) assert.equal(circles[index][lock], start[lock]);
    if (bounds) {
      assert.ok(x - radius >= bounds.x && x + radius <= bounds.x + bounds.width, `x ${x} is out of bounds`);
      assert.ok(y - radius >= bounds.y && y + radius <= bounds.y + bounds.height, `y ${y} is out of bounds`);
    }
    return Math.hypot(x - start.x, y - start.y);
  });
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
