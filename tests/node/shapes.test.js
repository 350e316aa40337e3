import assert from 'node:assert/strict';
import test from 'node:test';
import { collides, contact, gap, relate } from 'circlide';
import { atMost, near, nearVec } from './support/assert.js';
import { seeded, times } from './support/random.js';
import {
  convexGap,
  convexMakers,
  flatten,
  FLATTENING,
  inside,
  makers,
  moved,
  outlinePoints,
} from './support/shapes.js';

function forPairs(kinds, trials, check) {
  const random = seeded(2);
  for (const makeA of Object.values(kinds)) {
    for (const makeB of Object.values(kinds)) {
      for (let trial = 0; trial < trials; trial++) check(makeA(random), makeB(random), random);
    }
  }
}

const pushed = (shape, { normal, depth }) => moved(shape, normal.x * depth, normal.y * depth);

test('the gap between convex shapes is the best separation over all directions', () => {
  forPairs(convexMakers, 6, (a, b) => near(gap(a, b), convexGap(a, b), 2 * FLATTENING, [a, b]));
});

test("a circle's gap is its centre's signed distance to the outline, never to a seam", () => {
  const random = seeded(3);
  const spacing = 0.2;
  for (const make of Object.values(makers)) {
    for (let trial = 0; trial < 8; trial++) {
      const shape = make(random);
      const parts = flatten(shape);
      const outline = outlinePoints(parts, spacing);
      for (let probe = 0; probe < 40; probe++) {
        const circle = { x: random.between(-60, 60), y: random.between(-60, 60), radius: random.pick([0, 5]) };
        const distance = outline.reduce(
          (least, [x, y]) => Math.min(least, Math.hypot(x - circle.x, y - circle.y)),
          Infinity,
        );
        const expected = (inside(parts, circle.x, circle.y) ? -distance : distance) - circle.radius;
        near(gap(circle, shape), expected, spacing, [circle, shape]);
      }
    }
  }
});

test('any two shapes are as far apart as their outlines, unless one reaches into the other', () => {
  forPairs(makers, 2, (a, b) => {
    const least = (from, to) =>
      outlinePoints(flatten(from), 0.5).reduce(
        (found, [x, y]) => Math.min(found, gap({ x, y, radius: 0 }, to)),
        Infinity,
      );
    const expected = Math.min(least(a, b), least(b, a));
    if (expected < -FLATTENING) assert.ok(collides(a, b), JSON.stringify([a, b]));
    else near(Math.max(gap(a, b), 0), expected, 0.5, [a, b]);
  });
});

test('the four calls agree, and swapping the shapes flips the normal', () => {
  forPairs(makers, 15, (a, b) => {
    const [there, back] = [contact(a, b), contact(b, a)];
    assert.equal(gap(a, b), gap(b, a));
    assert.equal(collides(a, b), gap(a, b) < 0);
    assert.equal(relate(a, b), there ? 'overlapping' : 'apart');
    if (!there) return;
    assert.equal(there.depth, -gap(a, b));
    near(Math.hypot(there.normal.x, there.normal.y), 1, 1e-12);
    nearVec(back.normal, { x: -there.normal.x, y: -there.normal.y }, 1e-12, [a, b]);
  });
});

test('the push leaves convex shapes touching, and the point is in both', () => {
  forPairs(convexMakers, 60, (a, b) => {
    const hit = contact(a, b);
    if (!hit) return;
    near(gap(a, pushed(b, hit)), 0, 1e-9, [a, b]);
    for (const shape of [a, b]) atMost(gap({ ...hit.point, radius: 0 }, shape), 1e-3, JSON.stringify([a, b]));
  });
});

test('the push separates shapes that are not convex', () => {
  const isCircle = (shape) =>
    [shape].flat().length === 1 && 'radius' in [shape].flat()[0] && !('x1' in [shape].flat()[0]);
  forPairs(makers, 10, (a, b) => {
    const hit = contact(a, b);
    if (hit && !isCircle(a) && !isCircle(b)) near(gap(a, pushed(b, hit)), 0, 1e-6, [a, b]);
  });
});

test('moving or turning both shapes changes nothing, even a million pixels away', () => {
  forPairs(makers, 8, (a, b, random) => {
    const motion = [random.between(-1e6, 1e6), random.between(-1e6, 1e6), random.between(-7, 7)];
    const [before, after] = [gap(a, b), gap(moved(a, ...motion), moved(b, ...motion))];
    const isConvex = (shape) => !Array.isArray(shape) && (!shape.points || 'angle' in shape);
    if (before > 0 || (isConvex(a) && isConvex(b))) near(after, before, 1e-8, [a, b]);
    else assert.ok(after < 0, JSON.stringify([a, b]));
  });
});

