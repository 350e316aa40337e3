import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gap, separate } from 'circlide';
import { atMost, near, nearVec } from './support/assert.js';
import { assertSeparates, bubbles, deepestOverlap, heap, mean } from './support/layout.js';
import { seeded, times } from './support/random.js';

const box = (width, height, x = 0, y = 0) => ({ x, y, width, height });
const square = (half) => [
  [-half, -half],
  [half, -half],
  [half, half],
  [-half, half],
];

test('5,000 bubbles end with no overlap, having moved at most 66 px on average', () => {
  const circles = bubbles(5000);
  atMost(mean(assertSeparates(circles)), 66);
  atMost(deepestOverlap(circles), 1e-12);
});

test('a lone pair parts along its own line until it just touches, the smaller circle giving way more', () => {
  const equal = [0, 12].map((x) => ({ x, y: 7, radius: 10 }));
  assertSeparates(equal);
  assert.deepEqual(
    equal,
    [-4, 16].map((x) => ({ x, y: 7, radius: 10 })),
  );
  const [large, small] = [
    { x: 0, y: 0, radius: 30 },
    { x: 9.3, y: 12.4, radius: 3 },
  ];
  const [largeMove, smallMove] = assertSeparates([large, small]);
  atMost(5 * largeMove, smallMove);
  atMost(gap(large, small), 0.01);
  near(small.y / small.x, 4 / 3, 1e-9);
});

test('a circle moves only when something pushes it', () => {
  const bystanders = [
    { x: 900, y: 0, radius: 10 },
    { x: 920, y: 0, radius: 10 },
    { x: 912, y: 36, radius: 4 },
    { x: 990, y: -990, radius: 10 },
    { x: 1e-40, y: 950, radius: 1 },
  ];
  const setting = { bounds: box(2000, 2000, -1000, -1000), obstacles: [box(50, 50, 890, 40)] };
  for (const lock of [undefined, 'x', 'y']) {
    const moves = assertSeparates([...bystanders, ...bubbles(200)], { ...setting, lock });
    assert.deepEqual(moves.slice(0, 5), [0, 0, 0, 0, 0]);
  }
});

test('it is repeatable whatever ran before, and a second call changes nothing', () => {
  const [first, second] = [bubbles(400), bubbles(400)];
  separate(first, { margin: 1 });
  separate(heap(50, 0, 0, 5), { bounds: box(70, 70), lock: 'x', obstacles: [box(9, 9)] });
  separate(second, { margin: 1 });
  assert.deepEqual(second, first);
  assert.equal(Math.max(...assertSeparates(second, { margin: 1 })), 0);
});

test('circles at one point become a compact disc', () => {
  for (const count of [2, 3, 10, 3000, 12_000]) {
    // A disc that is three quarters full has this radius, and its points are on average 2/3 of that from the centre.
    const radius = 5 * Math.sqrt(count / 0.75);
    atMost(mean(assertSeparates(heap(count, 40, -7, 5))), (radius * 2) / 3 + 3);
  }
});

test('circles on one line leave it instead of stretching it', () => {
  for (const [dx, dy] of [
    [1, 0],
    [0, 1],
    [0.5, 0.5],
    [9.9, 0],
  ]) {
    atMost(Math.max(...assertSeparates(times(2000, (i) => ({ x: i * dx, y: i * dy, radius: 5 })))), 150);
  }
});

test('radii may differ widely, and be 0', () => {
  const { between, next } = seeded(2);
  const mixed = times(800, () => ({ x: between(0, 500), y: between(0, 500), radius: 0.01 * 1e4 ** next() }));
  assertSeparates([...mixed, { x: 0, y: 0, radius: 2000 }]);
  atMost(mean(assertSeparates([{ x: 0, y: 0, radius: 2000 }, ...heap(500, 9, 0, 3)])), 2100);
  const points = heap(8000, 1, 1, 0);
  assert.equal(Math.max(...assertSeparates(points)), 0);
  assertSeparates([...points.slice(0, 500), ...heap(3, 0, 0, 9)]);
  assertSeparates(heap(200, 1, 1, 0), { margin: 4 });
});

