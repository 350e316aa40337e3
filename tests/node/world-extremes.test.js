// Balls that are very fast, very uneven, or too many for their room.

import assert from 'node:assert/strict';
import test from 'node:test';
import { World } from 'circlide';
import { about, atMost, near } from './support/assert.js';
import { seeded, times } from './support/random.js';
import { box, GRAVITY, overlap, run } from './support/worlds.js';

for (const [name, place] of Object.entries({
  'that is still': () => ({}),
  'that sleeps': () => ({}),
  'that comes head on': (speed) => ({ vx: -speed }),
  'that crosses its path': (speed, distance) => ({ y: -distance, vy: speed }),
})) {
  test(`a ball of any size and speed hits one ${name}`, () => {
    const random = seeded(41);
    for (const speed of [9000, 5e4, 1e6, 1e8]) {
      for (const radius of [0.5, 2, 10]) {
        const world = new World({ restitution: 1 });
        const distance = (speed / 60) * random.between(1, 2);
        const target = world.add({ x: distance, y: 0, radius, ...place(speed, distance) });
        if (name === 'that sleeps') run(world, 60);
        const [vx, vy] = [target.vx, target.vy];
        const shot = world.add({ x: 0, y: 0, radius, vx: speed });
        run(world, 3);
        // Equal balls that meet squarely exchange their velocities.
        for (const [found, expected] of [
          [shot.vx, vx],
          [shot.vy, vy],
          [target.vx, speed],
        ])
          near(found, expected, speed * 0.05, `${speed} ${radius}`);
      }
    }
  });
}

test('each of a volley of 500 fast balls hits its own target', () => {
  const world = new World();
  const targets = times(500, (i) => {
    world.add({ x: 0, y: 10 * i, radius: 1, vx: 30000 });
    return world.add({ x: 700 + i, y: 10 * i, radius: 1 });
  });
  run(world, 3);
  targets.forEach(({ vx }) => about(vx, 22500, 1e-4));
});

test('a large ball that bounces on a small one comes to rest on it', () => {
  for (const restitution of [0, 0.5, 0.9]) {
    for (const [small, large, rate] of [
      [10, 20, 144],
      [10, 40, 60],
      [5, 50, 144],
      [2, 60, 60],
    ]) {
      const world = new World({ gravity: GRAVITY, bounds: box(800, 600), restitution });
      world.add({ x: 400, y: 600 - small, radius: small });
      const top = world.add({ x: 400, y: 400, radius: large });
      times(15 * rate, () => world.step(1 / rate));
      assert.ok(world.resting, `${restitution} ${small} ${large}`);
      near(top.y, 600 - 2 * small - large, 1.5);
    }
  }
});

test('a column of balls with no bounce rebounds by under a sixth of its fall', () => {
  for (const count of [3, 10, 30]) {
    const world = new World({ gravity: GRAVITY, bounds: box(10, 1000), restitution: 0 });
    const balls = times(count, (i) => world.add({ x: 5, y: 695 - 10 * i, radius: 5 }));
    run(world, 47);
    run(world, 120, () => atMost(balls.reduce((sum, { y }, i) => sum + (995 - 10 * i - y), 0) / count, 50, `${count}`));
  }
});

/** A square box whose balls have `fill` times its area. */
function overfull(count, fill, gravity, radiusOf) {
  const random = seeded(42);
  const radii = times(count, () => radiusOf(random));
  const side = Math.sqrt(radii.reduce((sum, radius) => sum + Math.PI * radius ** 2, 0) / fill);
  const world = new World({ gravity, bounds: box(side, side) });
  for (const radius of radii) world.add({ x: side * random.next(), y: side * random.next(), radius });
  return world;
}

for (const fill of [0.95, 1.3, 2, 5]) {
  test(`balls with ${fill} times the area of their box come to rest, and part when there is room`, () => {
    for (const gravity of [undefined, GRAVITY]) {
      for (const radiusOf of [() => 10, (random) => random.between(5, 15)]) {
        const world = overfull(150, fill, gravity, radiusOf);
        run(world, 300);
        const before = [...world.balls].map(({ x, y }) => ({ x, y }));
        run(world, 1);
        before.forEach(({ x, y }, i) => atMost(Math.hypot(world.balls.x[i] - x, world.balls.y[i] - y), 0.5));
        for (let step = 0; step < 900 && !world.resting; step++) world.step(1 / 60);
        assert.ok(world.resting);

        if (gravity) world.walls.top = false;
        else [...world.balls].slice(0, 150 * (1 - 0.5 / fill)).forEach((ball) => ball.remove());
        run(world, 300);
        atMost(overlap(world, 0.99), 0.6);
      }
    }
  });
}

test('each of many small fields pulls a ball as it would alone, also one that is struck into it', () => {
  const pathsOf = (count) => {
    const world = new World({ restitution: 1 });
    const balls = times(count, (i) => {
      world.addField({ x: 100 * i + 15, y: 12, radius: 10, strength: 5000, falloff: 'linear' });
      world.add({ x: 100 * i + 12, y: -30, radius: 2, vy: 900 });
      return world.add({ x: 100 * i + 12, y: -8, radius: 2 });
    });
    run(world, 6);
    return balls.map(({ vx }) => vx);
  };
  const [alone] = pathsOf(1);
  assert.ok(alone > 5);
  pathsOf(40).forEach((vx) => about(vx, alone, 1e-3));
});

test('a listener that is added later is given the exits of the contacts that there were, with their points', () => {
  const world = new World({ gravity: GRAVITY, bounds: box(100, 100) });
  const low = world.add({ x: 50, y: 90, radius: 10 });
  world.add({ x: 50, y: 70, radius: 10 });
  run(world, 90);
  const exits = [];
  world.on('exit', (a, b, { point, normal }) => exits.push([point.x, point.y, Math.abs(normal.y)].map(Math.round)));
  low.remove();
  run(world, 1);
  assert.deepEqual(exits.sort(), [
    [50, 100, 1],
    [50, 80, 1],
  ]);
});
