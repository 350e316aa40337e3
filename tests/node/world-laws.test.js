// What must hold in any scene: momentum, energy, order, and matched events.

import assert from 'node:assert/strict';
import test from 'node:test';
import { gap, World } from 'circlide';
import { atMost, near } from './support/assert.js';
import { seeded, times } from './support/random.js';
import { makers, moved } from './support/shapes.js';
import { box, GRAVITY, overlap, pile, run, scatter, topSpeed } from './support/worlds.js';

const mean = (world, of) => {
  const balls = [...world.balls];
  return balls.reduce((sum, ball) => sum + ball.mass * of(ball), 0) / balls.reduce((sum, ball) => sum + ball.mass, 0);
};
const energy = (world) => mean(world, (ball) => (ball.vx ** 2 + ball.vy ** 2) / 2 + world.gravity.y * (400 - ball.y));
const anyStep = (random) => random.pick([1 / 60, 1 / 144, 1 / 30, 1e-4, random.between(0, 0.05)]);
const thrown = (random) => ({
  radius: random.between(3, 12),
  vx: random.between(-300, 300),
  vy: random.between(-300, 300),
});

for (const seed of [1, 2, 3]) {
  test(`a cloud keeps its momentum, and falls as one (seed ${seed})`, () => {
    const random = seeded(seed);
    const world = new World({ gravity: GRAVITY, restitution: random.next(), friction: random.next() });
    scatter(world, 200, box(350, 350), (r) => ({ ...thrown(r), mass: 10 ** r.between(0, 2) }), seed);
    const [vx, vy] = [mean(world, (ball) => ball.vx), mean(world, (ball) => ball.vy)];
    let seconds = 0;
    times(60, () => {
      const step = anyStep(random);
      world.step(step);
      seconds += step;
    });
    near(
      mean(world, (ball) => ball.vx),
      vx,
      0.01,
    );
    near(
      mean(world, (ball) => ball.vy),
      vy + 1000 * seconds,
      0.05,
    );
  });

  test(`elastic balls keep their energy among obstacles, and others never gain any (seed ${seed})`, () => {
    for (const restitution of [1, 0.7, 0]) {
      const random = seeded(seed);
      const world = new World({ gravity: GRAVITY, bounds: box(400, 400), restitution });
      times(3, (i) => world.addObstacle(moved(random.pick(Object.values(makers))(random), 80 + 120 * i, 300)));
      scatter(world, 60, box(400, 220), thrown, seed);
      const start = energy(world);
      let least = start;
      times(1200, () => {
        world.step(anyStep(random));
        least = Math.min(least, energy(world));
        atMost(energy(world), least + 0.005 * start, `${restitution}`);
      });
      if (restitution === 1) near(least / start, 1, 0.005);
    }
  });

  test(`balls stay on their side of a thin wall that is shaken and turned (seed ${seed})`, () => {
    const random = seeded(seed);
    const world = new World({ gravity: GRAVITY, bounds: box(400, 400), restitution: random.next(), friction: 0.2 });
    const wall = world.addObstacle({ x1: 200, y1: -400, x2: 200, y2: 800 });
    const balls = scatter(world, 200, box(400, 400), (r) => ({ ...thrown(r), radius: r.between(0.5, 6) }), seed);
    const sides = () => {
      const { x1, y1, x2, y2 } = wall.shape;
      return balls.map(({ x, y }) => (x2 - x1) * (y - y1) > (y2 - y1) * (x - x1));
    };
    const before = sides();
    times(300, () => {
      wall.moveBy(200 - wall.pivot.x + random.between(-30, 30), 0, { carry: random.next() < 0.2 });
      if (random.next() < 0.3) wall.turnBy(random.between(-0.1, 0.1) - wall.angle);
      world.step(random.pick([1 / 60, 1 / 144, 1 / 30]));
      assert.deepEqual(sides(), before);
    });
  });

  test(`each listener's enters and exits match through changes of layer and kind (seed ${seed})`, () => {
    const random = seeded(seed);
    const layers = ['a', 'b', 'c'];
    const world = new World({ gravity: GRAVITY, bounds: box(150, 150), friction: 0.3 });
    const bodies = scatter(world, 40, world.bounds, (r, data) => ({ radius: 6, layer: r.pick(layers), data }), seed);
    bodies.push(world.addObstacle({ x: 75, y: 130, radius: 25 }, { sensor: true, layer: 'b', data: 'zone' }));
    const open = [[], ['a', 'b'], ['b', 'b'], ['c', 'bounds']].map((pair) => {
      const touching = new Set();
      const key = (...two) => `${two.map((body) => body.data ?? body.side).sort()}`;
      world.on('enter', ...pair, (a, b) => {
        assert.ok(!touching.has(key(a, b)));
        touching.add(key(a, b));
        if (a.kind === 'ball' && random.next() < 0.1) a.layer = random.pick(layers);
      });
      world.on('exit', ...pair, (a, b) => assert.ok(touching.delete(key(a, b))));
      return touching;
    });
    run(world, 600, (step) => {
      if (step % 200 < 60)
        Object.assign(random.pick(bodies), { layer: random.pick(layers), sensor: random.next() < 0.1 });
    });
    assert.ok(open[0].size > 20);
    for (const body of bodies) body.remove();
    run(world, 1);
    assert.deepEqual(
      open.map(({ size }) => size),
      [0, 0, 0, 0],
    );
  });
}