test('the scale and the distance from the origin do not matter', () => {
  const usual = mean(assertSeparates(bubbles(300)));
  for (const [scale, offset] of [
    [1e-24, 0],
    [1e12, 0],
    [1, 1e12],
    [1e-3, -1e7],
  ]) {
    const circles = bubbles(300).map(({ x, y, radius }) => ({
      x: x * scale + offset,
      y: y * scale - offset,
      radius: radius * scale,
    }));
    near(mean(assertSeparates(circles)) / scale, usual, 0.1 * usual);
  }
  // Here the numbers are a whole pixel apart, and none may pass the limit.
  assertSeparates(heap(30, 2 ** 53, -(2 ** 53), 0.2));
});

test('a lock makes a tight beeswarm', () => {
  for (const [lock, free] of ['xy', 'yx']) {
    const { between } = seeded(3);
    const swarm = times(2000, () => ({ [lock]: between(0, 600), [free]: 50, radius: 3 }));
    // Their area, spread over a band that is 65% full, lies on average a quarter of its height from the middle.
    atMost(mean(assertSeparates(swarm, { lock })), (2000 * Math.PI * 9) / 0.65 / 600 / 4);
    const stack = heap(1001, 0, 0, 3);
    near(Math.max(...assertSeparates(stack, { lock, margin: 1 })), 500 * 7, 1e-3);
  }
});

test('a beeswarm parts evenly round an obstacle', () => {
  const swarm = times(200, (i) => ({ x: i / 4, y: 0, radius: 2 }));
  assertSeparates(swarm, { lock: 'x', obstacles: [box(80, 40, -15, -20)] });
  near(swarm.filter(({ y }) => y > 0).length, 100, 10);
});

test('under a lock, circles that nearly fit are only nudged', () => {
  const column = times(8, (i) => ({ x: i % 3, y: 9.8 * i, radius: 5 }));
  atMost(Math.max(...assertSeparates(column, { lock: 'x' })), 1);
});

test('under a lock, circles are fitted back into bounds that they are known to fit', () => {
  for (let seed = 0; seed < 24; seed++) {
    const { between, pick } = seeded(seed);
    const [[lock, free], margin, side] = [pick(['xy', 'yx']), pick([0, 1]), pick([100, 200])];
    const circles = [];
    for (let area = 0, largest = 12; area < 0.58 * side * side; largest = Math.max(4, largest - 0.001)) {
      const radius = between(0.8, 1) * largest;
      const circle = { x: between(radius, side - radius), y: between(radius, side - radius), radius };
      if (circles.some((other) => Math.hypot(other.x - circle.x, other.y - circle.y) < other.radius + radius + margin))
        continue;
      circles.push(circle);
      area += Math.PI * (radius + margin / 2) ** 2;
    }
    for (const circle of circles) circle[free] = side / 2;
    assertSeparates(circles, { lock, margin, bounds: box(side, side) });
  }
});

test('a large heap leaves alone the circles that it does not reach', () => {
  const lattice = times(900, (i) => ({ x: 2000 + 10 * (i % 30), y: 10 * Math.floor(i / 30), radius: 5 }));
  const obstacles = [box(60, 300, 100, -150)];
  const moves = assertSeparates([...lattice, ...heap(3000, 0, 0, 5)], { obstacles });
  assert.equal(Math.max(...moves.slice(0, 900)), 0);
});

test('bounds hold circles that fill four fifths of them, wherever they start', () => {
  const { between } = seeded(4);
  const side = Math.sqrt((400 * Math.PI * 25) / 0.8);
  assertSeparates(heap(400, -1e6, 3, 5), { bounds: box(side, side, 0.1, 0.7) });
  assertSeparates(
    times(400, () => ({ x: between(0, side), y: between(0, side), radius: 5 })),
    { bounds: box(side, side) },
  );
  assertSeparates(heap(1, 3, 3, 10), { bounds: box(20, 20) });
  assertSeparates(heap(2, 3, 3, 10), { bounds: box(40, 20) });
  assertSeparates(heap(4, 20, 20, 10), { bounds: box(40, 40) });
});

test('bounds may be flipped, turned or rounded, and the margin does not apply to them', () => {
  const circles = heap(1, 500, 500, 10);
  assert.ok(separate(circles, { bounds: box(-100, -100, 100, 100), margin: 5 }).converged);
  nearVec(circles[0], { x: 90, y: 90 }, 0);
  for (const more of [{ angle: 0.6 }, { cornerRadius: 60 }]) {
    const bounds = { ...box(200, 120), ...more };
    const crowd = heap(150, 300, -40, 5);
    assert.ok(separate(crowd, { bounds }).converged);
    for (const { x, y } of crowd) atMost(gap({ x, y, radius: 0 }, bounds), -5);
  }
});

