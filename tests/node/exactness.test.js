import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { collides, contact, gap, measure, relate } from 'circlide';
import { near } from './support/assert.js';
import { seeded } from './support/random.js';

const RELATIONS = ['overlapping', 'touching', 'apart'];

function expectRelation(a, b, relation) {
  for (const [first, second] of [
    [a, b],
    [b, a],
  ]) {
    const about = JSON.stringify([first, second]);
    assert.equal(relate(first, second), relation, about);
    assert.equal(collides(first, second), relation === 'overlapping', about);
    assert.equal(RELATIONS[Math.sign(gap(first, second)) + 1], relation, about);
    assert.equal(contact(first, second) === null, relation === 'apart', about);
  }
}

for (const { name, a, b, relation, depth } of JSON.parse(readFileSync(new URL('cases/pairs.json', import.meta.url)))) {
  test(`case ${name}`, () => {
    expectRelation(a, b, relation);
    if (relation === 'apart') return;
    for (const hit of [contact(a, b), contact(b, a)]) {
      near(Math.hypot(hit.normal.x, hit.normal.y), 1, 1e-12);
      if (depth !== undefined) near(hit.depth, depth, 1e-9);
    }
  });
}

/** A double as a whole number of 2^-200ths. */
const exact = (value) => (Math.abs(value) < 1e-30 ? 0n : BigInt(value * 2 ** 200));
const larger = (...values) => values.reduce((a, b) => (a > b ? a : b));

function exactRelation(a, b) {
  const apartOn = (axis, size) => {
    const [[a1, a2], [b1, b2]] = [a, b].map((s) => [exact(s[axis]), exact(s[axis]) + exact(s[size] ?? 0)]);
    return larger(-larger(-b1, -b2) - larger(a1, a2), -larger(-a1, -a2) - larger(b1, b2));
  };
  const [dx, dy] = [apartOn('x', 'width'), apartOn('y', 'height')];
  if (dx < 0 && dy < 0) return 'overlapping';
  const excess = larger(dx, 0n) ** 2n + larger(dy, 0n) ** 2n - (exact(a.radius ?? 0) + exact(b.radius ?? 0)) ** 2n;
  return RELATIONS[Math.sign(Number(excess)) + 1];
}

test('circles and plain rectangles within a few ulps of touching agree with integers, at every magnitude', () => {
  const random = seeded(1);
  const seen = new Set();
  for (let trial = 0; trial < 6000; trial++) {
    const scale = 2 ** random.whole(-98, 44);
    const offset = Math.min(scale * 2 ** random.whole(-30, 40), 2 ** 51);
    const value = () => random.pick([random.whole(1, 9), random.between(0.1, 9)]) * scale;
    const nudged = (number) => number * (1 + random.whole(-1, 1) * 2 ** -52);
    const make = () => (random.next() < 0.5 ? { radius: value() } : { width: value(), height: value() });
    const a = { x: random.between(-offset, offset), y: random.pick([0, offset]), ...make() };
    const b = make();
    const angle = random.pick([0, Math.PI / 2, Math.atan2(3, 4), random.between(0, Math.PI / 2)]);
    const reach = (a.radius ?? 0) + (b.radius ?? 0);
    b.x = nudged(a.x + (a.width ?? 0) + reach * Math.cos(angle));
    b.y = nudged(a.y + (a.height ?? 0) * random.pick([1, 1, 0.5]) + reach * Math.sin(angle));
    const relation = exactRelation(a, b);
    seen.add(relation);
    expectRelation(a, b, relation);
  }
  assert.equal(seen.size, 3);
});

test('a plain rectangle is as exact inside a group', () => {
  const rect = { x: 0.1, y: 0, width: 0.2, height: 1 };
  expectRelation([rect], { x: 0.1 + 0.2, y: 0.5, radius: 0 }, 'apart');
  expectRelation([rect, { x: -9, y: 0, radius: 1 }], { x: 0.1 + 0.2, y: 0, width: 1, height: 1 }, 'apart');
});

