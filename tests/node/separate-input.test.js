import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findPairs, separate, World } from 'circlide';
import { bubbles, heap } from './support/layout.js';

const DONE = { converged: true, maxOverlap: 0 };

const columnsOf = (circles, type, offset = 0) => ({
  x: type.from(circles, ({ x }) => x + offset),
  y: type.from(circles, ({ y }) => y - offset),
  radius: type.from(circles, ({ radius }) => radius),
});

test('objects with radius or r, and columns of either kind, give one layout', () => {
  const [objects, spelled] = [bubbles(200), bubbles(200).map(({ x, y, radius }) => ({ x, y, r: radius }))];
  const [typed, plain] = [Float64Array, Array].map((type) => columnsOf(objects, type));
  for (const circles of [objects, spelled, typed, plain]) assert.deepEqual(separate(circles), DONE);
  assert.deepEqual(
    spelled,
    objects.map(({ x, y, radius }) => ({ x, y, r: radius })),
  );
  assert.deepEqual(typed, columnsOf(objects, Float64Array));
  assert.deepEqual(plain, columnsOf(objects, Array));
});

test('nothing to separate is converged', () => {
  for (const lock of [undefined, 'x']) {
    assert.deepEqual(separate([], { lock }), DONE);
    assert.deepEqual(separate({ x: [], y: [], radius: 1 }, { lock, obstacles: [[]] }), DONE);
  }
});

test('a Float32Array is judged as it is stored, even where its numbers are further apart than the circles', () => {
  for (const offset of [0, 1e6, 1e9]) {
    for (const lock of [undefined, 'x']) {
      const circles = columnsOf(bubbles(300), Float32Array, offset);
      const obstacles = [{ x: offset + 0.1, y: -offset, radius: 20.3 }];
      assert.deepEqual(separate(circles, { lock, obstacles, margin: 0.1 }), DONE);
      assert.equal(findPairs(circles, { margin: 0.1 }).count, 0);
      assert.equal(findPairs(circles, { margin: 0.1, against: obstacles }).count, 0);
    }
  }
  const mixed = { x: new Float32Array(40), y: new Float64Array(40), radius: new Uint8Array(40).fill(2) };
  assert.deepEqual(separate(mixed, { bounds: { x: 0.1, y: 0.1, width: 30.1, height: 30.1 } }), DONE);
  assert.ok(mixed.x.every((x) => x - 2 >= 0.1 && x + 2 <= 0.1 + 30.1));
});

test('objects that keep other numbers than they are given are judged by what they keep', () => {
  const [twice] = heap(1, 0, 0, 5);
  assert.deepEqual(separate([twice, twice]), { converged: false, maxOverlap: 10 });
  const rounding = (x) => ({
    y: 0,
    radius: 5.2,
    get x() {
      return x;
    },
    set x(value) {
      x = Math.round(value);
      separate(heap(9, 0, 0, 1));
    },
  });
  assert.deepEqual(separate([rounding(0), rounding(2)]), { converged: false, maxOverlap: 10.4 - 10 });
});

test("a world's balls can be separated", () => {
  const world = new World();
  const balls = heap(20, 0, 0, 5).map((circle) => world.add(circle));
  assert.deepEqual(separate(world.balls), DONE);
  assert.equal(findPairs(balls).count, 0);
});

test('bad options are named, and nothing moves', () => {
  for (const [options, name, message] of [
    [7, 'TypeError', /^options must be an object, got 7/],
    [{ margin: -1 }, 'RangeError', /^options.margin must be 0 or more, got -1/],
    [{ lock: 'z' }, 'RangeError', /^options.lock must be 'x' or 'y', got the string "z"/],
    [{ lock: true }, 'TypeError', /^options.lock must be 'x' or 'y', got true/],
    [{ bounds: 'body' }, 'TypeError', /^options.bounds must be a rectangle/],
    [{ bounds: { x: 0, y: 0, radius: 9 } }, 'TypeError', /^options.bounds.width must be a number, got undefined/],
    [{ bounds: { x: 0, y: 0, width: 9, height: NaN } }, 'RangeError', /^options.bounds.height must be a finite/],
    [{ obstacles: { x: 0, y: 0, radius: 9 } }, 'TypeError', /^options.obstacles must be an array of shapes/],
    [{ obstacles: [[], { x: 0, y: 0, radius: -9 }] }, 'RangeError', /^options.obstacles\[1\].radius must be 0 or more/],
  ]) {
    const circles = heap(3, 0, 0, 5);
    assert.throws(() => separate(circles, options), { name, message });
    assert.deepEqual(circles, heap(3, 0, 0, 5));
  }
});

test('bad circles are named, and nothing moves', () => {
  for (const [circles, name, message] of [
    [[...heap(2, 0, 0, 5), { x: 0, y: 0, radius: '5' }], 'TypeError', /^circles\[2\].radius must be a number/],
    [{ x: Float64Array.of(0, 0, NaN), y: [0, 0, 0], radius: 5 }, 'RangeError', /^circles.x\[2\] must be a finite/],
    [
      { x: [0, 0], y: new Int32Array(2), radius: 5 },
      'TypeError',
      /^circles.y must be a Float64Array.*got an Int32Array/,
    ],
    [{ x: new Uint8ClampedArray(2), y: [0, 0], radius: 5 }, 'TypeError', /^circles.x must be a Float64Array/],
    [{ x: [0, 0], y: Object.freeze([0, 1]), radius: 5 }, 'TypeError', /^circles.y\[0\] is read-only/],
    [[...heap(9, 0, 0, 5), Object.freeze({ x: 1, y: 0, radius: 5 })], 'TypeError', /^circles\[9\].x is read-only/],
  ]) {
    const before = structuredClone(circles);
    assert.throws(() => separate(circles), { name, message });
    assert.deepEqual(circles, before);
  }
  assert.deepEqual(separate(Object.freeze(heap(3, 0, 0, 5))), DONE);
});

test('a setter that throws leaves every circle where it was', () => {
  const circles = heap(5, 0, 0, 5);
  const refuse = () => assert.fail('refused');
  Object.defineProperty(circles[4], 'y', { get: () => 0, set: refuse });
  assert.throws(() => separate(circles), /refused/);
  assert.deepEqual(circles, heap(5, 0, 0, 5));
});