test('a circle leaves an obstacle by the shortest way that is open', () => {
  const leave = (x, y, options) => {
    const circles = heap(1, x, y, 5);
    assertSeparates(circles, options);
    return circles[0];
  };
  nearVec(leave(50, 10, { obstacles: [box(200, 100)], margin: 2 }), { x: 50, y: -7 }, 1e-9);
  nearVec(leave(98, 20, { obstacles: [box(100, 100), box(100, 100, 100)] }), { x: 98, y: -5 }, 1e-9);
  nearVec(leave(200, 10, { obstacles: [box(400, 100)], bounds: box(400, 400) }), { x: 200, y: 105 }, 25);
  nearVec(leave(3, 30, { obstacles: [box(200, 100)], lock: 'x' }), { x: 3, y: -5 }, 1);
  nearVec(leave(63, 4, { obstacles: [{ x: 0, y: 0, radius: 100 }], lock: 'x' }), { x: 63, y: 84 }, 1);
});

test('circles escape from slots and holes that are too small for them', () => {
  const slotted = { points: [...square(100).slice(0, 3), [3, 100], [3, -50], [-3, -50], [-3, 100], [-100, 100]] };
  assertSeparates(heap(60, 0, 0, 5), { obstacles: [slotted] });
  assertSeparates(heap(200, 0, 0, 5), { obstacles: [{ points: square(200), holes: [square(30)] }] });
  assertSeparates(heap(200, 50, 50, 5), { obstacles: [box(20, 100, 100)], bounds: box(400, 100) });
});

test('every option holds together with the others', () => {
  for (let seed = 0; seed < 120; seed++) {
    const { between, pick, whole } = seeded(seed);
    const scale = pick([1, 1, 1e-9, 1e9]);
    const at = () => between(130, 270) * scale;
    const star = times(14, (i) => [Math.cos, Math.sin].map((f) => (i % 2 ? 20 : 60) * scale * f((i * Math.PI) / 7)));
    const obstacles = [
      { points: star, x: at(), y: at() },
      { x: at(), y: at(), radiusX: 40 * scale, radiusY: 12 * scale, angle: 1 },
      [{ x1: at(), y1: at(), x2: at(), y2: at() }, []],
    ].slice(whole(0, 2));
    const circles = times(whole(1, 60), () => ({ x: at(), y: at(), radius: pick([0, 2, 5, 7]) * scale }));
    const [margin, lock] = [pick([0, 1.5]) * scale, pick([undefined, 'x', 'y'])];
    assertSeparates(circles, { margin, lock, obstacles, bounds: box(400 * scale, 400 * scale) });
  }
});

test('when circles cannot fit, they stay in bounds and the deepest overlap is reported', () => {
  for (const [count, side, margin] of [
    [60, 60, 0],
    [3, 19, 0],
    [20, 50, 6],
    [7000, 11, 0],
  ]) {
    const circles = heap(count, 0, 0, 5);
    const { converged, maxOverlap } = separate(circles, { bounds: box(side, side), margin });
    assert.equal(converged, false);
    near(maxOverlap, deepestOverlap(circles, margin), 1e-9);
    for (const { x, y } of circles) atMost(Math.max(Math.abs(x - side / 2), Math.abs(y - side / 2)), side / 2 - 5);
  }
});

test('what sticks out of the bounds or into an obstacle counts as overlap', () => {
  const large = heap(1, 0, 0, 30);
  assert.deepEqual(separate(large, { bounds: box(40, 100) }), { converged: false, maxOverlap: 10 });
  nearVec(large[0], { x: 20, y: 30 }, 0);
  const locked = heap(2, -7, 50, 5);
  assert.deepEqual(separate(locked, { bounds: box(100, 100), lock: 'x' }), { converged: false, maxOverlap: 12 });
  assert.deepEqual([locked[0].x, deepestOverlap(locked)], [-7, 0]);
  const [covered] = heap(1, 50, 50, 5);
  const cover = box(300, 300, -100, -100);
  const result = separate([covered], { bounds: box(100, 100), obstacles: [cover] });
  assert.deepEqual(result, { converged: false, maxOverlap: -gap(covered, cover) });
});
