// Rigid bodies that are concave or have holes, and bodies that change their shape.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { collides, gap, World } from 'circlide';
import { depthBetween } from '../bench/support/depth.js';
import { about, atMost, near, nearVec } from './support/assert.js';
import { deepest, falling } from './support/bodies.js';
import { seeded, times } from './support/random.js';
import { box, card, run } from './support/worlds.js';

const pairs = (...numbers) => times(numbers.length / 2, (i) => numbers.slice(2 * i, 2 * i + 2));
const regular = (count, radiusOf, turns = 1) =>
  times(count, radiusOf).map((radius, i) =>
    [Math.cos, Math.sin].map((wave) => radius * wave((2 * Math.PI * turns * i) / count)),
  );
const ring = (at, outer, inner, count = 24) => ({
  ...at,
  points: regular(count, () => outer),
  holes: [regular(count, () => inner)],
});
const CUP = pairs(-50, -40, -40, -40, -40, 30, 40, 30, 40, -40, 50, -40, 50, 40, -50, 40);

/** The area, centre and polar moment about that centre, by the shoelace formulas. */
function momentsOf(outline, ...holes) {
  const sums = [0, 0, 0, 0];
  [outline, ...holes].forEach((points, index) =>
    points.forEach(([x, y], i) => {
      const [u, v] = points[(i + 1) % points.length];
      const terms = [1 / 2, (x + u) / 6, (y + v) / 6, (x * x + x * u + u * u + y * y + y * v + v * v) / 12];
      terms.forEach((term, which) => (sums[which] += (index ? -1 : 1) * (x * v - u * y) * term));
    }),
  );
  const [area, x, y] = [sums[0], sums[1] / sums[0], sums[2] / sums[0]];
  return { area, x, y, inertia: sums[3] - area * (x * x + y * y) };
}

test('mass, centre and inertia are those of the true area, and the shape reads back as given', () => {
  const { between, whole } = seeded(1);
  const world = new World();
  times(200, (trial) => {
    const points = regular(whole(8, 60), () => between(30, 90));
    const holes = trial % 2 ? [regular(whole(4, 12), () => between(8, 24))] : [];
    const shape = {
      points,
      holes,
      x: between(-999, 999),
      y: between(-999, 999),
      angle: trial % 3 ? 0 : between(-3, 3),
    };
    const body = world.addRigidBody(shape);
    const { area, x, y, inertia } = momentsOf(points, ...holes);
    const [cos, sin] = [Math.cos(shape.angle), Math.sin(shape.angle)];
    about(body.mass, area, 1e-7);
    about(body.inertia, inertia, 1e-7);
    nearVec(body, { x: shape.x + x * cos - y * sin, y: shape.y + x * sin + y * cos }, 1e-5);
    assert.deepEqual(body.shape, shape);
  });
});

test('an outline that crosses itself or its holes is filled as `collides` fills it', () => {
  const { between, whole } = seeded(2);
  times(60, (trial) => {
    // On a lattice, edges coincide and corners touch.
    const coordinate = () => (trial % 2 ? 25 * whole(0, 4) : between(0, 100));
    const outline = (count) => times(count, () => [coordinate(), coordinate()]);
    const shape = { points: outline(whole(6, 14)), holes: times(trial % 3, () => outline(3)) };
    const samples = times(1600, (i) => ({ x: 2.5 * (i % 40) + 1.13, y: 2.5 * Math.floor(i / 40) + 1.41, radius: 0 }));
    const inside = samples.map((point) => gap(point, shape) < 0);
    const area = 6.25 * inside.filter(Boolean).length;
    if (area === 0) return;
    const world = new World();
    const body = world.addRigidBody(shape);
    assert.deepEqual(
      samples.map(({ x, y }) => world.pick(x, y) === body),
      inside,
      JSON.stringify(shape),
    );
    near(body.mass, area, 200, shape);
    world.dispose();
  });
});

test('a tangle is refused as `collides` refuses it', () => {
  const shape = { points: regular(1001, () => 100, 500) };
  assert.throws(() => new World().addRigidBody(shape), /crosses itself more than 20,000 times/);
});

test('a cup that falls holds its balls', () => {
  const world = falling({ bounds: box(400, 600), spin: true });
  const cup = world.addRigidBody({ points: CUP, x: 200, y: 100 });
  const balls = times(6, (i) => world.add({ x: 175 + 25 * (i % 3), y: 90 + 22 * Math.floor(i / 3), radius: 10 }));
  run(world, 300);
  for (const { x, y } of balls) assert.ok(Math.abs(x - cup.x) < 31 && y < 581 && y > 530, `${x}, ${y}`);
  atMost(deepest([cup], balls), 0.5);
});

test('a ring stays on a peg, however hard it is flung', () => {
  for (const speed of [0, 500, 5000]) {
    const world = falling();
    world.addObstacle({ x: 0, y: 0, radius: 4 });
    const body = world.addRigidBody(ring({ x: 5, y: 0 }, 50, 40), { vx: speed, angularVelocity: 5 });
    run(world, 300, () => atMost(Math.hypot(body.x, body.y), 37));
  }
});

test('two hooks hang from each other', () => {
  const points = pairs(
    -20,
    -40,
    20,
    -40,
    20,
    -20,
    14,
    -20,
    14,
    -34,
    -14,
    -34,
    -14,
    34,
    14,
    34,
    14,
    20,
    20,
    20,
    20,
    40,
    -20,
    40,
  );
  const world = falling({ damping: 1 });
  world.addObstacle({ x: 0, y: -30, radius: 3 });
  const hooks = [world.addRigidBody({ points }), world.addRigidBody({ points, x: 8, y: 60, angle: Math.PI })];
  run(world, 900);
  assert.ok(world.resting && hooks[1].y < 90, `${hooks[1].y}`);
  atMost(deepest(hooks), 0.5);
});