test('tangency in whole numbers is touching, near the origin and far from it', () => {
  const cup = [
    [0, 0],
    [60, 0],
    [60, 60],
    [40, 60],
    [40, 20],
    [20, 20],
    [20, 60],
    [0, 60],
  ];
  for (const [scale, o] of [
    [1, 0],
    [1, 1e6],
    [7919, -1e9],
    [1, 1e15],
    [1000003, 0],
  ]) {
    const p = (x, y) => ({ x: o + x * scale, y: o + y * scale });
    const circle = (x, y, r) => ({ ...p(x, y), radius: r * scale });
    const rect = (x, y, w, h, r) => ({ ...p(x, y), width: w * scale, height: h * scale, cornerRadius: r && r * scale });
    const polygon = (...points) => ({ points: points.map((point) => p(...point)) });
    const capsule = (x1, y1, x2, y2, r) => ({
      x1: p(x1, 0).x,
      y1: p(0, y1).y,
      x2: p(x2, 0).x,
      y2: p(0, y2).y,
      radius: r * scale,
    });
    const slope = polygon([0, 0], [40, 0], [0, 30]);
    const frame = {
      ...polygon([0, 0], [30, 0], [30, 30], [0, 30]),
      holes: [polygon([10, 10], [20, 10], [20, 20], [10, 20]).points],
    };
    for (const [a, b] of [
      [slope, circle(23, 19, 5)],
      [slope, circle(20, 15, 0)],
      [slope, capsule(23, 19, 27, 16, 5)],
      [slope, polygon([40, 0], [40, 30], [0, 30])],
      [slope, rect(20, 15, 9, 9)],
      [slope, rect(18, 14, 20, 20, 5)],
      [rect(0, 0, 20, 20, 5), circle(21, 23, 5)],
      [rect(0, 0, 20, 20, 5), circle(18, 19, 0)],
      [rect(0, 0, 20, 20, 5), rect(16, 18, 20, 20, 5)],
      [rect(0, 0, 40, 10, 9999), circle(41, 13, 5)],
      [capsule(0, 0, 40, 30, 2), circle(23, 11, 3)],
      [capsule(0, 0, 40, 30, 2), capsule(3, -4, 43, 26, 3)],
      [capsule(0, 0, 30, 10, 0), capsule(9, 3, 9, 50, 0)],
      [capsule(0, 0, 30, 10, 0), capsule(9, 3, 60, 20, 0)],
      [polygon(...cup), circle(30, 30, 10)],
      [polygon(...cup), rect(20, 20, 20, 70)],
      [polygon(...cup), polygon([20, 20], [40, 20], [40, 60], [60, 60], [60, 70], [20, 70])],
      [frame, rect(10, 10, 10, 10)],
      [frame, circle(15, 15, 5)],
      [[rect(0, 0, 10, 10), rect(10, 0, 10, 10)], circle(10, 0, 0)],
      [[rect(0, 0, 10, 10), rect(10, 0, 10, 10)], capsule(0, 0, 20, 0, 0)],
    ]) {
      expectRelation(a, b, 'touching');
    }
  }
});

test('numbers below 1e-30 count as 0', () => {
  expectRelation({ x: 0, y: 0, radius: 9e-31 }, { x: 1e-31, y: 0, radius: 0 }, 'touching');
});

test('measure gives the steps of the test, and a tolerance widens touching', () => {
  const [a, b] = [
    { x: 1, y: 1, radius: 2 },
    { x: 4, y: -3, r: 3 },
  ];
  assert.deepEqual(measure(a, b), { dx: 3, dy: -4, distance: 5, radiusSum: 5, relation: 'touching' });
  assert.equal(measure(a, { ...b, r: 2.5 }, { tolerance: 0.5 }).relation, 'touching');
  assert.equal(relate(a, { ...b, r: 3.5 }, { tolerance: 0.5 }), 'touching');
  assert.equal(relate(a, { ...b, r: 3.5 }, { tolerance: 0.25 }), 'overlapping');
});
