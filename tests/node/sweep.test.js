import assert from 'node:assert/strict';
import test from 'node:test';
import { gap, sweep } from 'circlide';
import { near, nearVec } from './support/assert.js';
import { seeded, times } from './support/random.js';
import { makers, moved } from './support/shapes.js';

test('a sweep agrees with fine stepping', () => {
  const random = seeded(6);
  let hits = 0;
  for (const make of Object.values(makers)) {
    for (let trial = 0; trial < 60; trial++) {
      const target = make(random);
      const circle = { x: random.between(-90, 90), y: random.between(-90, 90), radius: random.pick([0, 0.5, 8]) };
      const motion = { x: random.between(-60, 60) - circle.x, y: random.between(-60, 60) - circle.y };
      const gapAt = (t) => gap({ ...circle, x: circle.x + motion.x * t, y: circle.y + motion.y * t }, target);
      if (gapAt(0) <= 0) continue;
      const about = JSON.stringify([circle, motion, target]);
      const hit = sweep(circle, motion, target);
      for (let step = 0; step < 60; step++) assert.ok(gapAt(((hit?.fraction ?? 1) * step) / 60) >= 0, about);
      if (!hit) continue;
      hits++;
      near(gapAt(hit.fraction), 0, 1e-8, about);
      const centre = { x: circle.x + motion.x * hit.fraction, y: circle.y + motion.y * hit.fraction };
      nearVec(
        centre,
        { x: hit.point.x + hit.normal.x * circle.radius, y: hit.point.y + hit.normal.y * circle.radius },
        1e-8,
        about,
      );
      assert.ok(hit.normal.x * motion.x + hit.normal.y * motion.y < 0, about);
    }
  }
  assert.ok(hits > 150);
});

test('no speed gets through a wall of no thickness', () => {
  for (const wall of [
    { x1: 100, y1: -5, x2: 100, y2: 5 },
    { x: 100, y: -5, width: 0, height: 10 },
    {
      points: [
        [100, -5],
        [100, 5],
      ],
    },
  ]) {
    for (const speed of [200, 1e9, 2 ** 53]) {
      for (const radius of [0, 2]) {
        const hit = sweep({ x: 0, y: 1, radius }, { x: speed, y: 0 }, wall);
        near(hit.fraction * speed, 100 - radius, 1e-9);
        assert.deepEqual(
          [hit.point, hit.normal],
          [
            { x: 100, y: 1 },
            { x: -1, y: 0 },
          ],
        );
      }
    }
  }
});

test('a ray cannot slip through a vertex, and a graze is no hit', () => {
  const diamond = {
    points: [
      [10, 0],
      [20, -10],
      [30, 0],
      [20, 10],
    ],
  };
  assert.equal(sweep({ x: 0, y: 0, radius: 0 }, { x: 40, y: 0 }, diamond).fraction, 0.25);
  assert.equal(sweep({ x: 0, y: 0, radius: 0 }, { x: 10, y: 0 }, diamond).fraction, 1);
  assert.equal(sweep({ x: 0, y: 10, radius: 0 }, { x: 40, y: 0 }, diamond), null);
  assert.equal(sweep({ x: 0, y: 12, radius: 2 }, { x: 40, y: 0 }, diamond), null);
  assert.equal(
    sweep({ x: 0, y: 0, radius: 0 }, { x: 40, y: 40 }, { x: 10, y: 10, width: 5, height: 5 }).fraction,
    0.25,
  );
  assert.equal(sweep({ x: 0, y: 0, radius: 1 }, { x: 7, y: 0 }, { x: 10, y: 0, radius: 2 }).fraction, 1);
});

test('a circle in contact slides over seams to the next wall, and is stopped only moving inward', () => {
  const room = [
    ...times(4, (i) => ({ x: i * 20, y: 0, width: 20, height: 20 })),
    { x: 70, y: -30, width: 10, height: 30 },
  ];
  for (const angle of [0, 0.4]) {
    const along = (x, y) => moved({ x, y }, 0, 0, angle);
    const target = moved(room, 0, 0, angle);
    for (const [radius, sunk] of [
      [5, 0],
      [5, 1],
      [0, 0],
    ]) {
      const circle = { ...along(10, sunk - radius), radius };
      assert.equal(sweep(circle, along(50, 0), target), null);
      assert.equal(sweep(circle, along(0, -9), target), null);
      assert.equal(sweep(circle, along(5, 1), target).fraction, 0);
      near(sweep(circle, along(100, 0), target).fraction, (60 - radius) / 100, 1e-9);
    }
  }
  assert.equal(sweep({ x: 0, y: 0, radius: 1 }, { x: 0, y: 0 }, room), null);
  assert.equal(sweep({ x: 0, y: 0, radius: 1 }, { x: 1, y: 0 }, []), null);
});