test('ellipses are within 0.01 px at sizes up to 10,000 px', () => {
  const random = seeded(4);
  for (const [radiusX, radiusY] of [
    [10000, 5000],
    [10000, 9990],
    [10000, 100],
    [3, 10000],
    [10000, 0.01],
    [2, 1],
  ]) {
    for (let trial = 0; trial < 300; trial++) {
      const angle = random.between(0, 2 * Math.PI);
      const [nx, ny] = [radiusY * Math.cos(angle), radiusX * Math.sin(angle)];
      const out = 7 / Math.hypot(nx, ny);
      const circle = { x: radiusX * Math.cos(angle) + nx * out, y: radiusY * Math.sin(angle) + ny * out, radius: 2 };
      near(gap({ x: 0, y: 0, radiusX, radiusY }, circle), 5, 0.005, [radiusX, radiusY, angle]);
    }
  }
});

test('seams between the parts of a group never show', () => {
  const tiles = times(6, (i) => ({ x: (i % 3) * 20, y: Math.floor(i / 3) * 20, width: 20, height: 20 }));
  for (const angle of [0, 0.7]) {
    const place = (shape) => moved(shape, angle * 1e6, 0, angle);
    const floor = place(tiles);
    near(gap(place({ x: 20, y: 20, radius: 1 }), floor), -21, 1e-8);
    near(gap(place({ x: 40, y: 7, radius: 0 }), floor), -7, 1e-8);
    assert.ok(collides(place({ x: 40, y: 7, radius: 0 }), floor));
    assert.ok(collides(place({ x1: 20, y1: 5, x2: 20, y2: 15 }), floor));
    const sunk = contact(floor, place({ x: 19, y: -8, width: 10, height: 10 }));
    near(sunk.depth, 2, 1e-6);
    nearVec(sunk.normal, { x: Math.sin(angle), y: -Math.cos(angle) }, 1e-9);
  }
});

test('polygons are taken as people have them', () => {
  const square = [
    [0, 0],
    [20, 0],
    [20, 20],
    [0, 20],
  ];
  const box = { x: 15, y: 8, width: 10, height: 4 };
  for (const points of [
    square.toReversed(),
    [...square, square[0]],
    square.flatMap((point) => [point, point]),
    [
      [0, 10],
      [0, 0],
      [7, 0],
      [20, 0],
      [20, 20],
      [0, 20],
      [0, 15],
    ],
    square.map(([x, y]) => ({ x, y })),
    [...square, ...square],
  ]) {
    assert.equal(gap({ points }, { x: 8, y: 10, radius: 1 }), -9);
    near(contact({ points }, box).depth, 5, 1e-9);
  }
  const keyhole = [
    [0, 0],
    [30, 0],
    [30, 30],
    [0, 30],
    [0, 15],
    [10, 15],
    [10, 20],
    [20, 20],
    [20, 10],
    [10, 10],
    [10, 15],
    [0, 15],
  ];
  assert.equal(gap({ points: keyhole }, { x: 4, y: 15, radius: 0 }), -4);
  assert.equal(gap({ points: keyhole }, { x: 15, y: 15, radius: 1 }), 4);
  assert.ok(collides({ points: keyhole }, { points: keyhole }));

  const flat = {
    points: [
      [0, 0],
      [20, 0],
      [10, 0],
    ],
  };
  assert.equal(gap(flat, { x: 10, y: 3, radius: 5 }), -2);
  assert.equal(gap(flat, { x: 5, y: -1, width: 2, height: 9 }), -1);
  assert.equal(gap({ points: [[3, 4]] }, { x: 0, y: 0, radius: 1 }), 4);
});

test('a polygon of 100,000 points works, and one that crosses itself too often is refused by its edges', () => {
  const wavy = times(100000, (i) => {
    const [angle, radius] = [(i / 100000) * 2 * Math.PI, 1000 + 20 * Math.cos((i / 1000) * 2 * Math.PI)];
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
  near(gap({ points: wavy }, { x: 1030, y: 0, radius: 4 }), 6, 1e-6);
  near(gap({ points: wavy }, { x: 1030, y: -1, width: 5, height: 2 }), 10, 1e-6);

  const random = seeded(5);
  const scribble = { points: times(3000, () => [random.between(0, 100), random.between(0, 100)]) };
  assert.throws(() => gap(scribble, { x: 50, y: 50, radius: 1 }), /RangeError.*crosses itself.*points \d+ and \d+/);
  assert.equal(gap({ x: 0, y: 0, radius: 1 }, { x: 3, y: 4, radius: 1 }), 3);
});

test('an empty group is apart from everything', () => {
  assert.equal(gap([], { x: 0, y: 0, radius: 1 }), Infinity);
  assert.equal(contact({ x: 0, y: 0, width: 1, height: 1 }, [[], []]), null);
});

test('each call sees the shape as it is now, even through getters that call the library', () => {
  const polygon = {
    points: [
      [0, 0],
      [10, 0],
      [0, 10],
    ],
  };
  const circle = {
    y: 0,
    radius: 1,
    get x() {
      return gap({ x: 0, y: 0, width: 1, height: 1 }, { x: 16, y: 0, radius: 0 });
    },
  };
  assert.equal(gap(polygon, circle), 4);
  polygon.points[1][0] = 12;
  assert.equal(gap(polygon, circle), 2);
});