test('boxes and balls slide over the seams of a comb, and a wedge does not slip into one', () => {
  // Its teeth point down, so the seams end on its flat back.
  const teeth = times(20, (i) => pairs(800 - 40 * i, 40, 780 - 40 * i, 40, 780 - 40 * i, 10, 760 - 40 * i, 10)).flat();
  const combIn = (world) => world.addRigidBody({ points: [[0, 0], [800, 0], ...teeth] }, { mass: Infinity });
  for (const shape of [
    card({ x: 30, y: -10 }, 20, 20),
    { x: 30, y: -10, radius: 10 },
    { points: pairs(20, 0, 30, -15, 40, 0) },
  ]) {
    const world = falling({ friction: 0, restitution: 0, rollingFriction: 0 });
    combIn(world);
    const body = 'radius' in shape ? world.add(shape, { vx: 300 }) : world.addRigidBody(shape, { vx: 300 });
    run(world, 140, () => atMost(Math.abs(body.vy), 2));
    about(body.vx, 300, 0.005);
  }
  const world = falling();
  const cup = world.addRigidBody({ points: CUP, angle: Math.PI }, { mass: Infinity });
  const wedges = [-50, -40, 0, 40].map((x) =>
    world.addRigidBody({ x: x + 0.01, y: -60, points: pairs(0, 0, -4, -40, 4, -40) }, { fixedRotation: true }),
  );
  run(world, 120);
  atMost(deepest([cup], wedges), 0.5);
});

test('a heap of stars, rings and cups comes to rest with little overlap, and a save of it opens at rest', () => {
  const world = falling({ bounds: box(500, 900) });
  const kinds = [
    (at) => ring(at, 30, 20, 14),
    (at) => ({ ...at, points: regular(10, (i) => (i % 2 ? 14 : 36)) }),
    (at) => ({ ...at, points: CUP.map(([x, y]) => [x / 2, y / 2]) }),
  ];
  const bodies = times(48, (i) =>
    world.addRigidBody(kinds[i % 3]({ x: 50 + 80 * (i % 6) + i / 9, y: 50 + 80 * Math.floor(i / 6), angle: i })),
  );
  run(world, 600);
  assert.ok(world.resting);
  atMost(deepest(bodies), 1);
  assert.ok(World.fromJSON(JSON.stringify(world)).resting);
});

test('a new shape keeps the velocity, the options and the places of the joints', () => {
  const world = new World();
  const body = world.addRigidBody(box(40, 20), { vx: 5, angle: 0.5, friction: 0.9 });
  const weighed = world.addRigidBody(card({ x: 0, y: 500 }, 10, 10), { mass: 7 });
  const spring = world.addSpring(weighed, body, { anchorB: { x: 30, y: 5 } });
  const before = world.snapshot();
  body.shape = { points: CUP, x: 10, y: 0, angle: 1 };
  weighed.shape = card({ x: 9, y: 500 }, 30, 30);
  assert.deepEqual([body.vx, body.friction, body.angle, weighed.mass], [5, 0.9, 1, 7]);
  about(body.mass, 2400, 1e-9);
  nearVec(spring.anchorA, { x: 0, y: 500 }, 1e-9);
  nearVec(spring.anchorB, { x: 30, y: 5 }, 1e-9);
  world.restore(before);
  assert.deepEqual([body.mass, body.shape.width], [800, 40]);
});

test('neighbours make room for a new shape, and gain no speed', () => {
  const world = new World();
  const body = world.addRigidBody(card({ x: 0, y: 0 }, 20, 20));
  const others = [world.add({ x: 25, y: 0, radius: 10 }), world.addRigidBody(card({ x: -25, y: 0 }, 20, 20))];
  run(world, 60);
  body.shape = card({ x: 0, y: 0 }, 50, 50);
  run(world, 30);
  for (const other of others) {
    assert.ok(!collides(card(body, 49, 49), other.shape ?? other));
    atMost(Math.hypot(other.vx, other.vy), 1);
  }
});

test('concave bodies that are put through each other come apart', () => {
  const { between } = seeded(8);
  times(40, (trial) => {
    const world = trial % 2 ? new World() : falling({ bounds: { x: -400, y: -400, width: 800, height: 480 } });
    const corners = (points) => points.map(([x, y]) => ({ x, y }));
    const hoop = { points: corners(regular(24, () => 40)), holes: [corners(regular(24, () => 30))] };
    const cup = { points: corners(CUP) };
    const [a, b] = [
      [hoop, hoop],
      [hoop, cup],
      [cup, cup],
    ][trial % 3].map((shape) =>
      Object.assign(world.addRigidBody(shape), { x: between(-25, 25), y: between(-25, 25), angle: between(0, 6) }),
    );
    run(world, 120);
    atMost(depthBetween(a.shape, b.shape), 1, `trial ${trial}`);
  });
});

test('a ring holds a heavy block that is thrown about in it', () => {
  times(12, (angle) => {
    const world = falling({ bounds: { x: -400, y: -400, width: 800, height: 800 } });
    const hoop = world.addRigidBody(ring({}, 50, 42));
    const motion = { vx: 3000 * Math.cos(angle), vy: 3000 * Math.sin(angle), angularVelocity: angle };
    const block = world.addRigidBody(card({ x: 0, y: 0 }, 50, 50), { mass: 100 * hoop.mass, ...motion });
    run(world, 120);
    atMost(Math.hypot(block.x - hoop.x, block.y - hoop.y), 15);
  });
});
