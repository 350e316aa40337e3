import assert from 'node:assert/strict';
import test from 'node:test';
import { findPairs, gap, World } from 'circlide';
import { atMost, near } from './support/assert.js';
import { seeded, times } from './support/random.js';
import { box, GRAVITY, meanSpeed, overlap, pile, run, scatter, topSpeed } from './support/worlds.js';

function expectRest(world) {
  atMost(overlap(world, 0.99), 0.5, 'overlap');
  atMost(meanSpeed(world), 1, 'mean speed');
}

const expectInBounds = ({ balls, bounds }) =>
  assert.ok([...balls].every(({ x, y, radius }) => gap({ x, y, radius: 0 }, bounds) <= 1e-9 - radius));
const deepestIn = (world, shape) =>
  Math.max(0, ...findPairs(world.balls, { against: [shape], gaps: true }).gap.map((found) => -found));

for (const [name, options] of Object.entries({
  '10,000 balls': {},
  'bouncy balls': { count: 2700, perRow: 30, restitution: 0.8 },
  'bouncy balls with friction': { count: 2700, perRow: 30, restitution: 0.5, friction: 0.4 },
  '180 layers': { count: 2880, perRow: 16 },
})) {
  test(`a pile of ${name} comes to rest uncrushed`, () => {
    const world = pile(options);
    run(world, 600);
    expectRest(world);
    expectInBounds(world);
  });
}

test('a pile rests with uneven frame times', () => {
  const world = pile({ count: 1800, perRow: 30, restitution: 0.5 });
  const random = seeded(15);
  times(600, () => world.step(random.pick([1 / 60, 1 / 144, 1 / 30, 1e-5, random.between(0, 0.05)])));
  expectRest(world);
});

test('a pile of radii from 2 to 50 rests', () => {
  for (const seed of [11, 12, 13, 14]) {
    const world = new World({ gravity: GRAVITY, bounds: box(700, 2000) });
    scatter(world, 600, world.bounds, (_, i) => ({ radius: 2 + 48 * (1 - i / 600) ** 4 }), seed);
    run(world, 600);
    expectRest(world);
  }
});

test('a pile bears a ball 100 times heavier', () => {
  const world = pile({ count: 600, perRow: 30, restitution: 0.5, friction: 0.3 });
  run(world, 120);
  world.add({ x: 160, y: 1700, radius: 20, mass: 100 * Math.PI * 25 });
  run(world, 480);
  expectRest(world);
});

/** A heap at rest on a ledge. */
function heap(friction = 0.6) {
  const world = new World({ gravity: GRAVITY, bounds: box(1000, 1000), restitution: 0, friction });
  const ledge = world.addObstacle({ x: 400, y: 500, width: 200, height: 20 });
  for (let row = 0; row < 12; row++) {
    times(12 - row, (i) => world.add({ x: 445 + row * 5 + i * 10, y: 495 - row * 8.67, radius: 5 }));
  }
  run(world, 180);
  const onLedge = () =>
    [...world.balls].filter(
      ({ x, y }) => Math.abs(x - ledge.shape.x - 100) < 100 && Math.abs(y - ledge.shape.y + 60) < 60,
    ).length;
  return { world, ledge, onLedge };
}

test('friction holds a heap on a ledge, and without it the heap runs off', () => {
  const { world, onLedge } = heap();
  run(world, 600);
  assert.equal(onLedge(), 78);
  atMost(Math.min(...world.balls.y), 401);
  atMost(heap(0).onLedge(), 25);
});

test('an obstacle that moves with carry takes its heap along and flings nothing', () => {
  for (const [dx, dy] of [
    [200, 0],
    [0, -200],
    [0, 200],
    [-150, -130],
  ]) {
    const { world, ledge, onLedge } = heap();
    ledge.moveBy(dx, dy, { carry: true });
    run(world, 30, () => atMost(topSpeed(world), 5));
    assert.equal(onLedge(), 78);
  }
});