test('a settled pile that is set free stays where it is', () => {
  for (const sleep of [true, false]) {
    const world = pile({ count: 1200, perRow: 20, sleep });
    run(world, 420);
    world.gravity = { x: 0, y: 0 };
    world.bounds = null;
    run(world, 60);
    atMost(
      Math.hypot(
        mean(world, (ball) => ball.vx),
        mean(world, (ball) => ball.vy),
      ),
      0.05,
    );
    atMost(topSpeed(world), 5);
  }
});

test('uneven frames do not disturb a pile at rest, asleep or not', () => {
  const world = pile({ count: 400, perRow: 20, friction: 0.2, sleep: false });
  run(world, 400);
  const before = world.balls.y.slice();
  const random = seeded(34);
  times(200, () => world.step(random.pick([anyStep(random), 0.1])));
  before.forEach((y, i) => near(world.balls.y[i], y, 0.1));
});

test('a blow passes along a row without changing its order', () => {
  for (const speed of [500, 1500, 6000]) {
    for (const restitution of [0, 0.5, 1]) {
      const world = new World({ restitution });
      const row = times(8, (i) => world.add({ x: i ? i * 9 : -30, y: 0, radius: 4, vx: i ? 0 : speed }));
      run(world, 30, () => row.forEach((ball, i) => i && atMost(row[i - 1].x + 7, ball.x, `${speed} ${restitution}`)));
      if (restitution === 0) row.forEach((ball) => near(ball.vx, speed / 8, speed * 0.03, `${speed}`));
    }
  }
});

test('slow hits across gravity bounce', () => {
  for (const vx of [3, 25]) {
    const world = new World({ gravity: GRAVITY, restitution: 1, bounds: box(200, 100) });
    const [first, second] = [168, 189].map((x, i) => world.add({ x, y: 90, radius: 10, vx: i ? 0 : vx }));
    run(world, 120);
    near(first.vx, -vx, 0.01);
    near(second.vx, 0, 0.01);
  }
});

test('a ball that grows pushes its neighbours aside', () => {
  const world = pile({ count: 600, perRow: 30, restitution: 0.5 });
  run(world, 200);
  const ball = world.nearest(160, 1960);
  run(world, 80, () => {
    atMost(overlap(world, 1), 1.5);
    atMost(topSpeed(world), 200);
    ball.radius += 0.5;
  });
});

test('a crushed pile rises again', () => {
  const world = pile({ count: 900, perRow: 30 });
  world.balls.y.forEach((y, i, column) => (column[i] = 1995 - (1995 - y) * 0.15));
  run(world, 240);
  atMost(overlap(world, 0.99), 0.5);
});

test('each pass through a sensor is one enter and one exit, however the two moved', () => {
  const ways = {
    velocity: (ball, gate, step) => (ball.vx = step * 60),
    slides: (ball, gate, step) => ball.moveAndSlide(step, 0),
    'its moves': (ball, gate, step) => (gate.kind === 'ball' ? gate.moveAndSlide(-step, 0) : gate.moveBy(-step, 0)),
    'its velocity': (ball, gate, step) => (gate.vx = -step * 60),
    both: (ball, gate, step) => (ways['its moves'](ball, gate, step / 2), ball.moveAndSlide(step / 2, 0)),
  };
  for (const [name, move] of Object.entries(ways)) {
    for (const [step, x, isBall] of [1, 5, 20, 70].flatMap((step) => [
      [step, -45],
      [step, -52.3],
      [step, -45, true],
    ])) {
      const world = new World();
      const gate = isBall
        ? world.add({ x: 1, y: 0, radius: 1, sensor: true })
        : world.addObstacle({ x: 0, y: -50, width: 2, height: 100 }, { sensor: true });
      const ball = world.add({ x, y: 0, radius: 5 });
      const seen = [];
      for (const type of ['enter', 'exit']) world.on(type, () => seen.push(type));
      run(world, 80, () => move(ball, gate, step));
      assert.deepEqual(seen, ['enter', 'exit'], `${name} ${step} ${x} ${isBall}`);
      assert.ok(gap(ball, gate.shape ?? gate) > 0);
    }
  }
});

test('a sensor that turns sweeps the balls in its way, also sleepers', () => {
  const world = new World();
  const beam = world.addObstacle({ x1: 0, y1: 0, x2: 100, y2: 0 }, { sensor: true, pivot: { x: 0, y: 0 } });
  world.add({ x: 0, y: 80, radius: 1 });
  const seen = [];
  for (const type of ['enter', 'exit']) world.on(type, () => seen.push(type));
  run(world, 60);
  assert.ok(world.resting);
  beam.turnBy(3);
  run(world, 2);
  assert.deepEqual(seen, ['enter', 'exit']);
});