test('a heap on two obstacles that move together is carried once', () => {
  const world = new World({ gravity: GRAVITY });
  const supports = [0, 14].map((x) => world.addObstacle({ x, y: 0, radius: 5 }));
  const ball = world.add({ x: 7, y: -8, radius: 5 });
  run(world, 60);
  const { x, y } = ball;
  supports.forEach((support) => support.moveBy(30, -100, { carry: true }));
  run(world, 1);
  near(Math.hypot(ball.x - x - 30, ball.y - y + 100), 0, 0.01);
});

test('an obstacle pushes what is in its way, however far it moves, at a bounded speed', () => {
  const world = new World();
  const paddle = world.addObstacle({ x1: 0, y1: -500, x2: 0, y2: 500 });
  const balls = times(100, (i) => world.add({ x: 10 + (i % 10) * 10, y: Math.floor(i / 10) * 10, radius: 4 }));
  const behind = world.add({ x: -10, y: 0, radius: 4 });
  paddle.moveBy(120, 0);
  const late = world.add({ x: 60, y: 300, radius: 4 });
  run(world, 1);
  assert.ok(balls.every((ball) => ball.x > 123.9));
  run(world, 60, () => atMost(topSpeed(world), 510));
  assert.deepEqual([behind.x, late.x], [-10, 60]);
  atMost(overlap(world, 1), 0.5);
});

test('an obstacle that appears or is replaced on top of balls puts them outside without flinging them', () => {
  const world = pile({ count: 1200, perRow: 60 });
  run(world, 200);
  const obstacle = world.addObstacle({ x: 200, y: 1880, width: 150, height: 200 });
  for (const shape of [obstacle.shape, { x: 500, y: 1950, radius: 70 }]) {
    obstacle.shape = shape;
    run(world, 1);
    atMost(deepestIn(world, shape), 0.3);
    // As the heap slumps, a fall accounts for 600 px/s, and now and then a ball is squeezed out a little faster.
    run(world, 300, (step) => {
      atMost(meanSpeed(world), 100, `step ${step}`);
      atMost(topSpeed(world), step < 5 ? 250 : 1000, `step ${step}`);
    });
    expectInBounds(world);
    atMost(overlap(world, 0.99), 0.5);
  }
});

test('a ball squeezed against a thin wall escapes on its own side', () => {
  const world = new World();
  world.addObstacle({ x1: -1000, y1: 0, x2: 1000, y2: 0 });
  const piston = world.addObstacle({ x: -30, y: -60, width: 60, height: 40 });
  const ball = world.add({ x: 3, y: -6, radius: 5 });
  run(world, 1);
  run(world, 12, () => piston.moveBy(0, 2));
  atMost(ball.y, -4.8);
  atMost(-gap(ball, piston.shape), 0.3);
});

test('bounds that shrink keep every ball, and centre one that is too large', () => {
  const world = pile({ count: 900, perRow: 40 });
  run(world, 100);
  world.bounds = box(250, 1800);
  run(world, 1);
  expectInBounds(world);
  run(world, 400, () => atMost(topSpeed(world), 700));
  expectRest(world);

  const tight = new World({ gravity: GRAVITY, bounds: box(30, 100) });
  const large = tight.add({ x: 3, y: 30, radius: 20, vx: 50 });
  run(tight, 200);
  near(large.x, 15, 1e-9);
  near(large.y, 80, 1e-3);
});

test('10,000 balls added at one point spread out quietly', () => {
  const world = new World();
  const random = seeded(16);
  times(10000, () => world.add({ x: 5, y: 5, radius: random.between(3, 5) }));
  run(world, 60, () => atMost(topSpeed(world), 100));
  atMost(overlap(world, 1), 0.5);
});

test('balls added in a corner, on a line or two at a point all come apart', () => {
  for (const [count, place] of [
    [1000, () => [1, 1]],
    [300, (i) => [i * 2, 250]],
    [2, () => [300, 250]],
  ]) {
    const world = new World({ bounds: box(600, 500) });
    times(count, (i) => world.add({ x: place(i)[0], y: place(i)[1], radius: 4 }));
    run(world, 180, () => atMost(topSpeed(world), 150));
    atMost(overlap(world, 1), 0.5);
    expectInBounds(world);
  }
});
